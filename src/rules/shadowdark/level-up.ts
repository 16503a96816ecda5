import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { refuse } from "../../engine/refusal.ts";
import { add, addAt, gainXp, set } from "../../engine/sheet/effects.ts";
import { activity } from "./kit.ts";
import { dieNamed, hitDie } from "./sheet.ts";

const MAX_LEVEL = 100;

export const levelUp = activity({
  id: "level-up",
  title: "Level up",
  summary: "Spend level × 10 XP on the next level, and roll for more HP.",
  rules: [
    "The next level takes level × 10 XP‡, and the rest is kept. Maximum and current HP rise by a roll of the `hitDie`, or by `hp` if it is given. The sheet remembers the die. Talents are left to the book.",
  ],
  outcomes: ["levelled"],
  yields: true,
  options: z.strictObject({
    hitDie: hitDie
      .optional()
      .meta({ title: "Hit die", description: "The class's die. Default: the one on the sheet." }),
    hp: integer(0, 1_000).optional().meta({ title: "HP gained", description: "Instead of a roll.", advanced: true }),
  }),
  main: "hitDie",
  example: { hitDie: "d4" },

  quote({ actor, house, options }) {
    const price = actor.level * house.xpPerLevel;
    if (actor.level >= MAX_LEVEL) return refuse("top-level", `${actor.name} is at the highest level.`);
    if (actor.xp < price) {
      return refuse("not-enough-xp", `Level ${actor.level + 1} takes ${price} XP, and ${actor.name} has ${actor.xp}.`);
    }
    const die = options.hitDie === undefined ? actor.hitDie : dieNamed(options.hitDie);
    if (die === undefined && options.hp === undefined) {
      return refuse("no-hit-die", `Give the hit die of ${actor.name}'s class, such as d8.`, "hitDie");
    }
    const changesDie = actor.hitDie !== undefined && die !== actor.hitDie;
    const claim = options.hp !== undefined ? `${options.hp} HP without a roll` : changesDie && `a hit die of ${die}`;
    return { price, die, claims: claim ? [claim] : [] };
  },

  resolve({ actor, dice, options }, { price, die }) {
    const gained = options.hp ?? dice.roll("Hit points", `1${die}`, { by: actor }).total;
    return {
      outcome: "levelled",
      measures: { hp: gained },
      effects: [
        gainXp(actor, -price),
        add(actor, "level", 1),
        addAt(actor, "hp", "max", gained),
        addAt(actor, "hp", "current", gained),
        ...(die ? [set(actor, "hitDie", die)] : []),
      ],
      tell: () => ({
        summary: `${actor.name} reaches level ${actor.level + 1}, and gains ${gained} HP. See the book for any new talent or spells.`,
      }),
    };
  },
});
