import * as z from "zod";
import { d20, type Roll, type RollOptions } from "../../engine/dice/dice.ts";
import { checkOptions } from "../../engine/input/fields.ts";
import type { Play } from "../../engine/run/activity.ts";
import { ABILITY_NAMES, type Ability, abilityNamed } from "../../engine/sheet/character.ts";
import { type Effect, set } from "../../engine/sheet/effects.ts";
import type { House } from "./kit.ts";
import type { Shadowdark } from "./sheet.ts";

/** The options of every Shadowdark activity that has a check. */
export const luckyCheckOptions = {
  ...checkOptions,
  luck: z.boolean().default(false).meta({
    title: "Spend luck",
    description: "Spend a held luck token to reroll the first failed check.",
    advanced: true,
  }),
};

export type LuckyCheckOptions = z.output<z.ZodObject<typeof luckyCheckOptions>>;

export function modifierOf(score: number, house: House): number {
  const steps = Math.floor((score - house.averageScore) / house.pointsPerModifier);
  return Math.max(-house.modifierCap, Math.min(house.modifierCap, steps)) + 0;
}

export function scoreOf(who: Shadowdark, ability: Ability): number {
  return who.stats[ability] - (ability === "con" ? who.conDamage : 0);
}

export function modifierNamed(who: Shadowdark, name: string, house: House): number | undefined {
  const ability = abilityNamed(name);
  return ability && modifierOf(scoreOf(who, ability), house);
}

export interface Check {
  readonly by: Shadowdark;
  readonly ability: Ability;
  readonly dc: number;
  /** Default: the ability's name. */
  readonly label?: string;
  /** The ability's score, if the rule has changed it during this turn. Default: the sheet's. */
  readonly score?: number;
  readonly secret?: boolean;
}

/** Makes one turn's checks, and remembers whose luck they spent. */
export class Checks {
  constructor(
    private readonly play: Pick<Play<Shadowdark, LuckyCheckOptions, House>, "dice" | "house" | "options" | "gmOptions">,
    /** The luck tokens that have been spent, which belong among the turn's effects. */
    readonly effects: Effect[] = [],
  ) {}

  make({ by, ability, dc, label = ABILITY_NAMES[ability], score = scoreOf(by, ability), secret }: Check): Roll {
    const { dice, house, options } = this.play;
    const passes: RollOptions["passes"] = house.naturals
      ? (total, natural) => natural === 20 || (natural !== 1 && total >= dc)
      : undefined;
    const how: RollOptions = { by, dc, passes, secret, modifier: modifierOf(score, house) + options.bonus };
    const roll = dice.roll(label, d20(options.advantage), how);
    // A spent token would tell the player that the secret roll failed.
    if (secret && this.play.gmOptions?.includes("luck") === false) return roll;
    if (roll.success || !options.luck || !by.luck || !house.luckRerolls) return roll;
    if (this.effects.some(({ who }) => who === by)) return roll;
    this.effects.push(set(by, "luck", false));
    return dice.roll(`${label} (luck)`, d20(options.advantage), how);
  }
}
