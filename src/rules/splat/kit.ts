import { names } from "../../engine/input/fields.ts";
import { declareFor } from "../../engine/run/activity.ts";
import { ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import { abilityNamed } from "../../engine/sheet/character.ts";
import { type Effect, heal, set } from "../../engine/sheet/effects.ts";
import { priceRulings } from "../common/prices.ts";
import { bagCapacity, enterprise, item, proficiencyBonus, SHEET_DEFAULTS, type Splat } from "./sheet.ts";

const ARTISANS_TOOLS = [
  "Alchemist's supplies",
  "Brewer's supplies",
  "Calligrapher's supplies",
  "Carpenter's tools",
  "Cartographer's tools",
  "Cobbler's tools",
  "Cook's utensils",
  "Glassblower's tools",
  "Jeweler's tools",
  "Leatherworker's tools",
  "Mason's tools",
  "Painter's supplies",
  "Potter's tools",
  "Smith's tools",
  "Tinker's tools",
  "Weaver's tools",
  "Woodcarver's tools",
];
const INSTRUMENTS = [
  "Bagpipes",
  "Drum",
  "Dulcimer",
  "Fiddle",
  "Flute",
  "Harp",
  "Horn",
  "Lute",
  "Lyre",
  "Pan flute",
  "Shawm",
  "Viol",
];

export const rulings = {
  proficiencyBonus: ruling(
    "†",
    "Proficiency bonus of a sheet that gives none",
    proficiencyBonus,
    SHEET_DEFAULTS.proficiencyBonus,
  ),
  bagCapacity: ruling(
    "†",
    "Rations in the bag of a sheet that gives no capacity",
    bagCapacity,
    SHEET_DEFAULTS.bagCapacity,
  ),
  enterprise: ruling("†", "Enterprise state of a sheet that gives none", enterprise, SHEET_DEFAULTS.enterprise),
  artisansTools: ruling("†", "Artisan's tools", names, ARTISANS_TOOLS),
  instruments: ruling("†", "Instruments", names, INSTRUMENTS),
  ...priceRulings(item),
};

export type House = ValuesOf<typeof rulings>;

export const activity = declareFor<Splat, House>();

export function modifierNamed(who: Splat, name: string): number | undefined {
  const ability = abilityNamed(name);
  return ability && who.modifiers[ability];
}

/** What downtime gives, with or without an enterprise. */
export function refresh(who: Splat): Effect[] {
  return [heal(who), set(who, "rations", Math.max(who.rations, who.bagCapacity))];
}
