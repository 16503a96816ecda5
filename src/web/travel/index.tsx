import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { DEFAULT_CONDITIONS } from "../../engine/hex/map.ts";
import type { Fields, JourneyOptions } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { type Attempt, withFields } from "../activity/attempt.ts";
import { isRouteOption, lowerOf, travelOf } from "../activity/journey.ts";
import { Problem } from "../api.ts";
import type { Schema } from "../form/schema.ts";
import { fieldsOf } from "../form/schema.ts";
import type { RouteEnds } from "../map/editor.tsx";
import { MapEditor } from "../map/editor.tsx";
import { ChartFigure } from "../map/figure.tsx";
import { ResultCard } from "../result/card.tsx";
import { UndoButton } from "../roll/last-result.tsx";
import { CharacterPicker } from "../roll/who.tsx";
import { RULESET_SUMMARIES } from "../rulesets.build.ts";
import { useRuleset } from "../rulesets.ts";
import { LoadFailure } from "../shell/lazy.tsx";
import type { ViewProps } from "../shell/view.ts";
import { historyOf } from "../store/history.ts";
import { currentLegs, legsOf } from "../store/journey.ts";
import { membersFor, shownRoster } from "../store/roster.ts";
import { ActivityForm } from "../table/activity-form.tsx";
import { localTable } from "../table/local.ts";
import { withoutBlanks } from "../values.ts";
import { changePlan, plan } from "./plan.ts";

import "./travel.css";

/** A resumed journey keeps whatever is not given, so what the form shows as a default has to be sent. */
function shownDefaults({ options }: ActivityEntry): Fields {
  const shown = fieldsOf(options).filter(([key, field]) => field.default !== undefined && !isRouteOption(key, field));
  return Object.fromEntries(shown.map(([key, field]) => [key, field.default]));
}

/** The map says what the land is, so the options for unpainted hexes are folded away. */
function forMap(activity: ActivityEntry): ActivityEntry {
  return withFields(activity, (key, field) => (key in DEFAULT_CONDITIONS ? { ...field, advanced: true } : field));
}

function Journey({ ruleset, activity }: { ruleset: RulesetEntry; activity: ActivityEntry }): ComponentChildren {
  const play = localTable(ruleset);
  const [freshId, setFreshId] = useState<unknown>();
  const { map, options, before, ...planned } = plan.get();
  const history = historyOf(ruleset).get();
  const { from, to } = before && history.some(({ id, undone }) => id === before.entry && undone) ? before : planned;
  const [newGoal, setNewGoal] = useState<{ leg: string; to?: string }>();
  const legs = currentLegs(legsOf(ruleset.id).get());
  const leg = legs.at(-1);
  const { resume, chart } = leg?.result.details ?? {};
  const offMap = chart && !chart.map;
  const members = membersFor(shownRoster(ruleset), activity.who);

  const { from: fromKey, to: toKey, map: mapKey, resume: resumeKey } = activity.journey as JourneyOptions;
  const changedGoal = resume && newGoal?.leg === leg?.deed ? newGoal?.to : undefined;
  const route: Fields = resume ? { [resumeKey]: resume, [toKey]: changedGoal } : { [fromKey]: from, [toKey]: to };
  const routed = (attempt: Attempt): Attempt => ({
    ...attempt,
    options: {
      ...(resume ? shownDefaults(activity) : {}),
      ...attempt.options,
      ...route,
      ...(!offMap && { [mapKey]: withoutBlanks(map) }),
    },
  });
  const ready = resume || (from && to && from !== to);
  const hidden = (key: string, field: Schema): boolean =>
    isRouteOption(key, field) || key === activity.main || key === "repeat";

  const here = offMap ? from : (chart?.trail?.path?.at(-1) ?? from);
  const plot = (ends: RouteEnds): void =>
    leg ? setNewGoal({ leg: leg.deed, to: ends.to }) : changePlan({ ...ends, before: undefined });
  const moveOn = (): void => {
    if (!leg || (resume && !confirm("Give up this journey where the party stands?"))) return;
    legsOf(ruleset.id).update((all) => all.map((each) => ({ ...each, closed: true })));
    changePlan({ from: here, to: here === to ? undefined : to, before: { from, to, entry: leg.deed } });
  };
  const land = Object.fromEntries(Object.entries(options).filter(([key]) => key in DEFAULT_CONDITIONS));
  const entry = history.find(({ id }) => id === leg?.deed);

  return (
    <div class="columns travel">
      <section class="card" aria-label="Map">
        {offMap ? (
          <ChartFigure chart={chart} />
        ) : (
          <MapEditor
            map={map}
            onMap={(next) => changePlan({ map: next })}
            from={here}
            to={changedGoal ?? chart?.trail?.goal ?? to}
            fixedStart={leg !== undefined}
            onRouteEnds={leg && !resume ? undefined : plot}
            chart={chart ?? { land, lower: lowerOf(ruleset, play.houseRules) }}
          />
        )}
      </section>
      <div class="stack">
        {leg && (
          <ResultCard key={leg.deed} result={leg.result} title={activity.title} fresh={freshId === leg.deed} hideMap>
            <button type="button" onClick={moveOn}>
              {resume ? "Give up" : "Plan the next journey"}
            </button>
            {entry && <UndoButton ruleset={ruleset} entry={entry} />}
          </ResultCard>
        )}
        {(!leg || resume) && (
          <ActivityForm
            key={leg?.deed}
            activity={forMap(activity)}
            table={play}
            party={members}
            initial={options}
            given={{ ...route, ...(!offMap && { [mapKey]: withoutBlanks(map) }) }}
            hideOdds={!ready}
            submit={async (attempt) =>
              ready ? play.act(members, routed(attempt)) : new Problem("Pick a start and a goal on the map.")
            }
            onDone={({ id }) => setFreshId(id)}
            hidden={hidden}
            verb={resume ? "Carry on" : "Set out"}
          >
            <CharacterPicker ruleset={ruleset} who={activity.who} />
          </ActivityForm>
        )}
      </div>
    </div>
  );
}

export function TravelView({ ruleset: chosen }: ViewProps): ComponentChildren {
  const withTravel = RULESET_SUMMARIES.filter(({ hasTravel }) => hasTravel).map(({ id }) => id);
  const ruleset = useRuleset(withTravel.includes(chosen.id) ? chosen.id : (withTravel[0] as string));
  if (ruleset instanceof Problem) return <LoadFailure />;
  const activity = ruleset && travelOf(ruleset.activities);
  return (
    activity && (
      <>
        {ruleset.id !== chosen.id && <p class="notice">Travel by hex uses {ruleset.title}'s rules and characters.</p>}
        <Journey ruleset={ruleset} activity={activity} />
      </>
    )
  );
}
