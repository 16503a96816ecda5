import { LIMITS } from "../../engine/limits.ts";
import { fold } from "../../engine/names.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import { COPPER_IN, deposit, type Purse, withdraw, worth } from "../../engine/sheet/money.ts";

/** What a file stated when it was imported. The next import tells from it what has changed in play since. */
export type LastImport = Pick<Character, "level" | "xp" | "items"> & Partial<Pick<Character, "coins">>;

export function lastImportOf({ level, xp, items, coins }: LastImport): LastImport {
  return { level, xp, items, coins };
}

/** The file's number, plus whatever play has added or taken since the last import. */
function withChangeInPlay(held: number, filed: number, last: number | undefined): number {
  // Without a last import, changes in play can't be told from changes in the file, so nothing is taken away.
  if (last === undefined) return Math.max(held, filed);
  // Equal numbers mean that the player has already copied the change into the file.
  if (held === filed) return held;
  return Math.min(Math.max(filed + held - last, 0), LIMITS.amount);
}

/** Whether a level was gained in play that the file does not have yet. */
export function isAheadOfFile(held: Character, filed: Character, last: LastImport | undefined): boolean {
  return held.level > filed.level && held.level !== last?.level;
}

export function mergedXp(held: Character, filed: Character, last: LastImport | undefined): number {
  if (held.level === last?.level) return withChangeInPlay(held.xp, filed.xp, last.xp);
  // A level can cost XP, so XP at different levels can't be compared.
  if (held.level !== filed.level) return held.level > filed.level ? held.xp : filed.xp;
  return Math.max(held.xp, filed.xp);
}

/** The file's purse, plus whatever play has gained or spent. Without a last import to tell that by, the purse is kept. */
export function mergedCoins(held: Purse, filed: Purse, last: Purse | undefined): Purse {
  if (!last || worth(held) === worth(filed)) return held;
  const total = Math.min(Math.max(worth(filed) + worth(held) - worth(last), 0), LIMITS.amount * COPPER_IN.gp);
  if (total === worth(filed)) return filed;
  return total < worth(held) ? withdraw(held, worth(held) - total) : deposit(held, total - worth(held));
}

function stacksByName(items: readonly Item[]): Map<string, Item[]> {
  const stacks = new Map<string, Item[]>();
  for (const item of items) stacks.set(fold(item.name), [...(stacks.get(fold(item.name)) ?? []), item]);
  return stacks;
}

function quantityOf(stacks: readonly Item[] = []): number {
  return stacks.reduce((sum, { quantity }) => sum + quantity, 0);
}

/** The items of which `items` has more than `others`, each with the difference. */
export function surplus(items: readonly Item[], others: readonly Item[]): Item[] {
  const compared = stacksByName(others);
  return [...stacksByName(items)].flatMap(([key, stacks]) => {
    const quantity = quantityOf(stacks) - quantityOf(compared.get(key));
    return quantity > 0 ? [{ ...(stacks[0] as Item), quantity }] : [];
  });
}

export function mergedItems(held: readonly Item[], filed: readonly Item[], last?: readonly Item[]): Item[] {
  const [inPlay, inFile, before] = [stacksByName(held), stacksByName(filed), last && stacksByName(last)];
  return [...new Set([...inFile.keys(), ...inPlay.keys()])].flatMap((key) => {
    const [heldCount, filedCount] = [quantityOf(inPlay.get(key)), quantityOf(inFile.get(key))];
    const total = withChangeInPlay(heldCount, filedCount, before && quantityOf(before.get(key)));
    // Stacks that only play has changed keep the costs that they were bought at.
    const keepsHeld = filedCount === 0 || (total === heldCount && total !== filedCount);
    return resized((keepsHeld ? inPlay : inFile).get(key) ?? [], total);
  });
}

/** Takes from the last stacks, or adds to the last one, until there are `total` in all. */
function resized(stacks: readonly Item[], total: number): Item[] {
  let left = total;
  return stacks.flatMap((stack, index) => {
    const quantity = index === stacks.length - 1 ? left : Math.min(stack.quantity, left);
    left -= quantity;
    return quantity > 0 ? [{ ...stack, quantity }] : [];
  });
}
