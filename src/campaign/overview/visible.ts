// The one list of what a reader may see of a campaign's state. Whatever a member receives is made from it, and from
// the entries as log/entry-view.ts gives them.

import type { Trail } from "../../engine/hex/chart.ts";
import { hexOf } from "../../engine/hex/hex.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import type { NamedHex } from "../../engine/hex/places.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import { nameOf } from "../../engine/names.ts";
import type { Activity, Options } from "../../engine/run/activity.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { CharacterView, Place, Town } from "../contract/views.ts";
import type { StoredEntry } from "../log/entry.ts";
import type { Reader } from "../operation.ts";
import type { CharacterState, Note, ProjectState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { isRevealed, mapForPlayers, mapWithTowns, openDetailsOf } from "../travel/fog.ts";
import { hexOfTown, journeyOf, placeOf } from "../travel/whereabouts.ts";

/** Each part is a function, so that a request reads only the parts that it needs. */
export interface Visible {
  map(): HexMap | null;
  /** The map as it is drawn, with each town's name in its hex. */
  drawnMap(): HexMap | null;
  /** The trail of one leg of a journey. */
  trailOf(leg: StoredEntry): Trail;
  towns(): Town[];
  projects(): ProjectState[];
  notes(): Note[];
  houseRules(): HouseRules;
  rollDefaults(): Options;
  activities(): Activity[];
  placeOf(character: CharacterState): Place;
  journeyOf(character: CharacterState): Pick<CharacterView, "journey" | "trueHex">;
}

function everything(store: Store): Visible {
  const { state } = store;
  return {
    map: () => state.get("map"),
    drawnMap: () => mapWithTowns(store),
    trailOf: ({ details }) => details?.chart?.trail ?? {},
    towns: () => state.get("towns").map(({ name, level, hex, standing }) => ({ name, level, hex, standing })),
    projects: () => state.projects(),
    notes: () => state.all("note"),
    houseRules: () => state.get("houseRules"),
    rollDefaults: () => state.get("standing"),
    activities: () => activitiesOf(store.ruleset, store.house),
    placeOf: (character) => placeOf(store, character),
    journeyOf(character) {
      const journey = journeyOf(store, character);
      return { journey: journey?.resume, trueHex: journey?.trueHex };
    },
  };
}

/** Players know a town unless it lies under the fog, and always know the one that a character is in. */
export function isKnownTown(store: Store, town: Town): boolean {
  const hex = store.map && hexOfTown(store, town);
  if (hex === undefined || isRevealed(store, hexOf(hex))) return true;
  return store.state.characters().some((character) => placeOf(store, character).town === town.name);
}

/** Whether a house rule holds tables or custom activities, whose contents players may not read. */
function isSecretRule(schema: Schema): boolean {
  const { def } = unwrapped(schema)._zod;
  const { control } = metaOf(schema);
  if (control === "table" || control === "activities") return true;
  return def.type === "object" && Object.values(def.shape).some(isSecretRule);
}

/** While a journey's rolls are secret, players get only the hexes that the travellers know they have been in. */
function trailForPlayers(store: Store, leg: StoredEntry): Trail {
  const { chart: { trail = {} } = {}, known = [] } = openDetailsOf(store, leg);
  if (!leg.secret || leg.revealed) return trail;
  const path = known.filter((hex) => isRevealed(store, hexOf(hex)));
  return { start: path[0], goal: trail.goal, path };
}

function openToPlayers(store: Store): Visible {
  const { state, ruleset } = store;
  return {
    map: () => mapForPlayers(store),
    drawnMap: () => mapForPlayers(store),
    trailOf: (leg) => trailForPlayers(store, leg),
    towns: () =>
      state
        .get("towns")
        .filter((town) => isKnownTown(store, town))
        .map(({ name, level, hex }) => ({ name, level, hex })),
    projects: () => state.projects().filter(({ hidden }) => !hidden),
    notes: () => state.all("note").filter(({ shared }) => shared),
    houseRules: () =>
      Object.fromEntries(
        Object.entries(state.get("houseRules")).filter(([key]) => {
          const ruling = ruleset.rulings[key];
          return ruling && !isSecretRule(ruling.schema);
        }),
      ),
    rollDefaults: () => ({}),
    activities: () =>
      activitiesOf(ruleset, store.house).map((activity) =>
        activity.secret ? { ...activity, rules: activity.openRules ?? [], outcomes: ["secret"] } : activity,
      ),
    placeOf(character) {
      const { town, townLevel, hex } = placeOf(store, character);
      return { town, townLevel, hex };
    },
    journeyOf: () => ({}),
  };
}

export function visibleTo({ store, seesSecrets }: Pick<Reader, "store" | "seesSecrets">): Visible {
  return seesSecrets ? everything(store) : openToPlayers(store);
}

/** The hexes that have a name on the reader's map. */
export function placesIn(visible: Visible): NamedHex[] {
  const map = visible.map();
  return map ? new MapReader(map).places() : [];
}

function namesIn(visible: Visible): string[] {
  return [...placesIn(visible), ...visible.towns(), ...visible.projects().map(({ project }) => project)].map(nameOf);
}

/** " the black keep " for "The Black Keep", so that one such text contains another only as whole words. */
function spaced(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(" ")} `;
}

/**
 * Whether a text names a place or a project that players don't know of. Use it only on what the GM has caused: a player
 * could learn from the answer whether a guess was right.
 */
export function namesSecret(store: Store, text: string): boolean {
  const known = new Set(namesIn(openToPlayers(store)));
  const words = spaced(text);
  return namesIn(everything(store)).some(
    (name) => !known.has(name) && words.includes(spaced(name).replace(/^ the(?= \S)/, "")),
  );
}
