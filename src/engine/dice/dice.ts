import type * as z from "zod";
import { LIMITS } from "../limits.ts";
import type { Refusal } from "../refusal.ts";
import { signed } from "../words.ts";
import type { Formula } from "./formula.ts";
import { formulaOf } from "./notation.ts";
import type { rollSchema } from "./roll.ts";
import { totalOf } from "./throw.ts";

export type Roll = z.output<typeof rollSchema>;

export interface Roller {
  readonly name: string;
}

export interface RollOptions {
  readonly by?: Roller;
  readonly modifier?: number;
  /** Makes the roll a check, which succeeds on meeting or beating this. */
  readonly dc?: number;
  /** Decides success instead of `dc`. `natural` is the total without the modifier. */
  readonly passes?: (total: number, natural: number) => boolean;
  /** The words for passing and for failing, if they are not "success" and "failure". */
  readonly verdicts?: readonly [passed: string, failed: string];
  readonly secret?: boolean;
  /** In a campaign, `by` rolls under this key once a day, and later rolls that day reuse the faces. */
  readonly oncePerDay?: string;
  /** For odds: totals for which this gives the same value have the same result. For a check, the default is its success. */
  readonly group?: (total: number, natural: number) => unknown;
  /** For odds: the roll affects neither the outcome nor the first character's coins, XP or measures. */
  readonly aside?: boolean;
  /** For odds: the rule reads single faces, which only sampling provides. */
  readonly byFace?: boolean;
}

export interface RolledDice {
  readonly faces: number[];
  readonly natural: number;
}

/** Where the faces come from: a seed, what someone typed in, or the enumeration that odds use. */
export interface DiceSource {
  cast(formula: Formula, label: string, options: RollOptions): RolledDice;
  /** Called after the last roll. */
  finish?(): Refusal | undefined;
}

/** What one character has rolled or done on the current campaign day: key → faces. */
export type RolledToday = Record<string, number[]>;

export type Advantage = "normal" | "advantage" | "disadvantage";

const D20: Record<Advantage, string> = { normal: "1d20", advantage: "2d20kh1", disadvantage: "2d20kl1" };

/** The notation of a check. Advantage and disadvantage cancel, however many there are of each. */
export function d20(...sources: readonly Advantage[]): string {
  const up = sources.includes("advantage");
  const down = sources.includes("disadvantage");
  return up === down ? D20.normal : up ? D20.advantage : D20.disadvantage;
}

export function succeeds(
  passes: RollOptions["passes"],
  dc: RollOptions["dc"],
  total: number,
  natural: number,
): boolean | undefined {
  if (passes) return passes(total, natural);
  return dc === undefined ? undefined : total >= dc;
}

/** The dice that a rule is handed. They keep a list of what was rolled. */
export class Dice {
  readonly rolls: Roll[] = [];
  /** How many dice have been thrown so far. */
  thrown = 0;
  /** Finds what a character has already rolled today. The runner sets it in a campaign. */
  todayOf?: (roller: Roller) => RolledToday | undefined;

  constructor(private readonly source: DiceSource) {}

  /** The request has rolled as many dice as it may. A rule that can stop early should do so. */
  get isAtLimit(): boolean {
    return this.rolls.length >= LIMITS.rolls || this.thrown >= LIMITS.faces;
  }

  roll(label: string, notation: string, options: RollOptions = {}): Roll {
    const { by, dc, oncePerDay, modifier = 0 } = options;
    const formula = formulaOf(notation);
    const today = by && this.todayOf?.(by);
    const earlier = oncePerDay ? today?.[oncePerDay] : undefined;
    const { faces, natural } = earlier
      ? { faces: earlier, natural: totalOf(formula.root, earlier) }
      : this.source.cast(formula, label, options);
    // Exact odds give totals without faces. Such a roll counts as one die, and is not remembered.
    this.thrown += faces.length || 1;
    if (today && oncePerDay && faces.length > 0) today[oncePerDay] = faces;

    const total = natural + modifier;
    const success = succeeds(options.passes, dc, total, natural);
    const shown = modifier === 0 ? formula.notation : formula.notation + signed(modifier);
    const roll: Roll = { label, by: by?.name, notation: shown, faces, modifier, total };
    if (dc !== undefined) roll.dc = dc;
    if (success !== undefined) roll.success = success;
    if (options.verdicts) roll.verdict = options.verdicts[success ? 0 : 1];
    if (options.secret) roll.secret = true;
    if (earlier) roll.standing = true;
    this.rolls.push(roll);
    return roll;
  }
}
