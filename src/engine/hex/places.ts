import { allNamed, beginningWith, didYouMean } from "../names.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { listed, quoted, withoutArticle } from "../words.ts";
import { type Hex, hexName, readHex } from "./hex.ts";

export interface NamedHex {
  readonly name: string;
  readonly hex: Hex;
}

/** The places that a name can mean. An exact name beats one that differs by "the", which beats the start of one. */
function placesCalled(typed: string, places: readonly NamedHex[]): NamedHex[] {
  const exact = allNamed(places, typed);
  if (exact.length > 0) return exact;
  const bare = places.map((place) => ({ name: withoutArticle(place.name), place }));
  const near = allNamed(bare, withoutArticle(typed));
  return (near.length > 0 ? near : beginningWith(withoutArticle(typed), bare)).map(({ place }) => place);
}

/** Finds the hex that a label, the start of one, or a hex's own name stands for. `option` is blamed in a refusal. */
export function findHex(typed: string, places: readonly NamedHex[], option: string): Hex | Refusal {
  const named = readHex(typed);
  if (named !== undefined) return named;

  const [found, ...others] = placesCalled(typed, places);
  if (!found) {
    const advice = didYouMean(typed, places) || ' Name a hex by its column and row, like "0305".';
    return refuse("unknown-place", `No place on the map is called ${quoted(typed)}.${advice}`, option);
  }
  if (others.every(({ hex }) => hex === found.hex)) return found.hex;
  const choices = [found, ...others].slice(0, 8).map(({ name, hex }) => `${name} (${hexName(hex)})`);
  return refuse("ambiguous-place", `${quoted(typed)} could be ${listed(choices, "or")}. Give the hex.`, option);
}
