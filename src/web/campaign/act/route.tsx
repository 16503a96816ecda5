import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract.ts";
import { hexName, readHex } from "../../../engine/hex/hex.ts";
import type { HexMap } from "../../../engine/hex/map.ts";
import type { Fields, JourneyOptions } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { lowerOf } from "../../activity/journey.ts";
import { MapEditor, type RouteEnds } from "../../travel/map-editor.tsx";
import { useSession } from "../session.ts";

interface Props {
  activity: ActivityEntry;
  leader: CharacterView;
  options: Fields;
  onOptions(options: Fields): void;
}

/** Picks a journey's goal on the campaign's map. Only the GM can move its start. */
export function RoutePicker({ activity, leader, options, onOptions }: Props): ComponentChildren {
  const { settings, ruleset, isGm } = useSession();
  const { from: fromKey, to: toKey } = activity.journey as JourneyOptions;
  // Only a name in full, so that the mark doesn't wander as one is typed.
  const hexAt = (key: string): string | undefined => {
    const typed = `${options[key]}`;
    const read = readHex(typed);
    return read !== undefined && hexName(read) === typed ? typed : undefined;
  };
  const { hex } = leader.place;
  const plot = ({ from, to }: RouteEnds): void =>
    onOptions({ ...options, [fromKey]: from === hex ? undefined : from, [toKey]: to });
  return (
    <section class="card" aria-label="Map">
      <MapEditor
        map={settings.map as HexMap}
        from={hexAt(fromKey) ?? hex}
        to={hexAt(toKey)}
        onRouteEnds={plot}
        fixedStart={!isGm}
        chart={{ lower: lowerOf(ruleset, settings.houseRules) }}
      />
    </section>
  );
}
