import * as z from "zod";
import { type Danger, LAND_NAMES, type Terrain } from "../../../engine/hex/lands.ts";
import { DEFAULT_CONDITIONS } from "../../../engine/hex/map.ts";
import { dangerField, terrainField } from "../../../engine/hex/schema.ts";
import { integer, name } from "../../../engine/input/fields.ts";
import type { Play } from "../../../engine/run/activity.ts";
import { counted } from "../../../engine/words.ts";
import { activity } from "../kit.ts";
import type { Shadowdark } from "../sheet.ts";
import { checkForEncounter, endedWith, hoursBetweenChecks, textOfRow } from "./encounter-checks.ts";
import { houseTable } from "./encounter-tables.ts";
import { OVERLAND_LIMITS } from "./limits.ts";
import { type EncounterHouse, encounterRulings } from "./rulings.ts";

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
    description: "If the GM has an encounter table for this land, it is used instead of the terrain's.",
    suggestions: LAND_NAMES,
    gm: true,
    advanced: true,
  }),
};

export type InOnePlace = Play<Shadowdark, { danger: Danger; terrain: Terrain; land?: string }, EncounterHouse>;

export interface Encounter {
  readonly hour?: number;
  readonly text?: string;
}

export function checkHours(play: InOnePlace, hours: number): Encounter[] {
  const table = houseTable(play.house, play.options);
  const every = hoursBetweenChecks(play.options.danger, play.house);
  const met: Encounter[] = [];
  for (let hour = every; every > 0 && hour <= hours; hour += every) {
    const encounter = checkForEncounter(play, table);
    if (encounter) met.push({ hour, ...textOfRow(table, encounter.rolled) });
  }
  return met;
}

export function countEncounters(met: readonly Encounter[]): string {
  return met.length === 0 ? "no encounter" : counted(met.length, "encounter");
}

export function tellEncounter({ hour, text }: Encounter): string {
  return endedWith(`An encounter${hour ? ` at hour ${hour}` : ""}`, text);
}

export const encounters = activity({
  id: "encounters",
  title: "Encounter checks",
  summary: "Make the encounter checks for some hours on the move.",
  rules: [
    "An encounter is a 1 on d6‡, checked every 3 hours if the land is `unsafe`, every 2 if `risky`, every hour if `deadly`, and never if `safe`†. The rolls are for the GM only†. If the house rules have a table for the `land`, or else for the `terrain`, a roll on it says what the party meets.",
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
        summary: `${span} in ${danger} land: ${countEncounters(met)}.`,
        story: met.length > 0 ? met.map(tellEncounter) : undefined,
        details: { encounters: met },
        veiled: play.house.secretTravelRolls
          ? () => ({ outcome: "secret", summary: `The GM checks ${span} for encounters.` })
          : undefined,
      }),
    };
  },
});
