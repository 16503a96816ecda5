import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { declareFor } from "../../engine/run/activity.ts";
import { ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import { priceRulings } from "../common/prices.ts";
import { EQUIPMENT } from "./equipment.ts";
import { DEFAULT_LIFESTYLE, type FifthEdition, item, lifestyle } from "./sheet.ts";

export const rulings = {
  edition: ruling("", "Edition of the crafting rules", z.enum(["2024", "2014"]), "2024"),
  lifestyle: ruling("†", "Lifestyle of a sheet that gives none", lifestyle, DEFAULT_LIFESTYLE),
  sharedMaterials: ruling("†", "Those who work together split the cost of materials", z.boolean(), false),
  timeIsDowntime: ruling("†", "A custom activity's time in days costs downtime and living", z.boolean(), true),
  enchantsAnything: ruling("†", "Spell Scrolls and Potions of Healing can be crafted by rarity", z.boolean(), false),
  ...priceRulings(item, EQUIPMENT),
};

export type House = ValuesOf<typeof rulings>;

export const activity = declareFor<FifthEdition, House>();

/** Ten years, which is more than the longest work of the rules takes. */
export const MAX_DAYS = 3_650;

const days = integer(1, MAX_DAYS);

/** The option `days` of an activity that has no end of its own. */
export const daysSpent = days.default(1).meta({ title: "Days" });

/** The option `days` of work that ends when it is done. */
export const daysAtMost = days.optional().meta({
  title: "Days",
  description: "The most days to spend. Default: until the work is done or the downtime ends.",
});
