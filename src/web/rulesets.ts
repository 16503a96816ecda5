import type { ActivityEntry, RulesetEntry } from "../present/catalogue.ts";
import { call } from "./api.ts";
import { useAnswer } from "./hooks.ts";
import { RULESET_SUMMARIES } from "./rulesets.build.ts";

const loaded = new Map<string, RulesetEntry>();

export function rulesetTitle(id: string): string | undefined {
  return RULESET_SUMMARIES.find((summary) => summary.id === id)?.title;
}

/** Whether an activity rolls dice, for a form that has no odds to tell it yet. */
export function usuallyRolls(ruleset: RulesetEntry, { id, outcomes }: ActivityEntry): boolean {
  const rolling = RULESET_SUMMARIES.find((summary) => summary.id === ruleset.id)?.rolling ?? [];
  return ruleset.activities.some((builtIn) => builtIn.id === id) ? rolling.includes(id) : outcomes.length > 1;
}

/** Fetches one rule set's part of the catalogue, which the build saves as a file. */
export async function loadRuleset(id: string): Promise<RulesetEntry> {
  const ruleset = loaded.get(id) ?? (await call<RulesetEntry>("GET", `/app/rulesets/${id}.json`));
  loaded.set(id, ruleset);
  return ruleset;
}

/** `ruleset` is undefined until it has loaded. */
export function useRuleset(id: string): { ruleset?: RulesetEntry; hasFailed: boolean } {
  const { problem, stale } = useAnswer(id, () => loadRuleset(id));
  return { ruleset: loaded.get(id), hasFailed: !stale && problem !== undefined };
}
