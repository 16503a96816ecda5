import * as z from "zod";
import { shiftedField } from "../../../engine/hex/schema.ts";
import { integer, notation } from "../../../engine/input/fields.ts";
import { ruling, type ValuesOf } from "../../../engine/run/rulings.ts";
import type { House } from "../kit.ts";
import { dc } from "../sheet.ts";
import { encounterTables } from "./encounter-tables.ts";
import { OVERLAND_LIMITS } from "./limits.ts";

const secrecy = {
  secretTravelRolls: ruling("†", "Navigation and encounter rolls are for the GM only", z.boolean(), true),
};

export const navigationRulings = { navigationDc: ruling("†", "Navigation DC", dc, 12), ...secrecy };

export const forageRulings = { forageDc: ruling("†", "Foraging DC", dc, 12) };

export const encounterRulings = {
  encounterDie: ruling("‡", "Encounter die", notation, "1d6"),
  encounterOn: ruling("‡", "Highest roll that is an encounter", integer(0, 100), 1),
  safeCheckHours: ruling("†", "Hours between encounter checks in safe land (0: never)", integer(0, 1_000), 0),
  encounterTables: ruling("", "Encounters by land and terrain", encounterTables, {}),
  ...secrecy,
};

export const foodRulings = {
  shareRations: ruling("†", "Whoever has no ration eats a companion's", z.boolean(), true),
  restRestores: ruling("‡", "A meal and a night's sleep restore HP and CON", z.boolean(), true),
};

export const journeyRulings = {
  journeyMostDays: ruling("†", "Days after which a journey pauses", integer(1, OVERLAND_LIMITS.journeyDays), 60),
  pushDc: ruling("†", "DC of the first hour pushed", dc, 9),
  pushDcStep: ruling("†", "Added to that DC each further hour", integer(0, 100), 3),
  pushFailures: ruling("†", "Failed CON checks in one hour that end the day", integer(1, 100), 1),
  checkHoursCarry: ruling("†", "Hours toward an encounter check carry across hexes and days", z.boolean(), true),
  campChecks: ruling("†", "Encounter checks each night in camp", integer(0, 16), 0),
  lostMayGoRight: ruling("†", "A lost party may still enter the intended hex", z.boolean(), true),
  routesLeaveMap: ruling("†", "A route may leave the map to go round water", z.boolean(), false),
  eatOnLastDay: ruling("†", "The day of arrival takes a ration", z.boolean(), true),
  lowerColumns: ruling(
    "†",
    "Columns that sit half a hex lower, on a map that does not say",
    shiftedField.meta({ control: "lower" }),
    "even",
  ),
  ...navigationRulings,
  ...forageRulings,
  ...encounterRulings,
  ...foodRulings,
};

export type EncounterHouse = ValuesOf<typeof encounterRulings>;
export type FoodHouse = ValuesOf<typeof foodRulings>;
export type JourneyHouse = House & ValuesOf<typeof journeyRulings>;
