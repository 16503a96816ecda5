import * as z from "zod";
import { integer } from "../../../engine/input/fields.ts";
import { refuse } from "../../../engine/refusal.ts";
import { ruling } from "../../../engine/run/rulings.ts";
import { counted } from "../../../engine/words.ts";
import { activity } from "../kit.ts";
import { checkForEncounter, hoursBetweenChecks, textOfRow } from "./encounter-checks.ts";
import { houseTable } from "./encounter-tables.ts";
import {
  checkHours,
  countEncounters,
  type Encounter,
  HOURS_IN_DAY,
  hoursField,
  type InOnePlace,
  placeOptions,
  tellEncounter,
} from "./encounters.ts";
import { FOOD_RULE, type Hunger, Larder, tellDeaths, tellHunger } from "./larder.ts";
import { OVERLAND_LIMITS } from "./limits.ts";
import { encounterRulings, foodRulings } from "./rulings.ts";

const UNITS = ["minutes", "hours", "days"] as const;

function checkOnce(play: InOnePlace, on: number): Encounter[] {
  const { house, options } = play;
  const table = houseTable(house, options);
  const encounter = hoursBetweenChecks(options.danger, house) > 0 && checkForEncounter(play, table, { on });
  return encounter ? [textOfRow(table, encounter.rolled)] : [];
}

function tellHungryDays(hungerByDay: readonly Hunger[]): string[] {
  return hungerByDay.flatMap((hunger, day) => {
    const lines = tellHunger(hunger);
    return lines.length > 0 ? `Day ${day + 1}: ${lines.join(" ")}` : [];
  });
}

export const timePasses = activity({
  id: "time-passes",
  title: "Time passes",
  summary: "Let minutes, hours or days go by, with their encounter checks and meals.",
  rules: [
    "When `minutes` pass there is one check, and a roll of 1–3‡ on d6‡ is an encounter. When `hours` or `days` pass, only a 1‡ is an encounter. It is then checked every 3 hours if the place is `unsafe`, every 2 if `risky` and every hour if `deadly`. A day counts as 24† hours. A `safe` place is never checked†. The rolls are for the GM only†.",
    `The party eats for each full day‡. ${FOOD_RULE}`,
  ],
  outcomes: ["quiet", "encounter", "dead"],
  who: "party",
  asksGm: "always",
  options: z.strictObject({
    minutes: integer(1, HOURS_IN_DAY * 60)
      .optional()
      .meta({ title: "Minutes", description: "Give one of minutes, hours and days." }),
    hours: hoursField.optional().meta({ title: "Hours", description: "The party eats once for every 24 hours." }),
    days: integer(1, OVERLAND_LIMITS.days)
      .optional()
      .meta({ title: "Days", description: "The party eats on each day." }),
    ...placeOptions,
  }),
  main: "hours",
  example: { hours: 6 },
  isHeavy: ({ days = 0, hours = 0 }) => days * HOURS_IN_DAY + hours > HOURS_IN_DAY,
  rulings: {
    minutesEncounterOn: ruling("‡", "Highest roll that is an encounter when minutes pass", integer(0, 100), 3),
    passingDayHours: ruling(
      "†",
      "Hours checked for encounters in a day that passes",
      integer(0, HOURS_IN_DAY),
      HOURS_IN_DAY,
    ),
    passingDaysEat: ruling("‡", "The party eats on days that pass", z.boolean(), true),
    ...encounterRulings,
    ...foodRulings,
  },

  quote({ options }) {
    const [unit, another] = UNITS.filter((key) => options[key] !== undefined);
    const amount = unit && options[unit];
    if (amount && !another) return { unit, amount };
    return refuse("one-span", "Give exactly one of minutes, hours and days.", another ?? "hours");
  },

  resolve(play, { unit, amount }) {
    const { party, house } = play;
    const met =
      unit === "minutes"
        ? checkOnce(play, house.minutesEncounterOn)
        : checkHours(play, unit === "days" ? amount * house.passingDayHours : amount);
    const days = { minutes: 0, hours: Math.floor(amount / HOURS_IN_DAY), days: amount }[unit];
    const larder = new Larder(party, house);
    const hungerByDay = Array.from({ length: house.passingDaysEat ? days : 0 }, () => larder.eatForADay());
    const died = larder.dead.length > 0;
    return {
      outcome: died ? "dead" : met.length > 0 ? "encounter" : "quiet",
      effects: larder.effects,
      time: { [unit]: amount },
      finished: died,
      measures: { encounters: met.length, rations: larder.eaten },
      tell() {
        const passing = `${counted(amount, unit.slice(0, -1))} ${amount === 1 ? "passes" : "pass"}`;
        const eaten = larder.eaten > 0 ? [`That takes ${counted(larder.eaten, "ration")}.`] : [];
        const told = (lead: string, story: readonly string[]): { summary: string; story?: readonly string[] } => ({
          summary: [lead, ...eaten, ...tellDeaths(larder.dead)].join(" "),
          story: story.length > 0 ? story : undefined,
        });
        const hunger = tellHungryDays(hungerByDay);
        return {
          ...told(`${passing}, with ${countEncounters(met)}.`, [...met.map(tellEncounter), ...hunger]),
          details: { encounters: met, rations: larder.eaten },
          veiled: house.secretTravelRolls
            ? () => ({ outcome: died ? "dead" : "secret", ...told(`${passing}.`, hunger) })
            : undefined,
        };
      },
    };
  },
});
