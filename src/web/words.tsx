import type { ComponentChildren } from "preact";
import { copper, formatMoney, readMoney } from "../engine/sheet/money.ts";
import { capitalised, counted } from "../engine/words.ts";
import type { Schema } from "./form/schema.ts";

/** "townLevel" and "trade-good" as "Town level" and "Trade good". "xp" becomes "XP". "gp" and a GM's own words stay. */
export function inWords(key: string): string {
  if (/^[pgesc]p$/.test(key)) return key;
  if (/^(xp|hp|str|dex|con|int|wis|cha)$/.test(key)) return key.toUpperCase();
  if (!/^[a-z][\w-]*$/.test(key)) return capitalised(key);
  return capitalised(key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll("-", " "));
}

/** Shows the `names` in a text in italics. A backtick that was typed as an apostrophe is left as it is. */
export function Prose({ text }: { text: string }): ComponentChildren {
  return text.split(/\B`([^`]+)`\B/).map((part, at) => (at % 2 ? <i key={at}>{part}</i> : part));
}

/** "1 activity", "3 days". `units` is plural. */
export function inUnits(count: number, units: string): string {
  return counted(count, units.replace(/ies$/, "y").replace(/s$/, ""), units);
}

export function timeOf(at: string | number): string {
  return new Date(at).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** Spells out a sum that may have been typed with no unit: "15" is "15 gp". */
export function moneyInWords(typed: unknown): string {
  const sum = readMoney(typeof typed === "number" ? typed : `${typed}`);
  return typeof sum === "number" ? formatMoney(sum) : `${typed}`;
}

/** A single value as a form shows it: a price of 0.5 is "5 sp". */
export function inputText({ control }: Schema, value: unknown): string {
  return control === "money" && typeof value === "number" ? formatMoney(copper(value)) : `${value ?? ""}`;
}

/** What a rule set's unit of downtime means, for a newcomer. */
export function unitExplained(units: string): string {
  return units === "periods"
    ? "A period is four hours of free time. A day in town has two, and a day on the road has one."
    : `Between two adventures, each character has time for a set number of ${units}.`;
}
