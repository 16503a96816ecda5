import { type Fields, spendsOf } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../http/catalogue.ts";
import { fieldsOf } from "../form/schema.ts";

/** The rule set's own activities, each taking the time that these house rules give it. */
export function activitiesUnder({ activities }: RulesetEntry, houseRules: Fields): ActivityEntry[] {
  return activities.map((each) => (each.spendsBy ? { ...each, spends: spendsOf(each, houseRules) } : each));
}

/** A house rule that has a sheet field's name and default stands for that field where a sheet does not say. */
export function sheetDefaultsUnder(ruleset: RulesetEntry, houseRules: Fields): Fields {
  const ruled = fieldsOf(ruleset.character).filter(
    ([key, field]) =>
      key in houseRules && ruleset.houseRules.some((rule) => rule.id === key && rule.default === field.default),
  );
  return Object.fromEntries(ruled.map(([key]) => [key, houseRules[key]]));
}
