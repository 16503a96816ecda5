// Merging the numbers that change both in play and in the file. `here` is the sheet that Interlude keeps.
import { LIMITS } from "../../engine/limits.ts";
import { fold } from "../../engine/names.ts";
import { groupedBy } from "../../engine/records.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import { COPPER_IN, deposit, type Purse, withdraw, worth } from "../../engine/sheet/money.ts";

/** What a file stated when it was imported. The next import compares the sheet with it, to see what play has changed. */
export type LastImport = Pick<Character, "level" | "xp" | "items"> & Partial<Pick<Character, "coins">>;

export function lastImportOf({ level, xp, items, coins }: LastImport): LastImport {
  return { level, xp, items, coins };
}

/** The file's number, plus whatever play has added or taken since the last import. */
function withChangeInPlay(here: number, file: number, last: number | undefined): number {
  // Without a last import, changes in play can't be told from changes in the file, so nothing is taken away.
  if (last === undefined) return Math.max(here, file);
  // Equal numbers mean that the player has already copied the change into the file.
  if (here === file) return here;
  return Math.min(Math.max(file + here - last, 0), LIMITS.amount);
}

/** Whether a level was gained in play that the file does not have yet. */
export function isAheadOfFile(here: Character, file: Character, last: LastImport | undefined): boolean {
  return here.level > file.level && here.level !== last?.level;
}

export function mergedXp(here: Character, file: Character, last: LastImport | undefined): number {
  if (here.level === last?.level) return withChangeInPlay(here.xp, file.xp, last.xp);
  // A level can cost XP, so XP at different levels can't be compared.
  if (here.level !== file.level) return here.level > file.level ? here.xp : file.xp;
  return Math.max(here.xp, file.xp);
}

/** The file's purse, plus whatever play has gained or spent. Without a last import, the purse stays as it is. */
export function mergedCoins(here: Purse, file: Purse, last: Purse | undefined): Purse {
  if (!last || worth(here) === worth(file)) return here;
  const total = Math.min(Math.max(worth(file) + worth(here) - worth(last), 0), LIMITS.amount * COPPER_IN.gp);
  if (total === worth(file)) return file;
  return total < worth(here) ? withdraw(here, worth(here) - total) : deposit(here, total - worth(here));
}

function stacksByName(items: readonly Item[]): Map<string, Item[]> {
  return groupedBy(items, ({ name }) => fold(name));
}

function quantityOf(stacks: readonly Item[] = []): number {
  return stacks.reduce((sum, { quantity }) => sum + quantity, 0);
}

/** The items of which `items` has more than `others`, each with the difference. */
export function surplus(items: readonly Item[], others: readonly Item[]): Item[] {
  const compared = stacksByName(others);
  return [...stacksByName(items)].flatMap(([key, stacks]) => {
    const quantity = quantityOf(stacks) - quantityOf(compared.get(key));
    return stacks[0] && quantity > 0 ? { ...stacks[0], quantity } : [];
  });
}

export function mergedItems(here: readonly Item[], file: readonly Item[], last?: readonly Item[]): Item[] {
  const [inPlay, inFile, before] = [stacksByName(here), stacksByName(file), last && stacksByName(last)];
  return [...new Set([...inFile.keys(), ...inPlay.keys()])].flatMap((key) => {
    const [countHere, countInFile] = [quantityOf(inPlay.get(key)), quantityOf(inFile.get(key))];
    const total = withChangeInPlay(countHere, countInFile, before && quantityOf(before.get(key)));
    // Stacks that only play has changed keep the costs that they were bought at.
    const keepsStacksHere = countInFile === 0 || (total === countHere && total !== countInFile);
    return resized((keepsStacksHere ? inPlay : inFile).get(key) ?? [], total);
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
