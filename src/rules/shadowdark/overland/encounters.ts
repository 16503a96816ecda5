import * as z from "zod";
import type { Danger, Terrain } from "../../../engine/hex/lands.ts";
import { LAND_NAMES } from "../../../engine/hex/lands.ts";
import { DEFAULT_CONDITIONS } from "../../../engine/hex/map.ts";
import { dangerField, terrainField } from "../../../engine/hex/schema.ts";
import { integer, name } from "../../../engine/input/fields.ts";
import type { Play } from "../../../engine/run/activity.ts";
import { counted } from "../../../engine/words.ts";
import { activity } from "../kit.ts";
import type { Shadowdark } from "../sheet.ts";
import { houseTable } from "./encounter-tables.ts";
import { OVERLAND_LIMITS } from "./limits.ts";
import { type EncounterHouse, encounterRulings } from "./rulings.ts";
import { ending, Watch, wordsFor } from "./watch.ts";

export const HOURS_IN_DAY = 24;
export const hoursField = integer(1, OVERLAND_LIMITS.days * HOURS_IN_DAY);

export const placeOptions = {
  danger: dangerField
    .default(DEFAULT_CONDITIONS.danger)
    .meta({ title: "Danger", description: "How often encounters are checked.", gm: true }),
  terrain: terrainField
    .default(DEFAULT_CONDITIONS.terrain)
    .meta({ title: "Terrain", description: "Picks the GM's encounter table, if any.", gm: true, advanced: true }),
  land: name.toLowerCase().optional().meta({
    title: "Land",
    description: "Its table comes before the terrain's.",
    suggestions: LAND_NAMES,
    gm: true,
    advanced: true,
  }),
};

export type InOnePlace = Play<Shadowdark, { danger: Danger; terrain: Terrain; land?: string }, EncounterHouse>;

export interface Met {
  readonly hour?: number;
  readonly text?: string;
}

export function checkHours({ dice, house, options }: InOnePlace, hours: number): Met[] {
  const table = houseTable(house, options);
  const watch = new Watch(dice, house, {});
  const every = watch.hoursBetween(options.danger);
  const met: Met[] = [];
  for (let hour = every; every > 0 && hour <= hours; hour += every) {
    const sighting = watch.check(table);
    if (sighting) met.push({ hour, ...wordsFor(table, sighting.rolled) });
  }
  return met;
}

export function countMet(met: readonly Met[]): string {
  return met.length === 0 ? "no encounter" : counted(met.length, "encounter");
}

export function tellMet({ hour, text }: Met): string {
  return `An encounter${hour ? ` at hour ${hour}` : ""}${ending(text)}`;
}

export const encounters = activity({
  id: "encounters",
  title: "Encounter checks",
  summary: "Make the encounter checks for some hours on the move.",
  rules: [
    "An encounter is a 1 on d6‡, checked every 3 hours if the land is `unsafe`, every 2 if `risky`, every hour if `deadly`, and never if `safe`†. The rolls are for the GM only†. If the house rules have a table for the `land`, or else for the `terrain`, it is rolled for what is met.",
  ],
  outcomes: ["quiet", "encounter"],
  impersonal: true,
  gmRolls: true,
  options: z.strictObject({
    hours: hoursField.meta({ title: "Hours", description: "How long the party is on the move." }),
    ...placeOptions,
  }),
  main: "hours",
  example: { hours: 8 },
  isHeavy: ({ hours }) => hours > HOURS_IN_DAY,
  rulings: encounterRulings,

  resolve(play) {
    const { hours, danger } = play.options;
    const met = checkHours(play, hours);
    const span = counted(hours, "hour");
    return {
      outcome: met.length > 0 ? "encounter" : "quiet",
      effects: [],
      measures: { encounters: met.length },
      tell: () => ({
        summary: `${span} in ${danger} land: ${countMet(met)}.`,
        story: met.length > 0 ? met.map(tellMet) : undefined,
        details: { encounters: met },
        veiled: play.house.secretTravelRolls
          ? () => ({ outcome: "secret", summary: `The GM checks ${span} for encounters.` })
          : undefined,
      }),
    };
  },
});
