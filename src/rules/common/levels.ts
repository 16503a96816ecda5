// What levelling up has in common between Shadowdark and fifth edition.

import * as z from "zod";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { add, addAt, type Effect } from "../../engine/sheet/effects.ts";
import { grouped, listed } from "../../engine/words.ts";

const HIT_DICE = ["d4", "d6", "d8", "d10", "d12"];
const HIT_DIE = /^(?:1?d)?(4|6|8|10|12)$/i;

/** It may be typed as "d8", "1d8" or 8, and is read as "d8". */
export const hitDie = z
  .string()
  .trim()
  .regex(HIT_DIE, `Give ${listed(HIT_DICE, "or")}`)
  .overwrite((typed) => typed.replace(HIT_DIE, "d$1"))
  .optional()
  .meta({ title: "Hit die", suggestions: HIT_DICE });

/** Refuses a character who lacks the XP for the next level. At the highest level, `needed` is undefined. */
export function cannotLevelUp({ name, level, xp }: Character, needed: number | undefined): Refusal | undefined {
  if (needed === undefined) return refuse("top-level", `${name} is at the highest level.`);
  if (xp >= needed) return undefined;
  return refuse("not-enough-xp", `Level ${level + 1} takes ${grouped(needed)} XP, and ${name} has ${grouped(xp)}.`);
}

export function noHitDie({ name }: Character): Refusal {
  return refuse("no-hit-die", `Give the hit die of ${name}'s class, such as d8.`, "hitDie");
}

/** What the GM must approve. `die` and `hp` are given only if they are not the usual ones. */
export function levelClaims({ level }: Character, { die, hp }: { die?: string; hp?: number }): string[] {
  return [
    ...(level === 0 ? ["leaving level 0"] : []),
    ...(die === undefined ? [] : [`a hit die of ${die}`]),
    ...(hp === undefined ? [] : [`${hp} HP without a roll`]),
  ];
}

export function gainLevel(who: Character, hp: number): Effect[] {
  return [add(who, "level", 1), addAt(who, "hp", "max", hp), addAt(who, "hp", "current", hp)];
}
