import type * as z from "zod";
import { type Advantage, d20, type Roll, type RollOptions } from "../../engine/dice/dice.ts";
import { checkOptions } from "../../engine/input/fields.ts";
import { lookUp } from "../../engine/names.ts";
import { groupedBy } from "../../engine/records.ts";
import type { Play } from "../../engine/run/activity.ts";
import { abilityNamed } from "../../engine/sheet/character.ts";
import { listed, namesOf } from "../../engine/words.ts";
import type { Degree } from "./degrees.ts";
import type { House, TownOptions } from "./kit.ts";
import { type Dcs, dcsAt, localLevel } from "./levels.ts";
import { level, type TownRoad } from "./sheet.ts";

/** The options of every Town & Road activity that has a check. */
export const skillOptions = {
  difficulty: level.optional().meta({
    title: "Difficulty",
    description: "The level that sets the DCs. Default: the town's, else the character's.",
    gm: true,
    advanced: true,
  }),
  ...checkOptions,
};

export type SkillPlay = Play<TownRoad, z.output<z.ZodObject<typeof skillOptions>> & TownOptions, House>;

export interface Check extends Pick<RollOptions, "secret" | "aside"> {
  readonly skill: string;
  /** Default: the actor. */
  readonly by?: TownRoad;
  /** Stands in for the town's or the character's level. The option `difficulty` still comes first. */
  readonly level?: number;
  /** Advantage or disadvantage that the rule gives, besides that of the option. */
  readonly edge?: Advantage;
  /** It is one of several checks. The rule then calls `noteMissing` once for them all. */
  readonly several?: boolean;
}

function degreeOf(total: number, { easy, moderate, hard }: Dcs): Degree {
  return total >= hard ? "strong" : total >= moderate ? "moderate" : total >= easy ? "weak" : "failure";
}

/** Says which skills a sheet lacks: one sentence for all who lack the same ones. */
export function noteMissing(play: Pick<Play, "note">, parts: readonly { by: TownRoad; skill: string }[]): void {
  const missing = parts.filter(({ by, skill }) => lookUp(by.skills, skill) === undefined);
  const lacks = [...groupedBy(missing, ({ by }) => by)].map(([{ name }, own]) => {
    const skills = listed(
      own.map(({ skill }) => skill),
      "or",
    );
    return { name, lack: `no ${skills} on the sheet, so ${own.length > 1 ? "each" : "it"} counts as +0.` };
  });
  for (const [lack, alike] of groupedBy(lacks, (each) => each.lack)) {
    play.note(`${namesOf(alike)} ${alike.length > 1 ? "have" : "has"} ${lack}`);
  }
}

/** A skill that the sheet lacks is +0, and the result says so. */
export function skillBonus(play: Pick<Play, "note">, who: TownRoad, skill: string): number {
  const bonus = lookUp(who.skills, skill);
  if (bonus === undefined) noteMissing(play, [{ by: who, skill }]);
  return bonus ?? 0;
}

export function modifierNamed(who: TownRoad, name: string): number | undefined {
  const ability = abilityNamed(name);
  return ability ? who.modifiers[ability] : lookUp(who.skills, name);
}

export function dcsFor(play: SkillPlay, level?: number): Dcs {
  return dcsAt(play.options.difficulty ?? level ?? localLevel(play), play.house);
}

function rollSkill(play: SkillPlay, check: Check, dc: number, group?: RollOptions["group"]): Roll {
  const { skill, by = play.actor, edge = "normal", secret, aside, several } = check;
  const modifier = (several ? (lookUp(by.skills, skill) ?? 0) : skillBonus(play, by, skill)) + play.options.bonus;
  return play.dice.roll(skill, d20(play.options.advantage, edge), { by, modifier, dc, group, secret, aside });
}

/** A check that succeeds or fails at one of the three DCs. */
export function checkAt(play: SkillPlay, tier: keyof Dcs, check: Check): Roll {
  return rollSkill(play, check, dcsFor(play, check.level)[tier]);
}

export interface Graded {
  readonly degree: Degree;
  readonly total: number;
  readonly dcs: Dcs;
}

/** A check with degrees of success. Its roll shows the easy DC, the least that succeeds. */
export function gradedCheck(play: SkillPlay, check: Check): Graded {
  const dcs = dcsFor(play, check.level);
  const { total } = rollSkill(play, check, dcs.easy, (rolled) => degreeOf(rolled, dcs));
  return { degree: degreeOf(total, dcs), total, dcs };
}

/** "a weak success, 11 against DCs 8/12/19". */
export function describeGrade({ degree, total, dcs }: Graded): string {
  const grade = degree === "failure" ? "a failure" : `a ${degree} success`;
  return `${grade}, ${total} against DCs ${dcs.easy}/${dcs.moderate}/${dcs.hard}`;
}
