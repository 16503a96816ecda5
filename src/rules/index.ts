import { didYouMean, sameName } from "../engine/names.ts";
import { Refusal } from "../engine/refusal.ts";
import { type ParsedRequest, parseRequest } from "../engine/run/request.ts";
import type { Ruleset } from "../engine/run/ruleset.ts";
import { quoted } from "../engine/words.ts";
import * as all from "./all.ts";

export const RULESETS: readonly Ruleset[] = Object.entries(all)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([, ruleset]) => ruleset);

export function findRuleset(id: string): Ruleset | Refusal {
  const found = RULESETS.find((ruleset) => sameName(ruleset.id, id));
  if (found) return found;
  const advice = didYouMean(
    id,
    RULESETS.map((ruleset) => ruleset.id),
  );
  return new Refusal(404, "unknown-ruleset", `There is no rule set ${quoted(id)}.${advice}`, "ruleset");
}

/** Checks a stateless request, whichever interface it came through. */
export function requestFor(rulesetId: string, activityId: string, request: unknown): ParsedRequest | Refusal {
  const ruleset = findRuleset(rulesetId);
  return ruleset instanceof Refusal ? ruleset : parseRequest(ruleset, activityId, request);
}
