import { isDeepStrictEqual } from "node:util";
import { sameName } from "../../engine/names.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import { DEAD, isDead } from "../../engine/sheet/character.ts";
import { stackOf } from "../../engine/sheet/items.ts";
import { worth } from "../../engine/sheet/money.ts";

function holdsNoMore(before: Character, after: Character, defaultKind: string): boolean {
  const total = (items: readonly Item[], item: Item): number =>
    items.reduce((sum, stack) => sum + (stackOf([stack], item, defaultKind) === 0 ? stack.quantity : 0), 0);
  return (
    after.items === before.items || after.items.every((item) => total(after.items, item) <= total(before.items, item))
  );
}

/** Whether a change gains the character nothing. Such a change never waits for the GM. */
export function gainsNothing({ defaultItemKind }: Ruleset, before: Character, after: Character): boolean {
  const { coins, xp, rations, hp, items, notes, conditions } = before;
  const withoutDeath = (list: readonly string[]): string[] => list.filter((condition) => !sameName(condition, DEAD));
  return (
    worth(after.coins) <= worth(coins) &&
    after.xp <= xp &&
    after.rations <= rations &&
    after.hp.current <= hp.current &&
    after.hp.max <= hp.max &&
    holdsNoMore(before, after, defaultItemKind) &&
    (isDead(after) || !isDead(before)) &&
    // Another condition may be a benefit, so only death counts as a loss.
    isDeepStrictEqual(withoutDeath(after.conditions), withoutDeath(conditions)) &&
    isDeepStrictEqual({ ...after, coins, xp, rations, hp, items, notes, conditions }, before)
  );
}
