import { allNamed, beginningWith, didYouMean } from "../names.ts";
import type { Refusal } from "../refusal.ts";
import { refuse } from "../refusal.ts";
import { listed, quoted } from "../words.ts";
import type { Hex } from "./hex.ts";
import { hexName, readHex } from "./hex.ts";

export interface NamedHex {
  readonly name: string;
  readonly hex: Hex;
}

function withoutArticle(name: string): string {
  return name.replace(/^the\s+/i, "");
}

/** Finds the hex that a label, the start of one, or a hex's own name stands for. `option` is blamed in a refusal. */
export function findHex(typed: string, places: readonly NamedHex[], option: string): Hex | Refusal {
  const named = readHex(typed);
  if (named !== undefined) return named;

  const known = places.map(({ name, hex }) => ({ name: withoutArticle(name), hex }));
  const exact = allNamed(known, withoutArticle(typed));
  const [found, ...others] = exact.length > 0 ? exact : beginningWith(withoutArticle(typed), known);
  if (!found) {
    const advice = didYouMean(typed, places) || ' Name a hex by its column and row, like "0305".';
    return refuse("unknown-place", `No place on the map is called ${quoted(typed)}.${advice}`, option);
  }
  if (others.every(({ hex }) => hex === found.hex)) return found.hex;
  const choices = [found, ...others].slice(0, 8).map(({ name, hex }) => `${name} (${hexName(hex)})`);
  return refuse("ambiguous-place", `${quoted(typed)} could be ${listed(choices, "or")}. Give the hex.`, option);
}
