import { dequal } from "dequal";
import type * as z from "zod";
import { placeNameField } from "../../engine/hex/schema.ts";
import { listOf, name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { didYouMean, findNamed, namedTwice, nameKey, sameName, unusedName, withEntryAt } from "../../engine/names.ts";
import { malformed, orThrow, pastLimit } from "../../engine/refusal.ts";
import type { Options } from "../../engine/run/activity.ts";
import { quoted } from "../../engine/words.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Town } from "../contract/views.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call } from "../operation.ts";
import { isKnownTown } from "../overview/visible.ts";
import { unknown } from "../refusals.ts";
import { type TownState, town, type Whereabouts } from "../state.ts";
import { merged } from "../storage/patch.ts";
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

function checkTowns({ ruleset }: Store, towns: readonly Town[], field: string): void {
  if (towns.length > CAMPAIGN_LIMITS.towns)
    throw pastLimit(`A campaign has at most ${CAMPAIGN_LIMITS.towns} towns.`, "towns");
  const twice = namedTwice(towns);
  if (twice) throw malformed("invalid-value", `The town ${quoted(twice.name)} is listed twice.`, "towns");
  const crowded = towns.find(
    ({ hex }, index) => hex !== undefined && towns.findIndex((other) => other.hex === hex) < index,
  );
  if (crowded) throw malformed("invalid-value", `Two towns can't both be in hex ${crowded.hex}.`, "towns");
  for (const { name: called, level } of ruleset.townLevel ? towns : []) {
    if (level === undefined)
      throw malformed("missing-field", `Give the level of ${quoted(called)}, a new town.`, field);
    orThrow(read(ruleset.townLevel as z.ZodType, level, field));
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

function withRollDefaults(plain: TownState, standing: Options): TownState {
  return Object.keys(standing).length > 0 ? { ...plain, standing } : plain;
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
  const plain = merged(
    { ...known, standing: null },
    {
      id: known?.id ?? newTownId(given.name, towns),
      name: known?.name ?? given.name,
      level: given.level ?? known?.level,
      hex: given.hex ?? known?.hex,
    },
  );
  const staged = withRollDefaults(plain as TownState, merged(known?.standing ?? {}, given.standing ?? {}));
  const list = withEntryAt(towns, known ? towns.indexOf(known) : -1, staged);
  checkTowns(store, list, levelField);
  if (!dequal(staged, known)) store.state.set("towns", list);
  return staged;
}

/** Stages what becomes of those who are in a town, or whose sheets name it. Without `to`, the town is gone. */
function followTown(call: Call, from: TownState, to: string | undefined): void {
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

/** Replaces the list of towns. Returns a sentence for each that was renamed or removed, if players knew of it. */
export function replaceTowns(call: Call, typed: z.output<typeof townsField>): string[] {
  const { store } = call;
  const before = store.state.get("towns");
  const missing = before.filter((old) => !typed.some(({ name: called, was = called }) => sameName(old, was)));
  const taken: TownState[] = [];
  const pairs = typed.map(({ was, hex, standing, ...given }, index) => {
    // A new name in the place of one that is gone, in a list of the same length, is taken as a renaming.
    const replaced =
      typed.length === before.length && missing.includes(before[index] as TownState) ? before[index] : undefined;
    if (was !== undefined && !findNamed(before, was) && !findNamed(before, given.name))
      throw unknown("town", `There is no town ${quoted(was)}.${didYouMean(was, before)}`, `towns.${index}.was`);
    const old = findNamed(before, was ?? given.name) ?? replaced;
    const keptHex = old && (old.name === given.name ? old.hex : hexOfTown(store, old));
    const newHex =
      hex === undefined ? keptHex : hex === null ? undefined : findMapHex(store, hex, `towns.${index}.hex`);
    const values = standing ? merged({}, readRollDefaults(store, standing, `towns.${index}.standing`)) : old?.standing;
    const id =
      old && !taken.some((other) => other.id === old.id) ? old.id : newTownId(given.name, [...before, ...taken]);
    taken.push({ ...given, id });
    return { old, now: withRollDefaults({ id, ...given, ...(newHex !== undefined && { hex: newHex }) }, values ?? {}) };
  });
  const towns = pairs.map(({ now }) => now);
  checkTowns(store, towns, "towns");

  const sentences = before.flatMap((old) => {
    const now = pairs.find((pair) => pair.old === old)?.now;
    if (now?.name === old.name) return [];
    const isKnown = isKnownTown(store, old);
    followTown(call, old, now?.name);
    if (!isKnown) return [];
    return now ? `${old.name} is now called ${now.name}.` : `${old.name} is no longer a town.`;
  });
  store.state.set("towns", towns);
  return sentences;
}
