import { isRecord } from "../../engine/records.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import type { Section } from "./message.ts";

/** These are in a sheet's first line already, except for the notes, which a channel should not see. */
const NOT_LISTED = new Set(["version", "name", "level", "xp", "hp", "coins", "notes"]);

export function vitalsOf({ level, xp, hp, coins }: Character): string {
  return `level ${level}, ${xp} XP, ${hp.max > 0 ? `${hp.current}/${hp.max} HP, ` : ""}${formatMoney(worth(coins))}`;
}

function pairsIn(fields: object): string[] {
  return Object.entries(fields).map(([key, value]) => `${key} ${wordsFor(value)}`);
}

function wordsFor(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsFor).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!isRecord(value)) return String(value);
  const { name, quantity = 1, progress, goal, cost: _, activity: __, ...more } = value;
  if (typeof name !== "string") return pairsIn(value).join(", ");
  const details = [...(goal === undefined ? [] : [`${progress}/${goal}`]), ...pairsIn(more)];
  return describeItem({ name, quantity: Number(quantity) }) + (details.length > 0 ? ` (${details.join(", ")})` : "");
}

function isBlank(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.values(value).every(isBlank) : !value;
}

/** Words every field of a sheet, under its rule set's titles. Lists of things get a section each. */
export function sheetSections({ titles }: Ruleset, sheet: Character): Section[] {
  const fields = Object.entries(sheet).filter(([key, value]) => !NOT_LISTED.has(key) && !isBlank(value));
  const isLong = ([, value]: [string, unknown]): boolean => Array.isArray(value) && isRecord(value[0]);
  const lines = fields.filter((field) => !isLong(field)).map(([key, value]) => `${titles[key]}: ${wordsFor(value)}`);
  const lists = fields
    .filter(isLong)
    .map(([key, list]) => ({ heading: titles[key] ?? key, lines: list.map(wordsFor) }));
  return [{ heading: "Sheet", lines }, ...lists];
}
