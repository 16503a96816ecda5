import type { ComponentChildren } from "preact";
import type { Price } from "../engine/sheet/money.ts";
import { copper, formatMoney, readMoney } from "../engine/sheet/money.ts";
import { capitalised, counted } from "../engine/words.ts";
import type { Schema } from "./form/schema.ts";

/** "townLevel" and "trade-good" as "Town level" and "Trade good". Abbreviations such as "gp" stay, as do a GM's own words. */
export function inWords(key: string): string {
  if (/^[gsc]p$/.test(key)) return key;
  if (!/^[a-z][\w-]*$/.test(key)) return capitalised(key);
  return capitalised(key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll("-", " "));
}

/** Rule text, whose `names` are set apart. A backtick typed as an apostrophe stays. */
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

/** A sum that may have been typed with no unit, as it is read: "15" is "15 gp". */
export function moneyInWords(typed: unknown): string {
  const sum = readMoney(typed as Price);
  return typeof sum === "number" ? formatMoney(sum) : `${typed}`;
}

/** A single value as a form shows it: a price of 0.5 is "5 sp". */
export function written({ control }: Schema, value: unknown): string {
  return control === "money" && typeof value === "number" ? formatMoney(copper(value)) : `${value ?? ""}`;
}

/** What a rule set's unit of downtime means, for a newcomer. */
export function unitExplained(units: string): string {
  return units === "periods"
    ? "A period is four hours of free time. A day in town has two, and a day on the road has one."
    : `Between two adventures, each character has time for a set number of ${units}.`;
}
