import * as z from "zod";
import { hexName, hexOf } from "../../engine/hex/hex.ts";
import { hexField } from "../../engine/hex/schema.ts";
import { name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { didYouMean, findNamed, hasNamed, indexOfNamed, sameName } from "../../engine/names.ts";
import { malformed, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import { quoted } from "../../engine/words.ts";
import { type OwnedOption, ownedOptions } from "../actions/owned-options.ts";
import type { Place } from "../contract.ts";
import { stop } from "../refusals.ts";
import { type CharacterState, townLevel, towns } from "../state.ts";
import type { Store } from "../storage/store.ts";

export const placeField = z
  .looseObject({ town: name.optional(), townLevel: townLevel.optional(), hex: hexField.optional() })
  .meta({ description: "Without a town it is the road. Other keys are standing values there, such as terrain." });

const OF_A_PLACE = Object.keys(placeField.shape);

/** A town's level is the one that it has now. */
export function placeOf({ state }: Store, { place }: CharacterState): Place {
  const town = place.town === undefined ? undefined : findNamed(state.get("towns"), place.town);
  return town ? { ...place, town: town.name, townLevel: town.level } : place;
}

function standingOptions({ ruleset, house }: Store): OwnedOption[] {
  return activitiesOf(ruleset, house)
    .filter((activity) => !activity.gm)
    .flatMap(ownedOptions)
    .filter(({ source }) => source === "standing");
}

/** Each must suit an option that the GM owns. null is let through, for whoever merges them. */
export function readStanding(store: Store, typed: Fields, root: string): Fields {
  const options = standingOptions(store).filter((option) => !hasNamed(OF_A_PLACE, option));
  const values = Object.entries(typed).map(([key, value]) => {
    const namesakes = options.filter((option) => sameName(option, key));
    const field = `${root}.${namesakes[0]?.name ?? key.slice(0, 60)}`;
    if (!namesakes[0] && value !== null) {
      const advice = didYouMean(key, root === "place" ? [...OF_A_PLACE, ...options] : options);
      stop(malformed("unknown-key", `${root} has no field ${quoted(key)}.${advice}`, field));
    }
    const readings = value === null ? [null] : namesakes.map(({ schema }) => read(schema, value, field));
    if (readings.every((reading) => reading instanceof Refusal)) orThrow(readings[0]);
    return [namesakes[0]?.name ?? key, value];
  });
  return Object.fromEntries(values);
}

/** Checks a place, and stages its town's level on the campaign's list. */
export function settlePlace(store: Store, typed: Place = {}): Place {
  const { town, townLevel: level, hex, ...rest } = orThrow(read(placeField, respelt(typed), "place"));
  const place: Place = readStanding(store, rest, "place");
  if (hex !== undefined) place.hex = hexName(hexOf(hex));
  if (town === undefined) {
    if (level !== undefined) stop(malformed("missing-field", "Name the town that has this level.", "place.town"));
    return place;
  }
  const list = store.state.get("towns");
  const at = indexOfNamed(list, town);
  const listed = list[at];
  const levels = store.ruleset.townLevel;
  if (level === undefined) {
    if (listed || !levels) return { town: listed?.name ?? town, townLevel: listed?.level, ...place };
    stop(
      malformed(
        "missing-field",
        `Give the level of ${quoted(town)}, a new town.${didYouMean(town, list)}`,
        "place.townLevel",
      ),
    );
  }
  if (levels) orThrow(read(levels, level, "place.townLevel"));
  const settled = { name: listed?.name ?? town, level };
  if (listed?.level !== level) {
    store.state.set("towns", orThrow(read(towns, listed ? list.with(at, settled) : [...list, settled], "towns")));
  }
  return { town: settled.name, townLevel: level, ...place };
}

/** A loose object takes "Town" for a key of its own, so the usual forgiveness has to be asked for. */
function respelt(typed: Fields): Fields {
  const given = Object.entries(typed).filter(([, value]) => value != null);
  return Object.fromEntries(given.map(([key, value]) => [findNamed(OF_A_PLACE, key) ?? key, value]));
}

export function describePlace({ town, townLevel: level, hex }: Place): string {
  if (town !== undefined) return `in ${town}${level === undefined ? "" : ` (level ${level})`}`;
  return hex === undefined ? "on the road" : `at hex ${hex}`;
}
