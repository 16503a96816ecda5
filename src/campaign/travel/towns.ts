import { dequal } from "dequal";
import type * as z from "zod";
import { placeNameField } from "../../engine/hex/schema.ts";
import { listOf, name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { didYouMean, findNamed, namedTwice, nameKey, sameName, unusedName, withEntryAt } from "../../engine/names.ts";
import { merged, withoutUndefined } from "../../engine/records.ts";
import { malformed, orThrow, pastLimit } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Town } from "../contract/views.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call } from "../operation.ts";
import { isKnownTown } from "../overview/visible.ts";
import { notFound } from "../refusals.ts";
import { type TownState, town, type Whereabouts } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { readRollDefaults } from "./roll-defaults.ts";
import { findMapHex, hexOfTown } from "./whereabouts.ts";

export const townsField = listOf(
  town.extend({
    hex: placeNameField.nullable().optional().meta({ title: "Hex" }),
    was: name.optional().meta({ title: "Former name" }),
  }),
  CAMPAIGN_LIMITS.towns,
);

type TypedTown = z.output<typeof townsField>[number];

function checkTowns({ ruleset }: Store, towns: readonly Town[], field: string): void {
  if (towns.length > CAMPAIGN_LIMITS.towns)
    throw pastLimit(`A campaign has at most ${CAMPAIGN_LIMITS.towns} towns.`, "towns");
  const twice = namedTwice(towns);
  if (twice) throw malformed("invalid-value", `The town ${quoted(twice.name)} is listed twice.`, "towns");
  const crowded = towns.find(
    ({ hex }, index) => hex !== undefined && towns.findIndex((other) => other.hex === hex) < index,
  );
  if (crowded) throw malformed("invalid-value", `Two towns can't both be in hex ${crowded.hex}.`, "towns");
  if (!ruleset.townLevel) return;
  for (const { name: called, level } of towns) {
    if (level === undefined)
      throw malformed("missing-field", `Give the level of ${quoted(called)}, a new town.`, field);
    orThrow(read(ruleset.townLevel, level, field));
  }
}

/** An id is made from the town's first name, so that trying a request out twice gives the same one. */
function newTownId(name: string, towns: readonly TownState[]): string {
  return nameKey(
    unusedName(
      towns.map(({ id }) => id),
      name,
    ),
  );
}

/** A town as it is stored, without the fields that hold nothing. */
function storedTown(id: string, { name, level, hex, standing = {} }: Town): TownState {
  return { id, name, ...withoutUndefined({ level, hex }), ...(Object.keys(standing).length > 0 && { standing }) };
}

/** Adds a town to the campaign's list, or changes what is given of one that is there. */
export function stageTown(store: Store, given: Town, levelField = "place.townLevel"): TownState {
  const towns = store.state.get("towns");
  const known = findNamed(towns, given.name);
  if (!known && given.level === undefined && store.ruleset.townLevel) {
    throw malformed(
      "missing-field",
      `Give the level of ${quoted(given.name)}, a new town.${didYouMean(given.name, towns)}`,
      levelField,
    );
  }
  const staged = storedTown(known?.id ?? newTownId(given.name, towns), {
    name: known?.name ?? given.name,
    level: given.level ?? known?.level,
    hex: given.hex ?? known?.hex,
    standing: merged(known?.standing ?? {}, given.standing ?? {}),
  });
  const list = withEntryAt(towns, known ? towns.indexOf(known) : -1, staged);
  checkTowns(store, list, levelField);
  if (!dequal(staged, known)) store.state.set("towns", list);
  return staged;
}

/** Updates the characters who are in a town or whose sheets name it. It is renamed `to` or, without that, removed. */
function updateResidents(call: Call, from: TownState, to: string | undefined): void {
  const { store } = call;
  const hex = hexOfTown(store, from);
  const withoutTown: Whereabouts = hex === undefined ? { kind: "unset" } : { kind: "hex", hex };
  for (const character of store.state.characters()) {
    const isLeft = to === undefined && character.where.kind === "town" && character.where.town === from.id;
    const sheet = (to !== undefined && store.ruleset.renameTown?.(character.sheet, from.name, to)) || character.sheet;
    if (isLeft) stageCharacter(call, { ...character, where: withoutTown });
    else if (!dequal(sheet, character.sheet)) stageCharacter(call, { ...character, sheet });
  }
}

/** The town that an entry of a new list stands for, if it is not a new one. */
function formerTown(
  before: readonly TownState[],
  typed: readonly TypedTown[],
  { name, was }: TypedTown,
  index: number,
): TownState | undefined {
  if (was !== undefined && !findNamed(before, was) && !findNamed(before, name))
    throw notFound("town", `There is no town ${quoted(was)}.${didYouMean(was, before)}`, `towns.${index}.was`);
  // In a list of the same length, a new name in the place of a town that is gone counts as renaming that town.
  const inSamePlace = typed.length === before.length ? before[index] : undefined;
  const isGone = inSamePlace && !typed.some((other) => sameName(inSamePlace, other.was ?? other.name));
  return findNamed(before, was ?? name) ?? (isGone ? inSamePlace : undefined);
}

/** A town of a new list. It keeps the hex and the roll defaults of the `old` one, unless others are given. */
function changedTown(
  store: Store,
  { name, level, hex, standing }: TypedTown,
  old: TownState | undefined,
  field: string,
): Town {
  // A town that is renamed no longer has the name of its place on the map, so it is given that place's hex.
  const keptHex = old && (old.name === name ? old.hex : hexOfTown(store, old));
  return {
    name,
    level,
    hex: hex === undefined ? keptHex : hex === null ? undefined : findMapHex(store, hex, `${field}.hex`),
    standing: standing ? merged({}, readRollDefaults(store, standing, `${field}.standing`)) : old?.standing,
  };
}

/** Replaces the list of towns. Returns a sentence for each that was renamed or removed, if players knew of it. */
export function replaceTowns(call: Call, typed: readonly TypedTown[]): string[] {
  const { store } = call;
  const before = store.state.get("towns");
  const towns: TownState[] = [];
  const pairs = typed.map((given, index) => {
    const old = formerTown(before, typed, given, index);
    const id =
      old && !towns.some((other) => other.id === old.id) ? old.id : newTownId(given.name, [...before, ...towns]);
    const now = storedTown(id, changedTown(store, given, old, `towns.${index}`));
    towns.push(now);
    return { old, now };
  });
  checkTowns(store, towns, "towns");

  const sentences = before.flatMap((old) => {
    const now = pairs.find((pair) => pair.old === old)?.now;
    if (now?.name === old.name) return [];
    const isKnown = isKnownTown(store, old);
    updateResidents(call, old, now?.name);
    if (!isKnown) return [];
    return now ? `${old.name} is now called ${now.name}.` : `${old.name} is no longer a town.`;
  });
  store.state.set("towns", towns);
  return sentences;
}
