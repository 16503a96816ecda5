import { rulesetEntry } from "../present/catalogue.ts";
import { RULESETS } from "../rules/index.ts";
import { travelOf } from "./activity/journey.ts";

/** What the page knows of every rule set before it has loaded any. The first is the default. */
export const RULESET_SUMMARIES = RULESETS.map(rulesetEntry).map(({ id, title, activities }) => ({
  id,
  title,
  hasTravel: travelOf(activities) !== undefined,
}));
