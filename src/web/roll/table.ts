import { useState } from "preact/hooks";
import type { Fields } from "../../engine/run/activity.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { Result } from "../../engine/run/run.ts";
import type { ActivityEntry, CheckedHouseRules, RulesetEntry } from "../../http/catalogue.ts";
import type { Attempt } from "../activity/attempt.ts";
import { Problem, post } from "../api.ts";
import { useAnswer } from "../hooks.ts";
import { type Deed, record } from "../store/history.ts";
import { noteLeg } from "../store/journey.ts";
import { type Kept, type Roster, rosterOf } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";
import { useStored } from "../store/stored.ts";
import { activitiesUnder } from "../under-house.ts";

type Answered = Result & { link: string | null };

export interface Rolled {
  result: Answered;
  deed: Deed;
}

/** Play with the sheets and house rules that this browser keeps. */
export interface Table {
  roster: Roster;
  houseRules: Fields;
  /** The rule set's own, and those that the house rules add. */
  activities: ActivityEntry[];
  last: Rolled | undefined;
  odds(members: readonly Kept[], attempt: Attempt): Promise<Odds | Problem>;
  roll(members: readonly Kept[], attempt: Attempt): Promise<Rolled | Problem>;
}

export function useTable(ruleset: RulesetEntry): Table {
  const roster = useStored(rosterOf(ruleset));
  const houseRules = useStored(houseRulesOf(ruleset.id));
  const housed = Object.keys(houseRules).length > 0;
  const { answer } = useAnswer(housed ? JSON.stringify(houseRules) : undefined, () =>
    post<CheckedHouseRules>(`/v1/rulesets/${ruleset.id}/house-rules`, houseRules),
  );
  const custom = answer instanceof Problem ? [] : (answer?.activities ?? []);
  const activities = [...activitiesUnder(ruleset, houseRules), ...custom];
  const [last, setLast] = useState<Rolled>();

  function send<T>(members: readonly Kept[], { activity, ...rest }: Attempt, suffix = ""): Promise<T | Problem> {
    const body = { party: members.map(({ sheet }) => sheet), ...rest, ...(housed && { houseRules }) };
    return post<T>(`/v1/${ruleset.id}/${encodeURIComponent(activity)}${suffix}`, body);
  }

  async function roll(members: readonly Kept[], attempt: Attempt): Promise<Rolled | Problem> {
    if (members.length === 0) return new Problem("Pick who takes part.");
    const result = await send<Answered>(members, attempt);
    if (result instanceof Problem) return result;
    const steps = members.map(({ id, sheet }, seat) => ({ id, before: sheet, after: result.party?.[seat] }));
    const deed = record(ruleset, { summary: result.summary, link: result.link, steps });
    if (!deed) return new Problem("A sheet changed while the dice were rolling, so nothing was applied. Roll again.");
    const activity = activities.find(({ id }) => id === attempt.activity);
    if (activity) noteLeg(activity, attempt.options, result, deed);
    setLast({ result, deed });
    return { result, deed };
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
