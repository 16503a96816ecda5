import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { gainXp, set } from "../../engine/sheet/effects.ts";
import { cannotLevelUp, gainLevel, hitDie, levelClaims, noHitDie } from "../common/levels.ts";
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
    "The next level takes level × 10 XP‡, and XP then goes back to 0‡. Levels stop at 10‡. Maximum and current HP rise by a roll of the `hitDie`, or by `hp` if it is given. The sheet remembers the die. See the book for talents.",
    "In a campaign, a player needs the GM's approval to leave level 0, to use a die that is not on the sheet, or to give `hp`.",
  ],
  outcomes: ["levelled"],
  replaceable: true,
  options: z.strictObject({
    hitDie: hitDie.meta({ ...hitDie.meta(), description: "The class's die. It is needed until the sheet has one." }),
    hp: integer(0, 1_000)
      .optional()
      .meta({ title: "HP gained", description: "Give this instead of rolling the hit die.", advanced: true }),
  }),
  main: "hitDie",
  example: { hitDie: "d4" },

  quote({ actor, house, options: { hp, hitDie: die = actor.hitDie } }) {
    const needed = xpToLeave(actor.level, house);
    const refusal = cannotLevelUp(actor, needed);
    if (refusal) return refusal;
    if (die === undefined && hp === undefined) return noHitDie(actor);
    const claims = levelClaims(actor, { die: die === actor.hitDie ? undefined : die, hp });
    return { spentXp: house.keepSurplusXp ? (needed ?? 0) : actor.xp, die, claims };
  },

  resolve({ actor, dice, options }, { spentXp, die }) {
    const gained = options.hp ?? dice.roll("Hit points", `1${die}`, { by: actor }).total;
    return {
      outcome: "levelled",
      measures: { hp: gained },
      effects: [gainXp(actor, -spentXp), ...gainLevel(actor, gained), ...(die ? [set(actor, "hitDie", die)] : [])],
      tell: () => ({
        summary: `${actor.name} reaches level ${actor.level + 1}${spentXp > 0 ? ` for ${spentXp} XP` : ""}, and gains ${gained} HP. See the book for any new talent or spells.`,
      }),
    };
  },
});
