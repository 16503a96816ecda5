import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { type Change, changesBetween } from "../../engine/sheet/changes.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import { describeValue } from "../approvals/wording.ts";
import type { Store } from "../storage/store.ts";

interface Counted {
  readonly entry: unknown;
  readonly count: number;
}

/** Takes the quantity out of an item, so that two stacks of the same thing compare as equal. */
function counted(field: string, entry: unknown): Counted {
  if (field !== "items") return { entry, count: 1 };
  const { quantity, ...item } = entry as Item;
  return { entry: item, count: quantity };
}

/** Returns the entries that a list has lost, with a negative count, and then those that it has gained. */
function netChange(field: string, before: readonly unknown[], after: readonly unknown[]): Counted[] {
  const net = new Map<string, Counted>();
  const add = ({ entry, count }: Counted, sign: number): void => {
    const key = JSON.stringify(entry, isRecord(entry) ? Object.keys(entry).sort() : undefined);
    net.set(key, { entry, count: (net.get(key)?.count ?? 0) + sign * count });
  };
  for (const entry of before) add(counted(field, entry), -1);
  for (const entry of after) add(counted(field, entry), 1);
  return [...net.values()].filter(({ count }) => count !== 0);
}

/**
 * Lists every difference between two sheets. An activity's `changes` give an item or a contact by its name alone,
 * which is too little to approve it by, so this writes out all of the fields of each.
 */
export function differencesBetween({ ruleset, house }: Store, before: Character, after: Character): Change[] {
  const lists = Object.entries(before).filter(([, value]) => Array.isArray(value));
  const otherFields = changesBetween(ruleset, house, before, { ...after, ...Object.fromEntries(lists) });
  const listLines = lists.flatMap(([field, list]) =>
    netChange(field, list, (after as unknown as Fields)[field] as unknown[]).map(({ entry, count }) => {
      const amount = `${count < 0 ? "−" : "+"} ${Math.abs(count) === 1 ? "" : `${Math.abs(count)} × `}`;
      return `${ruleset.titles[field]}: ${amount}${describeValue(ruleset.fields[field], [entry])}`;
    }),
  );
  return [...otherFields, ...listLines.map((text) => ({ by: after.name, text }))];
}
