import { dequal } from "dequal/lite";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { Result } from "../../engine/run/run.ts";
import type { ActivityEntry, CheckedHouseRules, RulesetEntry } from "../../present/catalogue.ts";
import type { Attempt } from "../activity/attempt.ts";
import { Problem, post } from "../api.ts";
import { useAnswer } from "../hooks.ts";
import { activitiesUnder } from "../house-rules/applied.ts";
import { type HistoryEntry, record } from "../store/history.ts";
import { currentLegs, legsOf, saveLeg } from "../store/journey.ts";
import { type Roster, rosterOf, type SavedCharacter } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";

type LinkedResult = Result & { link: string | null };

export interface RecordedRoll {
  result: LinkedResult;
  entry: HistoryEntry;
}

/** Play with the sheets and house rules that this browser keeps. */
export interface LocalPlay {
  roster: Roster;
  houseRules: Fields;
  /** The rule set's own, and those that the house rules add. */
  activities: ActivityEntry[];
  last: RecordedRoll | undefined;
  odds(members: readonly SavedCharacter[], attempt: Attempt): Promise<Odds | Problem>;
  roll(members: readonly SavedCharacter[], attempt: Attempt): Promise<RecordedRoll | Problem>;
}

export function useLocalPlay(ruleset: RulesetEntry): LocalPlay {
  const roster = rosterOf(ruleset).get();
  const houseRules = houseRulesOf(ruleset.id).get();
  const hasHouseRules = Object.keys(houseRules).length > 0;
  const { answer } = useAnswer(hasHouseRules ? JSON.stringify(houseRules) : undefined, () =>
    post<CheckedHouseRules>(`/v1/rulesets/${ruleset.id}/house-rules`, houseRules),
  );
  const custom = answer instanceof Problem ? [] : (answer?.activities ?? []);
  const activities = activitiesUnder(ruleset, houseRules, custom);
  const [last, setLast] = useState<RecordedRoll>();
  const unmounted = useRef(false);
  useEffect(
    () => () => {
      unmounted.current = true;
    },
    [],
  );

  function send<T>(
    members: readonly SavedCharacter[],
    { activity, ...rest }: Attempt,
    suffix = "",
  ): Promise<T | Problem> {
    const body = { party: members.map(({ sheet }) => sheet), ...rest, ...(hasHouseRules && { houseRules }) };
    return post<T>(`/v1/${ruleset.id}/${encodeURIComponent(activity)}${suffix}`, body);
  }

  async function roll(members: readonly SavedCharacter[], attempt: Attempt): Promise<RecordedRoll | Problem> {
    if (members.length === 0) return new Problem("Pick who takes part.");
    const result = await send<LinkedResult>(members, attempt);
    if (result instanceof Problem) return result;
    // The user has left the view, so they would never see this result.
    if (unmounted.current) return new Problem("You left before the roll came back, so nothing was applied.");
    const activity = activities.find(({ id }) => id === attempt.activity);
    const resume = activity?.journey && attempt.options[activity.journey.resume];
    if (resume && !dequal(resume, currentLegs(legsOf(ruleset.id).get()).at(-1)?.result.details.resume)) {
      return new Problem("This journey has gone on in another tab, so nothing was applied here.");
    }
    const steps = members.map(({ id, sheet }, index) => ({ id, before: sheet, after: result.party?.[index] }));
    const entry = record(ruleset, { summary: result.summary, link: result.link, steps });
    if (!entry) return new Problem("A sheet changed while the dice were rolling, so nothing was applied. Roll again.");
    if (activity) saveLeg(activity, attempt.options, result, entry);
    setLast({ result, entry });
    return { result, entry };
  }

  return {
    roster,
    houseRules,
    activities,
    last,
    odds: (members, attempt) => send<Odds>(members, attempt, "/odds"),
    roll,
  };
}
