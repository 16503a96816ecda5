import { type Fields, spendsOf } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";

/** The rule set's own activities, each taking the time that these house rules give it. */
export function activitiesUnder({ activities }: RulesetEntry, houseRules: Fields): ActivityEntry[] {
  return activities.map((each) => (each.spendsBy ? { ...each, spends: spendsOf(each, houseRules) } : each));
}

/** The defaults that these house rules give to the fields that a sheet leaves out. */
export function sheetDefaultsUnder({ sheetDefaults }: RulesetEntry, houseRules: Fields): Fields {
  return Object.fromEntries(Object.entries(houseRules).filter(([key]) => sheetDefaults.includes(key)));
}
