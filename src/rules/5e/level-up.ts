import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { lookUp } from "../../engine/names.ts";
import { grouped, listed } from "../../engine/words.ts";
import { cannotLevelUp, gainLevel, hitDie, levelClaims, noHitDie } from "../common/levels.ts";
import { modifierOf } from "./checks.ts";
import { activity } from "./kit.ts";

/** The XP at which each level is left behind, from level 0 to level 19. */
export const XP_TO_LEAVE = [
  0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000, 165_000,
  195_000, 225_000, 265_000, 305_000, 355_000,
];

const CLASS_DICE: Readonly<Record<string, string>> = {
  Barbarian: "d12",
  Bard: "d8",
  Cleric: "d8",
  Druid: "d8",
  Fighter: "d10",
  Monk: "d8",
  Paladin: "d10",
  Ranger: "d10",
  Rogue: "d8",
  Sorcerer: "d6",
  Warlock: "d8",
  Wizard: "d6",
};

/** A die's average, rounded up. */
function fixedValueOf(die: string): number {
  return Number(die.slice(1)) / 2 + 1;
}

export const levelUp = activity({
  id: "level-up",
  title: "Level up",
  summary: "With enough XP, take the next level and gain a hit die's HP, plus CON.",
  rules: [
    `Levels 2 to 20 are reached at ${listed(XP_TO_LEAVE.slice(1).map(grouped))} XP. The XP is kept.`,
    "Maximum and current HP rise by a roll of the class's hit die plus the CON modifier, and by at least 1. With `fixed`, the die's average, rounded up, replaces the roll. You can also give the number yourself, as `hp`. See the book for class features.",
    "In a campaign, a player needs the GM's approval to leave level 0, to use a die that is not their class's, or to give any `hp` but the fixed value.",
  ],
  outcomes: ["levelled"],
  options: z.strictObject({
    hitDie: hitDie.meta({ ...hitDie.meta(), description: "Default: that of the class on the sheet." }),
    fixed: z
      .boolean()
      .default(false)
      .meta({ title: "Fixed value", description: "Take the die's average instead of rolling it." }),
    hp: integer(0, 1_000)
      .optional()
      .meta({ title: "HP before CON", description: "Give this instead of rolling the hit die.", advanced: true }),
  }),
  main: "hitDie",
  example: { hitDie: "d6" },

  quote({ actor, options }) {
    const refusal = cannotLevelUp(actor, XP_TO_LEAVE[actor.level]);
    if (refusal) return refusal;
    const classDie = lookUp(CLASS_DICE, actor.class ?? "");
    const die = options.hitDie ?? classDie;
    const fixed = die === undefined ? undefined : fixedValueOf(die);
    const unrolled = options.hp ?? (options.fixed ? fixed : undefined);
    if (die === undefined && unrolled === undefined) return noHitDie(actor);
    const claims = levelClaims(actor, {
      die: die === classDie ? undefined : die,
      hp: unrolled === fixed ? undefined : unrolled,
    });
    return { die, unrolled, claims };
  },

  resolve({ actor, dice }, { die, unrolled }) {
    const modifier = modifierOf(actor.stats.con);
    const total =
      unrolled === undefined ? dice.roll("Hit points", `1${die}`, { by: actor, modifier }).total : unrolled + modifier;
    const gained = Math.max(total, 1);
    return {
      outcome: "levelled",
      measures: { hp: gained },
      effects: gainLevel(actor, gained),
      tell: () => ({
        summary: `${actor.name} reaches level ${actor.level + 1}, and gains ${gained} HP. See the book for any new features or spells.`,
      }),
    };
  },
});
