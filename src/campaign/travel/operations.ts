import * as z from "zod";
import { type Hex, hexOf } from "../../engine/hex/hex.ts";
import { MAX_MAP_SIDE } from "../../engine/hex/map.ts";
import { placeNameField } from "../../engine/hex/schema.ts";
import { listOf } from "../../engine/input/fields.ts";
import { counted, listed } from "../../engine/words.ts";
import type { MapView } from "../../present/map/svg.ts";
import { describeGroup, findGroup, groupFields } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import { entryField, findEntry } from "../log/find.ts";
import { writeEntry } from "../log/write.ts";
import { operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { refOf } from "../state.ts";
import { NO_MAP, setRevealed } from "./fog.ts";
import { mapViewFor } from "./map-view.ts";
import { placeField, settlePlace } from "./places.ts";
import { findMapHex, occupiedHexes, revealArrivals, whereaboutsOf } from "./whereabouts.ts";

export const move = operation({
  who: "gm",
  route: "POST /place",
  summary: "Put characters somewhere, ending any journey and leaving their allowance as it is",
  answer: "Its entry.",
  input: z.strictObject({ place: placeField.meta({ title: "Where" }), ...groupFields }),
  example: { place: { hex: "0305" } },
  run(call, input) {
    const where = settlePlace(call.store, input.place);
    const group = findGroup(call, input).map((character) => ({ ...character, where }));
    for (const character of group) stageCharacter(call, character);
    // The summary can name the hex only once it is revealed.
    revealArrivals(call.store);
    const summary = group[0]
      ? `Now ${whereaboutsOf(call.store, group[0]) || "in no particular place"}: ${describeGroup(group)}.`
      : "Nobody is in play to be moved.";
    return writeEntry(call, { kind: "place", title: "Moved", summary, characters: group.map(refOf) });
  },
});

export const revealHexes = operation({
  who: "gm",
  route: "POST /map/reveal",
  summary: "Show hexes of the map to players, or hide them again",
  answer: "Its entry.",
  input: z.strictObject({
    hexes: listOf(placeNameField, MAX_MAP_SIDE ** 2)
      .default([])
      .meta({ title: "Hexes to reveal" }),
    hide: listOf(placeNameField, MAX_MAP_SIDE ** 2)
      .default([])
      .meta({ title: "Hexes to hide" }),
    trail: entryField
      .optional()
      .meta({ title: "Trail", description: "A journey's entry. Every hex that it entered is revealed." }),
  }),
  example: { hexes: ["0305", "0306"] },
  run(call, { hexes, hide, trail }) {
    const { store } = call;
    if (!store.map) throw NO_MAP;
    const path = trail === undefined ? [] : findEntry(store, trail).details?.chart?.trail?.path;
    if (!path) throw conflict("no-trail", `Entry ${trail} is not a journey.`, "trail");
    const named = (list: readonly string[], field: string): Hex[] =>
      list.map((typed) => hexOf(findMapHex(store, typed, field)));
    const shown = setRevealed(store, named([...hexes, ...path], "hexes"), true);
    const occupied = hide.length > 0 ? occupiedHexes(store, store.state.characters()) : [];
    const hideable = named(hide, "hide").filter((hex) => !occupied.includes(hex));
    const hidden = setRevealed(store, hideable, false);
    const reason = hideable.length < hide.length ? " Players always see a hex in which a character stands." : "";
    if (shown + hidden === 0) {
      throw conflict("no-change", `That changes nothing that players see of the map.${reason}`);
    }
    const deeds = [
      shown > 0 && `reveals ${counted(shown, "hex", "hexes")}`,
      hidden > 0 && `hides ${counted(hidden, "hex", "hexes")}`,
    ];
    return writeEntry(call, {
      kind: "settings",
      title: "Map",
      summary: `${call.member.name} ${listed(deeds.filter((deed) => deed !== false))}.${reason}`,
    });
  },
});

export const mapView = operation({
  who: "member",
  route: "GET /map",
  summary: "Read the map as you may see it, with the parties and their trails",
  answer: "The `map`, the parties' `markers`, and the `trails` that brought them there.",
  input: z.strictObject({
    as: z.enum(["players"]).optional().meta({ description: "`players` gives the GM what players see." }),
  }),
  reads: true,
  run: (call, { as }): MapView => mapViewFor(as ? { ...call, seesSecrets: false } : call),
});
