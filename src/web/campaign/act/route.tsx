import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract/views.ts";
import type { Entry } from "../../../campaign/contract.ts";
import { hexName, hexOf, readHex } from "../../../engine/hex/hex.ts";
import type { HexMap } from "../../../engine/hex/map.ts";
import { MapReader } from "../../../engine/hex/reader.ts";
import { allNamed, findNamed } from "../../../engine/names.ts";
import type { Fields, JourneyOptions } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { markersOf } from "../../../present/map/markers.ts";
import { lowerOf } from "../../activity/journey.ts";
import type { RouteEnds } from "../../map/editor.tsx";
import { MapEditor } from "../../map/editor.tsx";
import { useSession } from "../session.ts";
import { CampaignActivityForm } from "./form.tsx";

interface Props {
  activity: ActivityEntry;
  leader: CharacterView;
  options: Fields;
  onOptions(options: Fields): void;
}

/** Picks a journey's goal on the campaign's map. The journey starts where the party stands. */
function RoutePicker({ activity, leader, options, onOptions }: Props): ComponentChildren {
  const { campaign, settings, ruleset } = useSession();
  const keys = activity.journey as JourneyOptions;
  const map = settings.map as HexMap;
  const reader = useMemo(() => new MapReader(map), [map]);
  const typed = `${options[keys.to] ?? ""}`;
  // Only a name in full counts, so that the flag doesn't wander as one is typed.
  const goal = findNamed(reader.places(), typed)?.hex ?? (typed.length > 2 ? readHex(typed) : undefined);
  const plot = ({ to = "" }: RouteEnds): void => {
    const label = reader.listed.get(hexOf(to))?.label;
    const isUnique = label !== undefined && allNamed(reader.places(), label).length === 1;
    onOptions({ ...options, [keys.to]: isUnique ? label : to, [keys.direction]: undefined });
  };
  return (
    <section class="card" aria-label="Map">
      <MapEditor
        map={map}
        from={leader.trueHex ?? leader.place.hex}
        to={goal === undefined ? undefined : hexName(goal)}
        onRouteEnds={plot}
        fixedStart
        markers={markersOf(campaign.characters, campaign.parties)}
        chart={{ lower: lowerOf(ruleset, settings.houseRules) }}
      />
    </section>
  );
}

export function JourneyForm(props: {
  activity: ActivityEntry;
  party: CharacterView[];
  onDone(entry: Entry): void;
}): ComponentChildren {
  const {
    activity,
    party: [leader],
  } = props;
  const { settings } = useSession();
  const [route, setRoute] = useState<Fields>({});
  const onDone = (entry: Entry): void => {
    setRoute({});
    props.onDone(entry);
  };
  return (
    <>
      {settings.map && leader && (
        <RoutePicker activity={activity} leader={leader} options={route} onOptions={setRoute} />
      )}
      <CampaignActivityForm
        {...props}
        given={route}
        initial={{ halt: true }}
        verb={leader?.travelling ? "Carry on" : "Set out"}
        onDone={onDone}
      />
    </>
  );
}
