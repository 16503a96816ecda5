import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Shifted } from "../../engine/hex/hex.ts";
import { DEFAULT_CONDITIONS } from "../../engine/hex/map.ts";
import type { JourneyOptions, Options } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { isRouteOption, travelOf, withFields } from "../activity/options.ts";
import { Problem } from "../api.ts";
import { fieldsOf } from "../form/schema.ts";
import { withoutBlanks } from "../form/values.ts";
import { announce } from "../hooks.ts";
import { MapEditor } from "../map/editor.tsx";
import { RouteMap } from "../map/route.tsx";
import { ChartFigure } from "../map/viewport.tsx";
import { ResultCard } from "../result/card.tsx";
import { UndoButton } from "../roll/last-result.tsx";
import { CharacterPicker } from "../roll/who.tsx";
import { RULESET_SUMMARIES } from "../rulesets.build.ts";
import { useRuleset } from "../rulesets.ts";
import { LoadFailure } from "../shell/lazy.tsx";
import type { ViewProps } from "../shell/views.ts";
import { historyOf } from "../store/history.ts";
import { currentLegs, legsOf } from "../store/journey.ts";
import { membersFor, shownRoster } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";
import { ActivityForm } from "../table/activity-form.tsx";
import { localTable } from "../table/local.ts";
import type { Attempt } from "../table/table.ts";
import { changePlan, isOwnMap, plan, type RouteEnds, type TravelPlan } from "./plan.ts";

/** A resumed journey keeps whatever is not given, so what the form shows as a default has to be sent. */
function shownDefaults({ options }: ActivityEntry): Options {
  const shown = fieldsOf(options).filter(([key, field]) => field.default !== undefined && !isRouteOption(key, field));
  return Object.fromEntries(shown.map(([key, field]) => [key, field.default]));
}

/** Which columns or rows of a map are shifted, if the house rules say so. */
function lowerOf(ruleset: RulesetEntry): Shifted | undefined {
  const rule = ruleset.houseRules.find(({ schema }) => schema.control === "lower");
  return houseRulesOf(ruleset.id).get()[rule?.id ?? ""] as Shifted | undefined;
}

function closeJourney(ruleset: RulesetEntry): void {
  legsOf(ruleset.id).update((legs) => legs.map((leg) => ({ ...leg, closed: true })));
}

function EditMap({ ruleset, onDone }: { ruleset: RulesetEntry; onDone(): void }): ComponentChildren {
  const { map, from } = plan.get();
  const forgetRoute = (): void => {
    closeJourney(ruleset);
    changePlan({ from: undefined, to: undefined, before: undefined });
  };
  return (
    <section class="card narrow" aria-label="Map">
      <MapEditor
        view={{ map, trail: { start: from }, lower: lowerOf(ruleset) }}
        onMap={(next) => changePlan({ map: next })}
        onReplaced={forgetRoute}
        hasWork={isOwnMap(map)}
        scope="travel"
      >
        <button type="button" class="primary last" onClick={onDone}>
          Done
        </button>
      </MapEditor>
    </section>
  );
}

interface JourneyProps {
  ruleset: RulesetEntry;
  activity: ActivityEntry;
  /** The names of the activity's options for the map, the start and the goal. */
  keys: JourneyOptions;
  onEdit(): void;
}

function Journey({ ruleset, activity, keys, onEdit }: JourneyProps): ComponentChildren {
  const table = localTable(ruleset);
  const party = membersFor(shownRoster(ruleset), activity.who);
  const { map, options, before, ...saved } = plan.get();
  const history = historyOf(ruleset).get();
  const planned = before && history.some(({ id, undone }) => id === before.entry && undone) ? before : saved;
  const legs = currentLegs(ruleset.id);
  const leg = legs.at(-1);
  const entry = history.find(({ id }) => id === leg?.deed);
  const { resume, chart, at, lastHex } = leg?.result.details ?? {};
  const isOffMap = chart !== undefined && !chart.map;

  const [turned, setTurned] = useState<{ leg: string; to: string }>();
  const newGoal = turned?.leg === leg?.deed ? turned?.to : undefined;
  const from = at ?? lastHex ?? planned.from;
  const to = leg ? (resume ? (newGoal ?? chart?.trail?.goal) : undefined) : planned.to;
  /** The next journey starts where the last one ended. */
  const planNext = (ends: RouteEnds): void => {
    if (leg) closeJourney(ruleset);
    changePlan({ from, to, ...ends, before: leg && { from: planned.from, to: planned.to, entry: leg.deed } });
  };
  const giveUp = (): unknown =>
    confirm("Give up this journey where the party stands?") && planNext(isOffMap ? planned : {});

  const given = {
    ...(resume ? { [keys.resume]: resume, [keys.to]: newGoal } : { [keys.from]: from, [keys.to]: to }),
    ...(!(resume && isOffMap) && { [keys.map]: withoutBlanks(map) }),
  };
  const isReady = resume !== undefined || (from !== undefined && to !== undefined && from !== to);
  const remember = (chosen: TravelPlan["options"]): void => changePlan({ options: chosen });
  const screen = useRef<HTMLDivElement>(null);
  const setOut = async (attempt: Attempt): Promise<void> => {
    if (!isReady) throw new Problem(from ? "Choose where to go." : "Choose where the journey starts.");
    const { summary } = await table.act(party, {
      ...attempt,
      options: { ...(resume ? shownDefaults(activity) : {}), ...attempt.options },
    });
    announce(summary);
    screen.current?.scrollIntoView({ block: "start", behavior: "instant" });
  };
  const land = Object.fromEntries(Object.entries(options).filter(([key]) => key in DEFAULT_CONDITIONS));

  return (
    <div ref={screen} class="columns journey">
      <section class="card" aria-label="Map">
        {isOffMap && resume ? (
          <ChartFigure chart={chart} />
        ) : (
          <RouteMap
            view={{ map, land, lower: lowerOf(ruleset), trail: isOffMap ? undefined : chart?.trail }}
            from={from}
            to={to}
            method={options.method}
            onGoal={(hex) => (leg && resume ? setTurned({ leg: leg.deed, to: hex }) : planNext({ to: hex }))}
            onStart={resume ? undefined : (hex) => planNext({ from: hex })}
          >
            <button type="button" class="last" onClick={onEdit}>
              Edit the map
            </button>
          </RouteMap>
        )}
      </section>
      <div class="stack">
        {leg && (
          <ResultCard
            key={leg.deed}
            result={{ ...leg.result, story: legs.flatMap(({ result }) => result.story ?? []) }}
            title={activity.title}
            hideMap
          >
            {resume !== undefined && (
              <button type="button" onClick={giveUp}>
                Give up
              </button>
            )}
            {entry && <UndoButton ruleset={ruleset} entry={entry} />}
          </ResultCard>
        )}
        <ActivityForm
          table={table}
          // The map says what the land is, so the options for unpainted hexes are folded away.
          activity={withFields(activity, (key, field) =>
            key in DEFAULT_CONDITIONS ? { ...field, advanced: true } : field,
          )}
          party={party}
          draftName="travel"
          initial={options}
          onOptions={remember}
          given={given}
          hidden={(key, field) => isRouteOption(key, field) || key === activity.main || key === "repeat"}
          hideOdds={!isReady}
          verb={resume ? "Carry on" : "Set out"}
          submit={setOut}
        >
          <CharacterPicker ruleset={ruleset} who={activity.who} />
        </ActivityForm>
      </div>
    </div>
  );
}

export function TravelView({ ruleset: chosen }: ViewProps): ComponentChildren {
  const [isEditing, setEditing] = useState(false);
  const withTravel = RULESET_SUMMARIES.filter(({ hasTravel }) => hasTravel).map(({ id }) => id);
  const { ruleset, hasFailed } = useRuleset(withTravel.includes(chosen.id) ? chosen.id : (withTravel[0] ?? chosen.id));
  if (hasFailed) return <LoadFailure />;
  const activity = ruleset && travelOf(ruleset.activities);
  if (!ruleset || !activity?.journey) return undefined;
  if (isEditing) return <EditMap ruleset={ruleset} onDone={() => setEditing(false)} />;
  return (
    <>
      {ruleset.id !== chosen.id && <p class="notice">Travel by hex uses {ruleset.title}'s rules and characters.</p>}
      <Journey ruleset={ruleset} activity={activity} keys={activity.journey} onEdit={() => setEditing(true)} />
    </>
  );
}
