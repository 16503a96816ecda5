import * as z from "zod";
import { freshSeed } from "../../engine/dice/sources.ts";
import { integer, name, price } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { findActivity } from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Played } from "../../engine/run/run.ts";
import { play } from "../../engine/run/run.ts";
import { apply } from "../../engine/sheet/apply.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import type { Store } from "../storage/store.ts";

/** An item of any rule set. `readItems` checks its kind against the campaign's. */
export const itemField = z.strictObject({
  name: name.meta({ title: "Item" }),
  quantity: integer(1).default(1).meta({ title: "Quantity" }),
  cost: price.optional().meta({ title: "Cost", description: "For one." }),
  kind: name.optional().meta({ title: "Kind", advanced: true }),
  level: integer(0, 100).optional().meta({ title: "Level", advanced: true }),
});

export function readItems({ ruleset }: Store, typed: readonly unknown[]): Item[] {
  return orThrow(read(ruleset.fields.items as z.ZodType<Item[]>, typed, "items"));
}

/** A copy of the sheet with these effects applied. Throws if the result would not fit on a sheet. */
export function withEffects(ruleset: Ruleset, sheet: Character, effects: readonly Effect[]): Character {
  const draft = { ...sheet };
  for (const effect of effects) orThrow(apply(effect, draft, ruleset));
  return draft;
}

/** Plays one of the rule set's activities that rolls nothing, such as `award`. */
export function playWithoutDice(
  { ruleset, house }: Store,
  id: string,
  party: readonly Character[],
  typed: Fields,
): Played {
  const activity = orThrow(findActivity(ruleset, house, id));
  const options = orThrow(read(activity.options, typed));
  return orThrow(play({ ruleset, activity, house, options, party }, { seed: freshSeed() }));
}
