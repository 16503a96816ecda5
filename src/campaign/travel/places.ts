import * as z from "zod";
import { placeNameField } from "../../engine/hex/schema.ts";
import { name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { beginningWith, closeMatch, findNamed, hasNamed, nameOf } from "../../engine/names.ts";
import { merged } from "../../engine/records.ts";
import { malformed, orThrow, Refusal } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { notFound } from "../refusals.ts";
import { townLevel, type Whereabouts } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { readRollDefaults } from "./roll-defaults.ts";
import { stageTown } from "./towns.ts";
import { findMapHex, lookUpHex } from "./whereabouts.ts";

export const placeField = z
  .looseObject({
    town: name.optional().meta({ title: "Town", control: "town" }),
    townLevel: townLevel
      .optional()
      .meta({ title: "Town level", description: "For a new town.", control: "town-level" }),
    hex: placeNameField.optional().meta({ title: "Hex", description: "Like 0305, or a place on the map." }),
    at: name
      .optional()
      .meta({ title: "Place", description: "A town, a place on the map or a hex, whichever has that name." }),
  })
  .meta({
    description: "With no town or hex it is no particular place. Other keys are roll defaults there, such as terrain.",
  });

export type TypedPlace = z.output<typeof placeField>;

/** The schema lets any key through, so a known key with another spelling, such as "Town", is corrected here. */
function readPlace(typed: TypedPlace): TypedPlace {
  const given = Object.entries(typed).map(([key, value]) => [
    findNamed(Object.keys(placeField.shape), key) ?? key,
    value,
  ]);
  return orThrow(read(placeField, Object.fromEntries(given), "place"));
}

/** Says whether a name means a town or a hex. A name that resembles no known place means a new town. */
function townOrHex(store: Store, at: string): { town?: string; hex?: string } {
  const towns = store.state.get("towns");
  if (hasNamed(["the road", "road"], at)) return {};
  if (hasNamed(towns, at)) return { town: at };
  const hex = lookUpHex(store, at, "at");
  if (!(hex instanceof Refusal) || hex.code !== "unknown-place") return { hex: at };
  const [town, another] = beginningWith(at, towns);
  if (town && !another) return { town: town.name };
  const similar = another ? town?.name : closeMatch(at, [...towns, ...(store.map?.places() ?? [])].map(nameOf));
  if (similar)
    throw notFound(
      "place",
      `There is no place ${quoted(at)}. Did you mean "${similar}"? For a new town, give it as town.`,
      "place.at",
    );
  return { town: at };
}

/** Checks a place, and stages what it says about its town or hex. Returns what a character who is there stores. */
export function settlePlace(store: Store, typed: TypedPlace): Whereabouts {
  const { at, town: givenTown, townLevel: level, hex: givenHex, ...rest } = readPlace(typed);
  if (at !== undefined && (givenTown ?? givenHex) !== undefined)
    throw malformed("invalid-value", "Give the place as at, or as a town or a hex, but not both.", "place.at");
  const { town = givenTown, hex: typedHex = givenHex } = at === undefined ? {} : townOrHex(store, at);
  const hex = typedHex === undefined ? undefined : findMapHex(store, typedHex, "place.hex");
  const standing = readRollDefaults(store, rest, "place");
  if (town !== undefined) return { kind: "town", town: stageTown(store, { name: town, level, hex, standing }).id };
  if (level !== undefined) throw malformed("missing-field", "Name the town that has this level.", "place.town");
  const carried = merged({}, standing);
  if (hex === undefined) return { kind: "unset", ...(Object.keys(carried).length > 0 && { standing: carried }) };

  const hexValues = store.state.get("hexValues") ?? {};
  if (Object.keys(standing).length > 0)
    store.state.set("hexValues", { ...hexValues, [hex]: merged(hexValues[hex] ?? {}, standing) });
  return { kind: "hex", hex };
}
