import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { CharacterView, Entry } from "../../../campaign/contract.ts";
import type { HexMap } from "../../../engine/hex/map.ts";
import { nameOf } from "../../../engine/names.ts";
import { isRecord } from "../../../engine/records.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import type { MapView } from "../../../present/map/svg.ts";
import type { Outset } from "../../../rules/shadowdark/overland/destinations.ts";
import { withFields } from "../../activity/options.ts";
import { announce, useAnswer } from "../../hooks.ts";
import { RouteMap } from "../../map/route.tsx";
import { Loading } from "../../shell/lazy.tsx";
import { type Stored, stored } from "../../store/stored.ts";
import { CampaignActivityForm } from "../act/form.tsx";
import { useBoard, useRead } from "../context.ts";
import { EntryCard } from "../log/entry.tsx";

/** The GM's unsaved map. */
interface MapDraft {
  map?: HexMap;
  /** The `mapEntry` of the saved map that it was begun from. */
  mapEntry?: number;
  /** It is that map with changes, and not another one in its place. */
  isEdit?: boolean;
}

export function mapDraftOf(campaignId: string): Stored<MapDraft> {
  return stored<MapDraft>(`campaign-map:${campaignId}`, { empty: {}, isValid: isRecord });
}

/** The campaign's map with its parties, as this member may see it. It can be large, so it is fetched again only when anyone moves. */
export function useMapView(as?: "players"): MapView | undefined {
  const { campaign, settingsVersion, active, send } = useBoard();
  const positions = active.map(
    ({ place, party, journeyId, character }) => `${place.hex} ${party} ${journeyId} ${character.name}`,
  );
  const question = `${as} ${campaign.settingsEntry} ${settingsVersion} ${campaign.parties.map(nameOf)} ${positions}`;
  const { answer, problem } = useAnswer(question, () => send("GET /map", { as }));
  return problem ? {} : answer;
}

/** A character's latest entry, if it is a journey or a request for one. */
function LatestLeg({ character, activity }: { character: string; activity: string }): ComponentChildren {
  const [leg] = useRead("GET /log", { character, limit: 1 }).answer?.entries ?? [];
  return leg?.activity === activity && <EntryCard key={leg.id} entry={leg} hideMap />;
}

interface Props {
  activity: ActivityEntry;
  party: CharacterView[];
  /** It is called only if there is no map. Otherwise the result is shown under the map. */
  onDone?(entry: Entry): void;
  /** More buttons under the map. */
  buttons?: ComponentChildren;
  /** Goes between the map and the form. */
  children?: ComponentChildren;
}

/** The map, the goal and one button. The journey starts where the party stands. */
export function JourneyForm({ activity, party, onDone, buttons, children }: Props): ComponentChildren {
  const { campaign, settings, isGm, to: addressOf } = useBoard();
  const view = useMapView();
  const [goal, setGoal] = useState<string>();
  const [method, setMethod] = useState<Outset["method"]>();
  const [leader] = party;
  const screen = useRef<HTMLDivElement>(null);
  const keys = activity.journey;
  const done = (entry: Entry): void => {
    setGoal(undefined);
    setMethod(undefined);
    if (!view?.map) onDone?.(entry);
    announce(entry.summary);
    screen.current?.scrollIntoView({ block: "start", behavior: "instant" });
  };
  if (!view) return <Loading />;
  const from = leader?.trueHex ?? leader?.place.hex;
  const underWay = leader?.travelling ? view.trails?.find(({ path }) => from && path?.includes(from)) : undefined;
  const verb = leader?.travelling ? "Carry on" : "Set out";
  // With a map, the goal is picked on it. A place that the players have only heard of can still be typed.
  const folded = withFields(activity, (key, field) => {
    if (key === keys?.to) return { ...field, title: "A place that is not on the map", description: "", advanced: true };
    return key === keys?.direction ? { ...field, advanced: true } : field;
  });
  return (
    <div ref={screen} class="columns journey">
      {view.map && (
        <section class="card stack tight" aria-label="Map">
          {isGm && mapDraftOf(campaign.id).get().map && (
            <p class="notice" role="note">
              Journeys use the saved map, and you have <a href={addressOf("map", "edit")}>changes that are not saved</a>
              .
            </p>
          )}
          <RouteMap view={view} from={from} to={goal ?? underWay?.goal} method={method} onGoal={setGoal}>
            {buttons}
          </RouteMap>
        </section>
      )}
      <div class="stack">
        {view.map && leader && <LatestLeg character={leader.id} activity={activity.id} />}
        {children}
        <CampaignActivityForm
          activity={view.map ? folded : activity}
          party={party}
          given={keys && goal ? { [keys.to]: goal, [keys.direction]: undefined } : {}}
          hidden={(key) => key === "repeat" || (settings.hasMap && key === keys?.count)}
          initial={{ halt: true }}
          verb={isGm || campaign.approval === "none" ? verb : `Ask to ${verb.toLowerCase()}`}
          onOptions={(options: Pick<Outset, "method">) => setMethod(options.method)}
          onDone={done}
        />
      </div>
    </div>
  );
}
