import type { RulesetEntry } from "../present/catalogue.ts";
import { call, Problem } from "./api.ts";
import { useAnswer } from "./hooks.ts";
import { RULESET_SUMMARIES } from "./rulesets.build.ts";

const loaded = new Map<string, RulesetEntry>();

export function rulesetTitle(id: string): string | undefined {
  return RULESET_SUMMARIES.find((summary) => summary.id === id)?.title;
}

/** Fetches one rule set's part of the catalogue, which the build saves as a file. */
export async function loadRuleset(id: string): Promise<RulesetEntry | Problem> {
  const ruleset = loaded.get(id) ?? (await call<RulesetEntry>("GET", `/app/rulesets/${id}.json`));
  if (!(ruleset instanceof Problem)) loaded.set(id, ruleset);
  return ruleset;
}

/** Returns undefined while the rule set is loading. */
export function useRuleset(id: string): RulesetEntry | Problem | undefined {
  const { answer, stale } = useAnswer(id, () => loadRuleset(id));
  return loaded.get(id) ?? (stale ? undefined : answer);
}
