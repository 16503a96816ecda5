import { sameName } from "../../engine/names.ts";
import { own } from "../../engine/records.ts";
import { spendsOf } from "../../engine/run/activity.ts";
import type { HouseRules, SheetInput } from "../../engine/run/ruleset.ts";
import { clipped } from "../../engine/words.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { withFields } from "../activity/options.ts";
import { describeValue } from "../form/describe.ts";
import { moneyInWords } from "../words.tsx";

/** Lists the house rules that change an activity. Its usual summary is left out if that quotes numbers, which may be wrong now. */
function summaryUnder(
  { summary, houseRules: ids }: ActivityEntry,
  ruleset: RulesetEntry,
  houseRules: HouseRules,
): string {
  const changed = ruleset.houseRules.filter(({ id }) => ids.includes(id) && id in houseRules);
  if (changed.length === 0) return summary;
  const rules = changed.map(
    ({ id, title, schema }) => `${title}: ${clipped(describeValue(schema, houseRules[id]), 40)}.`,
  );
  return [...(/\d/.test(summary) ? [] : [summary]), "House rules apply.", ...rules].join(" ");
}

function activityUnder(activity: ActivityEntry, ruleset: RulesetEntry, houseRules: HouseRules): ActivityEntry {
  const suggesting = withFields(activity, (_, field) => {
    const rows = houseRules[field.suggestedBy ?? ""];
    return Array.isArray(rows) ? { ...field, suggestions: rows.map((row) => moneyInWords(own(row, "cost"))) } : field;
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
  const builtIn = ruleset.activities.filter(({ id }) => !custom.some((other) => sameName(other.id, id)));
  return [...builtIn.map((activity) => activityUnder(activity, ruleset, houseRules)), ...custom];
}

/** The defaults that these house rules give to the fields that a sheet leaves out. */
export function sheetDefaultsUnder({ sheetDefaults }: RulesetEntry, houseRules: HouseRules): SheetInput {
  return Object.fromEntries(Object.entries(houseRules).filter(([key]) => sheetDefaults.includes(key)));
}
