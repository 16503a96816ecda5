import * as z from "zod";
import type { Chart } from "../../engine/hex/chart.ts";
import type { Hex, Shifted } from "../../engine/hex/hex.ts";
import { hexOf, readHex } from "../../engine/hex/hex.ts";
import { MAX_MAP_SIDE } from "../../engine/hex/map.ts";
import { placeNameField } from "../../engine/hex/schema.ts";
import { listOf } from "../../engine/input/fields.ts";
import { metaOf } from "../../engine/input/schemas.ts";
import type { House, Ruleset } from "../../engine/run/ruleset.ts";
import { counted, listed } from "../../engine/words.ts";
import { markersOf } from "../../present/map/markers.ts";
import { save } from "../characters/find.ts";
import { describeGroup, findGroup, groupFields } from "../characters/groups.ts";
import { newLinkCode } from "../keys.ts";
import { entryField, findEntry, record } from "../log/ledger.ts";
import { tokenOf } from "../log/link.ts";
import { operation } from "../operation.ts";
import { charactersFor } from "../overview/view.ts";
import { BROKEN_LINK, conflict } from "../refusals.ts";
import { refOf } from "../state.ts";
import { mapForPlayers, setRevealed } from "./fog.ts";
import { placeField, settlePlace } from "./places.ts";
import { findMapHex, whereaboutsOf } from "./whereabouts.ts";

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
    for (const character of group) save(call, character);
    const summary = group[0]
      ? `Now ${whereaboutsOf(call.store, group[0]) || "in no particular place"}: ${describeGroup(group)}.`
      : "Nobody is in play to be moved.";
    return record(call, { kind: "place", title: "Moved", summary, characters: group.map(refOf) });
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
    if (!store.map) throw conflict("no-map", "This campaign has no map.");
    const path = trail === undefined ? [] : findEntry(store, trail).entry.details?.chart?.trail?.path;
    if (!path) throw conflict("no-trail", `Entry ${trail} is not a journey.`, "trail");
    const named = (list: readonly string[], field: string): Hex[] =>
      list.map((typed) => readHex(typed) ?? hexOf(findMapHex(store, typed, field)));
    const shown = setRevealed(store, named([...hexes, ...path], "hexes"), true);
    const hidden = setRevealed(store, named(hide, "hide"), false);
    if (shown + hidden === 0) throw conflict("no-change", "That changes nothing that players see of the map.");
    const deeds = [
      shown > 0 && `reveals ${counted(shown, "hex", "hexes")}`,
      hidden > 0 && `hides ${counted(hidden, "hex", "hexes")}`,
    ];
    return record(call, {
      kind: "settings",
      title: "Map",
      summary: `${call.member.name} ${listed(deeds.filter((deed) => deed !== false))}.`,
    });
  },
});

export const mapLink = operation({
  who: "member",
  route: "POST /map/link",
  summary: "Get a link that shows the players' map to anyone who has it",
  answer: "The `link`. It always shows the map as it is now.",
  input: z.strictObject({}),
  example: {},
  run({ store, origin }) {
    if (!mapForPlayers(store))
      throw conflict("no-map", store.map ? "The GM has revealed none of the map yet." : "This campaign has no map.");
    const code = store.meta.get("mapCode") ?? newLinkCode();
    store.meta.set("mapCode", code);
    return { link: `${origin}/m/${tokenOf(store.id, code, 0)}` };
  },
});

export interface LinkedMap {
  readonly campaign: string;
  readonly chart: Chart;
  readonly markers: { hex: string; name: string }[];
}

export const linkedMap = operation({
  who: "anyone",
  summary: "Read the players' map behind its link",
  input: z.strictObject({ code: z.string() }),
  reads: true,
  run(call, { code }): LinkedMap {
    const { store } = call;
    const map = code === store.meta.get("mapCode") && mapForPlayers(store);
    if (!map) throw BROKEN_LINK;
    const markers = markersOf(charactersFor({ ...call, seesSecrets: false }), store.state.parties());
    const lower = lowerIn(store.ruleset, store.house);
    return { campaign: store.state.get("policy").name, chart: { map, lower }, markers };
  },
});

function lowerIn({ rulings }: Ruleset, house: House): Shifted | undefined {
  const [id] = Object.entries(rulings).find(([, { schema }]) => metaOf(schema).control === "lower") ?? [];
  return id === undefined ? undefined : (house[id] as Shifted);
}
