import { isRecord } from "../../engine/records.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import { type Stored, stored } from "./stored.ts";

export const DEFAULT_RULESET: string = "shadowdark";

export const chosenRuleset = stored("ruleset", { empty: DEFAULT_RULESET, isValid: (id) => typeof id === "string" });

/** Sent with every roll under that rule set. Store only what the API has accepted. */
export function houseRulesOf(ruleset: string): Stored<HouseRules> {
  return stored<HouseRules>(`house-rules:${ruleset}`, { empty: {}, isValid: isRecord, isOwnWork: () => true });
}
