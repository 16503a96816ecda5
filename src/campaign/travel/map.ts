// Saving the GM's map, and changing one place on it.
import * as z from "zod";
import { compactMap, settingsOf, withHexChanged } from "../../engine/hex/compact.ts";
import { type Hex, hexOf } from "../../engine/hex/hex.ts";
import { type HexMap, MAX_HEX_NOTES, WORLD } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { placeNameField } from "../../engine/hex/schema.ts";
import { name } from "../../engine/input/fields.ts";
import { findNamed } from "../../engine/names.ts";
import { malformed, pastLimit } from "../../engine/refusal.ts";
import { counted } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { bytesOf } from "../log/entry-size.ts";
import { writeEntry } from "../log/write.ts";
import { operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { townLevel } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { isRevealed, NO_MAP, revealedHexes, setRevealed } from "./fog.ts";
import { stageTown } from "./towns.ts";
import { describeHexOpenly, findMapHex, hexOfTown, townAt } from "./whereabouts.ts";

function withinLimit(map: HexMap): HexMap {
  const fits = (some: HexMap): boolean => bytesOf(some) <= CAMPAIGN_LIMITS.map;
  if (fits(map)) return map;
  // A large map that was given hex by hex fits once it is written as a grid.
  const reader = new MapReader(map);
  const compact = compactMap(new Map(reader.hexes().map((hex) => [hex, reader.entryAt(hex)])), settingsOf(map));
  if (fits(compact)) return compact;
  throw pastLimit(`A campaign's map, with its notes, comes to at most ${CAMPAIGN_LIMITS.map / 1024} KB.`, "map");
}

/** A hex's land and name. On a map without lands, its terrain stands for its land. */
function identityOf(hex: Hex, reader: MapReader): string {
  const { land, terrain, label } = reader.entryAt(hex);
  return JSON.stringify([land ?? terrain, label]);
}

interface Saving {
  /** The `mapEntry` of the map that was edited. */
  readonly basedOn?: number;
  /** It is the same map with changes, so every revealed hex stays revealed. */
  readonly isEdit?: boolean;
}

/** Stages a map, and hides the revealed hexes that it has changed. Returns a sentence on those, if there are any. */
export function saveMap(store: Store, map: HexMap | null, { basedOn, isEdit }: Saving): string[] {
  if (basedOn !== undefined && basedOn !== store.state.lastEntryOf("map")) {
    throw conflict("map-changed", "The map has been saved from somewhere else since you began to edit it.", "map");
  }
  const before = store.map;
  store.state.set("map", map && withinLimit(map));
  const after = store.map;
  const staysRevealed = (hex: Hex): boolean =>
    before !== undefined &&
    after?.covers(hex) === true &&
    (isEdit === true || identityOf(hex, before) === identityOf(hex, after));
  const hidden = setRevealed(
    store,
    revealedHexes(store).filter((hex) => !staysRevealed(hex)),
    false,
  );
  return hidden > 0 && after ? [`${counted(hidden, "hex goes", "hexes go")} back under fog.`] : [];
}

function makeTown(store: Store, hex: string, level: number | undefined): void {
  const called = townAt(store, hex)?.name ?? store.map?.listed.get(hexOf(hex))?.label;
  if (called === undefined) throw malformed("missing-field", "A town needs a name.", "name");
  const namesake = findNamed(store.state.get("towns"), called);
  if (namesake && hexOfTown(store, namesake) !== hex)
    throw conflict("name-taken", `Another place is already called ${called}.`, "name");
  stageTown(store, { name: called, level, hex }, "townLevel");
}

export const describePlace = operation({
  who: "gm",
  route: "POST /map/places",
  summary: "Name a hex of the map, make it a town, or write its notes",
  answer: "Its entry, which tells players nothing of a hidden hex, and nothing of any notes.",
  input: z.strictObject({
    place: placeNameField.meta({ title: "Place", description: "A hex, or the name that it has now.", control: "hex" }),
    name: name.nullable().optional().meta({ title: "Name", description: "null removes it." }),
    town: z
      .boolean()
      .optional()
      .meta({ title: "Is it a town?", description: "A name alone makes no town, and only a town has shops." }),
    townLevel: townLevel.optional().meta({ title: "Town level", control: "town-level" }),
    notes: z
      .string()
      .trim()
      .max(MAX_HEX_NOTES)
      .nullable()
      .optional()
      .meta({ title: "Notes", description: "For the GM only. They replace the old ones, and null removes those." }),
  }),
  example: { place: "0305", name: "Black Keep", notes: "The gate is barred." },
  run(call, { place, name: label, town, townLevel: level, notes }) {
    const { store, member } = call;
    if (!store.map) throw NO_MAP;
    if (label === undefined && notes === undefined && !town)
      throw malformed("missing-field", "Give a name or notes.", "name");
    if (level !== undefined && !town) throw malformed("invalid-value", "Only a town has a level.", "townLevel");
    const at = findMapHex(store, place, "place");
    const hex = hexOf(at);
    if (!WORLD.has(hex) || !store.map.covers(hex))
      throw malformed("off-the-map", "That hex is not on the map.", "place");
    if ((label !== undefined || town !== undefined) && townAt(store, at))
      throw conflict("is-town", "That hex has a town already. To rename or remove it, go to the settings.", "name");

    const wasCalled = describeHexOpenly(store, at);
    const change = {
      ...(label !== undefined && { label: label ?? undefined }),
      ...(notes !== undefined && { notes: notes || undefined }),
    };
    if (Object.keys(change).length > 0) saveMap(store, withHexChanged(store.map.map, hex, change), { isEdit: true });
    if (town) makeTown(store, at, level);
    const deeds = [label && `gives ${wasCalled} the name ${label}`, town && `makes ${label ? "it" : wasCalled} a town`];
    const told = isRevealed(store, hex) && deeds.filter(Boolean).join(" and ");
    const summary = `${member.name} ${told || "changes a place on the map"}.`;
    return writeEntry(call, { kind: "settings", title: "Map", summary });
  },
});
