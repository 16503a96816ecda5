import type { ComponentChildren } from "preact";
import { capitalised, counted } from "../engine/words.ts";

/** "townLevel" and "trade-good" as "Town level" and "Trade good". Abbreviations such as "gp" stay. */
export function inWords(key: string): string {
  if (/^[gsc]p$/.test(key)) return key;
  return capitalised(key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll("-", " "));
}

/** Rule text, whose `names` are set apart. */
export function Prose({ text }: { text: string }): ComponentChildren {
  return text.split("`").map((part, at) => (at % 2 ? <i key={at}>{part}</i> : part));
}

/** "1 activity", "3 days". `units` is plural. */
export function inUnits(count: number, units: string): string {
  return counted(count, units.replace(/ies$/, "y").replace(/s$/, ""), units);
}

export function timeOf(at: string | number): string {
  return new Date(at).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}
