import { orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import { exampleRequest, rulesetEntry } from "../present/catalogue.ts";
import { RULESETS, requestFor } from "../rules/index.ts";
import { travelOf } from "./activity/options.ts";

/** What the page knows of every rule set before it has loaded any. */
export const RULESET_SUMMARIES = RULESETS.map(rulesetEntry).map(({ id, title, activities, sample }) => ({
  id,
  title,
  /** The activities whose example rolls dice. */
  rolling: activities.flatMap((activity) => {
    const odds = oddsOf(orThrow(requestFor(id, activity.id, exampleRequest({ sample }, activity))));
    return orThrow(odds).dice?.length ? activity.id : [];
  }),
  hasTravel: travelOf(activities) !== undefined,
}));
