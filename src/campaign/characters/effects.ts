import { freshSeed } from "../../engine/dice/sources.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Options } from "../../engine/run/activity.ts";
import { findActivity } from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Played } from "../../engine/run/run.ts";
import { play } from "../../engine/run/run.ts";
import { apply } from "../../engine/sheet/apply.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import type { Store } from "../storage/store.ts";

/** A copy of the sheet with these effects applied. Throws if the result would not fit on a sheet. */
export function withEffects(ruleset: Ruleset, sheet: Character, effects: readonly Effect[]): Character {
  const draft = { ...sheet };
  for (const effect of effects) orThrow(apply(effect, draft, ruleset));
  return draft;
}

/** Plays one of the rule set's activities that rolls nothing, such as its opening of a downtime. */
export function playWithoutDice(
  { ruleset, house }: Store,
  id: string,
  party: readonly Character[],
  typed: Options,
): Played {
  const activity = orThrow(findActivity(ruleset, house, id));
  const options = orThrow(read(activity.options, typed));
  return orThrow(play({ ruleset, activity, house, options, party }, { seed: freshSeed() }));
}
