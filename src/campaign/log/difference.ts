// An entry's difference: how each row of the state changed. Its `changes`, what a waiting request shows, undo and
// statements are all made from it.

import { dequal } from "dequal";
import * as z from "zod";
import { count, listOf } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { changedKeys, isRecord, own } from "../../engine/records.ts";
import { EMPTY_STASH, type Rules } from "../../engine/sheet/amounts.ts";
import { type Change, changesOf } from "../../engine/sheet/changes.ts";
import { differenceBetween, difference as sheetDifference } from "../../engine/sheet/difference.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { capitalised } from "../../engine/words.ts";
import type { Reader } from "../operation.ts";
import type { CharacterState, Downtime, PartyState, Schedule, State, StateKey } from "../state.ts";
import { idIn, isKeyOf, partyKey } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { upToDate } from "../time/accrual.ts";

/** How the value at one path of a row changed. A value that did not exist is absent. */
const valueChange = z.strictObject({
  path: listOf(z.string(), LIMITS.nesting),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
});

type ValueChange = z.output<typeof valueChange>;

/** Copper that came or, if it is negative, went. Upkeep has the last `day` on which it fell due. */
const payment = z.strictObject({ text: z.string(), cp: z.int(), day: z.int().optional() });
export type Payment = z.output<typeof payment>;

const moved = z.strictObject({ from: z.int().min(0), to: z.int().min(0) });
const rowsByColumn = z.record(z.string().regex(/^-?\d{1,4}$/), z.array(z.int()));
type RowsByColumn = z.output<typeof rowsByColumn>;

export const rowDifference = z.strictObject({
  key: z.string().max(1_000) as z.ZodType<StateKey>,
  /** The entry that had changed this row last. */
  earlier: count,
  /**
   * The row is new, or is the map. Either may be too large to be kept twice, so `fields` holds only the values from
   * before, and any later entry that changed the row is in the way of undoing this one.
   */
  exclusive: z.literal(true).optional(),
  fields: z.array(valueChange).optional(),
  /** How a character's sheet or a stash changed. */
  sheet: sheetDifference.optional(),
  /** The allowance that had accrued since the character was last written. Undo leaves it alone. */
  accrued: moved.optional(),
  banked: moved.optional(),
  owes: moved.optional(),
  /** Payments such as rent, which get their own lines in a statement, and what the purse holds after them. */
  payments: z.strictObject({ each: z.array(payment), balance: z.int() }).optional(),
  /** What was used of the open downtime. */
  used: z.strictObject({ allowance: z.int(), days: z.int() }).optional(),
  /** The hexes that were shown to players, and those that were hidden again. */
  hexes: z.strictObject({ shown: rowsByColumn, hidden: rowsByColumn }).optional(),
});

export type RowDifference = z.output<typeof rowDifference>;
export type EntryDifference = readonly RowDifference[];
type Parts = Omit<RowDifference, "key" | "earlier">;

function changesAt(path: readonly string[], from: unknown, to: unknown): ValueChange[] {
  if (dequal(asStored(from), asStored(to))) return [];
  return [{ path: [...path], ...(from !== undefined && { from }), ...(to !== undefined && { to }) }];
}

/** A value as it reads after it has been stored, which drops the keys whose values are undefined. */
export function asStored<T>(value: T): T | undefined {
  return value == null ? undefined : JSON.parse(JSON.stringify(value));
}

function fieldsBetween(from: unknown, to: unknown, path: readonly string[] = []): ValueChange[] {
  if (!isRecord(from) || !isRecord(to)) return changesAt(path, from, to);
  return changedKeys(from, to).flatMap((key) => fieldsBetween(own(from, key), own(to, key), [...path, key]));
}

export function movedBetween(from: number, to: number): z.output<typeof moved> | undefined {
  return from === to ? undefined : { from, to };
}

/** What was used of a downtime that is open both before and after. */
function usedBetween({ downtime: before }: Schedule, { downtime: after }: Schedule): Parts["used"] {
  if (!before?.open || !after?.open) return undefined;
  const { left, daysUsed } = before.open;
  if (!dequal(asStored(before), asStored({ ...after, open: { ...after.open, left, daysUsed } }))) return undefined;
  const used = { allowance: left - after.open.left, days: after.open.daysUsed - daysUsed };
  return used.allowance === 0 && used.days === 0 ? undefined : used;
}

export const TODAY = ["schedule", "today"] as const;

function characterParts(rules: Rules, before: CharacterState, after: CharacterState): Parts {
  const used = usedBetween(before.schedule, after.schedule);
  const [was, now] = [before.schedule.today, after.schedule.today];
  const isSameDay = was?.day === now?.day;
  const ofSchedule = (["day", "downtime"] as const).filter((key) => !(used && key === "downtime"));
  const others = changedKeys(before, after).filter((key) => !["sheet", "schedule", "owes"].includes(key));
  return {
    sheet: differenceBetween(rules, before.sheet, after.sheet),
    banked: movedBetween(before.schedule.banked, after.schedule.banked),
    owes: movedBetween(before.owes ?? 0, after.owes ?? 0),
    used,
    fields: [
      ...others.flatMap((key) => changesAt([key], own(before, key), own(after, key))),
      ...ofSchedule.flatMap((key) => changesAt(["schedule", key], before.schedule[key], after.schedule[key])),
      // Within one day only the new rolls are kept, or each entry would repeat all of that day's.
      ...(isSameDay ? fieldsBetween(was, now, TODAY) : changesAt(TODAY, was, now)),
    ],
  };
}

/** Takes each row of `taken` out of `all` once. A column that ends up empty is left out. */
export function rowsWithout(all: RowsByColumn, taken: RowsByColumn): RowsByColumn {
  const columns = Object.entries(all).map(([column, rows]): [string, number[]] => {
    const kept = [...rows];
    for (const row of taken[column] ?? []) if (kept.includes(row)) kept.splice(kept.lastIndexOf(row), 1);
    return [column, kept];
  });
  return Object.fromEntries(columns.filter(([, rows]) => rows.length > 0));
}

function partsBetween(rules: Rules, key: StateKey, before: unknown, after: unknown): Parts {
  if (isKeyOf("stash", key)) {
    const [from, to] = [before, after] as State[typeof key][];
    return { sheet: differenceBetween(rules, from ?? EMPTY_STASH, to ?? EMPTY_STASH) };
  }
  if (key === "revealed") {
    const [from, to] = [before ?? {}, after ?? {}] as [RowsByColumn, RowsByColumn];
    const hexes = { shown: rowsWithout(to, from), hidden: rowsWithout(from, to) };
    return Object.keys({ ...hexes.shown, ...hexes.hidden }).length > 0 ? { hexes } : {};
  }
  if (key === "hexValues") return { fields: fieldsBetween(before ?? {}, after ?? {}) };
  if (before === null && after !== null) return { exclusive: true, fields: [{ path: [] }] };
  if (key === "map") {
    const fields = fieldsBetween(before, after).map(({ path, from }) => ({ path, from }));
    return fields.length > 0 ? { exclusive: true, fields } : {};
  }
  if (isKeyOf("character", key) && before && after) {
    return characterParts(rules, before as CharacterState, after as CharacterState);
  }
  if (isKeyOf("party", key) && before && after) {
    const [{ owes: from = 0, ...was }, { owes: to = 0, ...now }] = [before, after] as [PartyState, PartyState];
    return { owes: movedBetween(from, to), fields: fieldsBetween(was, now) };
  }
  return { fields: fieldsBetween(before, after) };
}

/** It is empty if nothing differs. A row that does not exist is given as null. */
export function differenceInRow(
  rules: Rules,
  { key, earlier, ...known }: Pick<RowDifference, "key" | "earlier" | "accrued" | "payments">,
  before: unknown,
  after: unknown,
): RowDifference[] {
  const parts = Object.entries({ ...known, ...partsBetween(rules, key, before, after) }).filter(
    ([, part]) => part !== undefined && !(Array.isArray(part) && part.length === 0),
  );
  return parts.length > 0 ? [{ key, earlier, ...Object.fromEntries(parts) }] : [];
}

function paymentsIn({ state }: Store, key: StateKey): RowDifference["payments"] {
  const each = state.paymentsOf(key);
  const holder = isKeyOf("character", key) ? state.get(key)?.sheet : isKeyOf("stash", key) && state.get(key);
  return each && holder ? { each, balance: worth(holder.coins) } : undefined;
}

/** How what is staged differs from what is written. */
export function stagedDifference(reader: Reader): RowDifference[] {
  const { store } = reader;
  const { state } = store;
  return state.stagedKeys().flatMap((key) => {
    const row = { key, earlier: state.lastEntryOf(key), payments: paymentsIn(store, key) };
    const written = isKeyOf("character", key) && state.written(key);
    if (!written) return differenceInRow(store, row, state.written(key), state.get(key));
    const before = upToDate(reader, written);
    const gained = movedBetween(written.schedule.banked, before.schedule.banked);
    return differenceInRow(store, { ...row, accrued: gained }, before, state.get(key));
  });
}

/** A stash's name, as it reads within a sentence. */
export function stashName({ state }: Store, id: string): string {
  const party = state.get(partyKey(id)) ?? state.written(partyKey(id));
  return party ? `the stash of ${party.name}` : "the party's stash";
}

/** The name of the character, the party or the stash in a row. */
export function holderName(store: Store, key: StateKey): string {
  if (isKeyOf("party", key)) return (store.state.get(key) ?? store.state.written(key))?.name ?? "";
  if (isKeyOf("stash", key)) return capitalised(stashName(store, idIn(key)));
  return (isKeyOf("character", key) && (store.state.get(key) ?? store.state.written(key))?.sheet.name) || "";
}

/** A line for each thing that a difference changes on a sheet, in a stash, in banked allowance or in a debt. */
export function changesIn(store: Store, difference: EntryDifference, inFull: boolean): Change[] {
  return difference.flatMap(({ key, sheet = [], banked, owes }) => {
    const by = holderName(store, key);
    const changes = changesOf(store, by, sheet, { inFull });
    if (banked) changes.push({ by, text: `Banked ${store.ruleset.allowance.unit}: ${banked.from} → ${banked.to}` });
    if (owes) changes.push({ by, text: `Owes: ${formatMoney(owes.from)} → ${formatMoney(owes.to)}` });
    return changes;
  });
}

/** How a row's difference changes the value at exactly this path, if it does. */
export function changeAt({ fields = [] }: RowDifference, ...path: string[]): ValueChange | undefined {
  return fields.find((field) => dequal(field.path, path));
}

/** A character's downtime before and after an entry that opened or ended one. Otherwise both are undefined. */
export function downtimeChange(row: RowDifference): { from?: Downtime; to?: Downtime } {
  const { from, to } = changeAt(row, "schedule", "downtime") ?? {};
  return { from, to } as { from?: Downtime; to?: Downtime };
}
