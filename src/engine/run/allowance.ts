import { type Refusal, refuse } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import type { Effect } from "../sheet/effects.ts";
import type { House } from "./ruleset.ts";

/** How much downtime a character gets. Only a campaign enforces it. */
export interface Allowance<S = Character, H = House> {
  /** What an activity's `spends` counts, in the plural, such as "periods" or "days". */
  readonly unit: string;
  /** The same in the singular. */
  readonly unitSingular: string;
  /** How it is earned, in a sentence for whoever has run out. */
  readonly rule: string;
  /** How many units a day holds, if the unit is a length of time. */
  readonly perDay?: { readonly town: number; readonly road: number };
  /** The activity that the GM's opening of downtime performs on each sheet. */
  readonly opening?: string;
  /** What the days of a downtime do to a character by themselves, such as healing or eating. */
  passDays?(downtime: Downtime<S>, house: H): { effects: readonly Effect[]; note?: string };
  /** How much a character gets when downtime opens. `sheet` is as the opening left it. */
  grant(downtime: Downtime<S>): number;
}

export interface Downtime<S = Character> {
  readonly days: number;
  readonly inTown: boolean;
  readonly sheet: S;
}

interface Shortfall {
  readonly name: string;
  readonly title: string;
  readonly left: number;
  readonly needed: number;
}

export function noAllowance({ unit, rule }: Allowance, { name, title, left, needed }: Shortfall): Refusal {
  const detail = `${name} has no time for ${title}. Downtime ${unit}: ${left} left, ${needed} needed. ${rule}`;
  return refuse("no-allowance", detail);
}
