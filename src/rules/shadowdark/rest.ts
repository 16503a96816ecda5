import * as z from "zod";
import { refuse } from "../../engine/refusal.ts";
import { type Effect, gainRations, heal, set } from "../../engine/sheet/effects.ts";
import { namesOf, verbFor } from "../../engine/words.ts";
import { activity } from "./kit.ts";
import { foodRulings } from "./overland/rulings.ts";
import type { Shadowdark } from "./sheet.ts";

/** Restores HP and CON, and ends hunger. */
export function recover(who: Shadowdark): Effect[] {
  return [heal(who), set(who, "conDamage", 0), set(who, "daysWithoutFood", 0)];
}

export const rest = activity({
  id: "rest",
  title: "Rest",
  summary: "Sleep for a night and eat a ration, to restore HP and CON.",
  rules: [
    "A night's sleep and one ration restore HP and CON‡, and end hunger. In a campaign a character rests once a day, and a player's rest outside downtime waits for the GM.",
  ],
  outcomes: ["rested"],
  replaceable: true,
  who: "party",
  asksGm: "outside-downtime",
  options: z.strictObject({}),
  example: {},
  rulings: { restRestores: foodRulings.restRestores },

  quote({ party }) {
    const unfed = party.find(({ rations }) => rations < 1);
    return unfed
      ? refuse("no-rations", `A rest takes a ration, and ${unfed.name} has ${unfed.rations}.`)
      : { once: "rested" };
  },

  resolve: ({ party, house }) => ({
    outcome: "rested",
    finished: true,
    effects: party.flatMap((who) => [
      gainRations(who, -1),
      ...(house.restRestores ? recover(who) : [set(who, "daysWithoutFood", 0)]),
    ]),
    tell: () => ({
      summary: `${namesOf(party)} ${verbFor(party, "eat")} and ${verbFor(party, "sleep")} the night through.`,
    }),
  }),
});
