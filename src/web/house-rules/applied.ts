import { sameName } from "../../engine/names.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { spendsOf } from "../../engine/run/activity.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { Price } from "../../engine/sheet/money.ts";
import { clipped } from "../../engine/words.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { withFields } from "../activity/attempt.ts";
import { moneyInWords } from "../words.tsx";
import { describe } from "./describe.ts";

/** The stock summary may quote numbers that the GM has changed, so then it gives way to theirs. */
function summaryUnder(
  { summary, houseRules: own }: ActivityEntry,
  ruleset: RulesetEntry,
  houseRules: HouseRules,
): string {
  const changed = ruleset.houseRules.filter(({ id }) => own.includes(id) && id in houseRules);
  if (changed.length === 0) return summary;
  const rules = changed.map(({ id, title, schema }) => `${title}: ${clipped(describe(schema, houseRules[id]), 40)}.`);
  return [...(/\d/.test(summary) ? [] : [summary]), "House rules apply.", ...rules].join(" ");
}

function activityUnder(activity: ActivityEntry, ruleset: RulesetEntry, houseRules: HouseRules): ActivityEntry {
  const suggesting = withFields(activity, (_, field) => {
    const rows = houseRules[field.suggestedBy ?? ""] as { cost: Price }[] | undefined;
    return rows ? { ...field, suggestions: rows.map(({ cost }) => moneyInWords(cost)) } : field;
  });
  return {
    ...suggesting,
    spends: spendsOf(activity, houseRules),
    summary: summaryUnder(activity, ruleset, houseRules),
  };
}

/** The rule set's activities as these house rules make them, and the GM's own, which replace any of the same id. */
export function activitiesUnder(
  ruleset: RulesetEntry,
  houseRules: HouseRules,
  custom: readonly ActivityEntry[],
): ActivityEntry[] {
  const builtIn = ruleset.activities.filter(({ id }) => !custom.some((own) => sameName(own.id, id)));
  return [...builtIn.map((activity) => activityUnder(activity, ruleset, houseRules)), ...custom];
}

/** The defaults that these house rules give to the fields that a sheet leaves out. */
export function sheetDefaultsUnder({ sheetDefaults }: RulesetEntry, houseRules: HouseRules): Fields {
  return Object.fromEntries(Object.entries(houseRules).filter(([key]) => sheetDefaults.includes(key)));
}
