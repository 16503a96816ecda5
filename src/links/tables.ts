import { isRecord } from "../engine/records.ts";
import { orThrow } from "../engine/refusal.ts";
import { findActivity, houseOf, type ParsedRequest } from "../engine/run/request.ts";
import type { HouseRules } from "../engine/run/ruleset.ts";
import { play } from "../engine/run/run.ts";
import { watched } from "../engine/run/watching.ts";

/** Stands for the text of a row that was not rolled. The row itself stays, because the ranges choose the dice. */
const HIDDEN_TEXT = "?";

/** A row of a roll table, or an entry of the price list. */
type Row = Record<string, unknown>;

/** Copies house rules, replacing each row of a roll table and each entry of the price list. */
function mapRows(houseRules: HouseRules, replace: (row: Row) => Row | undefined): HouseRules {
  const copy = (value: unknown, key?: string): unknown => {
    if (isRecord(value)) return mapRows(value, replace);
    if (!Array.isArray(value)) return value;
    const holdsRows = key === "prices" || value.every((entry) => isRecord(entry) && "min" in entry);
    return holdsRows ? value.flatMap((row) => replace(row) ?? []) : value.map((entry) => copy(entry));
  };
  return Object.fromEntries(Object.entries(houseRules).map(([key, value]) => [key, copy(value, key)]));
}

function neededOfRow(row: Row, read: ReadonlySet<string>): Row | undefined {
  // Looking up one price reads the name of every other.
  if (!("min" in row)) return [...read].some((field) => field !== "name") ? row : undefined;
  const { min, max, text } = row;
  const readFields = Object.entries(row).filter(([field]) => read.has(field));
  return { min, max, text: text === undefined ? undefined : HIDDEN_TEXT, ...Object.fromEntries(readFields) };
}

/**
 * Anyone who has a link can read it, so it must not give away the rest of a GM's table or price list.
 * This plays the request again to see which rows the rule reads, and keeps only those.
 */
export function withoutUnreadRows(request: ParsedRequest, houseRules: HouseRules): HouseRules {
  const fieldsRead = new Map<Row, Set<string>>();
  const watchedRules = mapRows(houseRules, (row) => {
    const read = fieldsRead.get(row) ?? new Set();
    fieldsRead.set(row, read);
    return watched(row, read);
  });
  if (fieldsRead.size === 0) return houseRules;

  const house = houseOf(request.ruleset, watchedRules);
  // A custom activity is built from the house rules, so it has to be built again from the watched ones.
  const activity = orThrow(findActivity(request.ruleset, house, request.activity.id));
  orThrow(play({ ...request, house, activity }, request.diceInput));
  return mapRows(houseRules, (row) => neededOfRow(row, fieldsRead.get(row) ?? new Set()));
}
