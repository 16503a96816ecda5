import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { refuse } from "../../engine/refusal.ts";
import { add, addAt, gainXp, set } from "../../engine/sheet/effects.ts";
import { hitDie } from "../common/hit-die.ts";
import { activity, type House } from "./kit.ts";

/** The XP that the next level takes, or undefined at the highest level. */
export function xpToLeave(level: number, { levelXp, highestLevel, xpPerLevel }: House): number | undefined {
  if (level === 0) return 0;
  if (levelXp.length > 0) return levelXp[level - 1];
  return level < highestLevel ? level * xpPerLevel : undefined;
}

export const levelUp = activity({
  id: "level-up",
  title: "Level up",
  summary: "With level × 10 XP, take the next level and roll for more HP.",
  rules: [
    "The next level takes level × 10 XP‡, and XP then goes back to 0‡. Levels stop at 10‡. Maximum and current HP rise by a roll of the `hitDie`, or by `hp` if it is given. The sheet remembers the die. Talents are left to the book.",
    "In a campaign, a player waits for the GM to leave level 0, to use a die that is not on the sheet, or to give `hp`.",
  ],
  outcomes: ["levelled"],
  replaceable: true,
  options: z.strictObject({
    hitDie: hitDie.meta({ ...hitDie.meta(), description: "The class's die. It is needed until the sheet has one." }),
    hp: integer(0, 1_000).optional().meta({ title: "HP gained", description: "Instead of a roll.", advanced: true }),
  }),
  main: "hitDie",
  example: { hitDie: "d4" },

  quote({ actor, house, options: { hp, hitDie: die = actor.hitDie } }) {
    const needed = xpToLeave(actor.level, house);
    if (needed === undefined) return refuse("top-level", `${actor.name} is at the highest level.`);
    if (actor.xp < needed) {
      return refuse("not-enough-xp", `Level ${actor.level + 1} takes ${needed} XP, and ${actor.name} has ${actor.xp}.`);
    }
    if (die === undefined && hp === undefined) {
      return refuse("no-hit-die", `Give the hit die of ${actor.name}'s class, such as d8.`, "hitDie");
    }
    const claims = [
      ...(actor.level === 0 ? ["leaving level 0"] : []),
      ...(die === actor.hitDie ? [] : [`a hit die of ${die}`]),
      ...(hp === undefined ? [] : [`${hp} HP without a roll`]),
    ];
    return { spentXp: house.keepSurplusXp ? needed : actor.xp, die, claims };
  },

  resolve({ actor, dice, options }, { spentXp, die }) {
    const gained = options.hp ?? dice.roll("Hit points", `1${die}`, { by: actor }).total;
    return {
      outcome: "levelled",
      measures: { hp: gained },
      effects: [
        gainXp(actor, -spentXp),
        add(actor, "level", 1),
        addAt(actor, "hp", "max", gained),
        addAt(actor, "hp", "current", gained),
        ...(die ? [set(actor, "hitDie", die)] : []),
      ],
      tell: () => ({
        summary: `${actor.name} reaches level ${actor.level + 1}${spentXp > 0 ? ` for ${spentXp} XP` : ""}, and gains ${gained} HP. See the book for any new talent or spells.`,
      }),
    };
  },
});
