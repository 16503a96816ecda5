import { hexOf, type Shifted } from "../../engine/hex/hex.ts";
import { shiftedField } from "../../engine/hex/schema.ts";
import { metaOf } from "../../engine/input/schemas.ts";
import { namesOf } from "../../engine/words.ts";
import type { MapView, Marker } from "../../present/map/svg.ts";
import { type Destination, destinationsFrom } from "../../rules/shadowdark/overland/destinations.ts";
import { activeCharacters } from "../characters/groups.ts";
import type { StoredEntry } from "../log/entry.ts";
import type { Reader } from "../operation.ts";
import { visibleTo } from "../overview/visible.ts";
import { type CharacterState, characterKey, partyKey } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { isRevealed } from "./fog.ts";
import { placeOf } from "./whereabouts.ts";

/** More trails than this would bury the map. */
const MAX_TRAILS = 8;
/** Places further down the list than this have to be typed. */
const MAX_PLACES = 1_000;

/** The house rule that says which columns are lower. */
function lowerIn({ ruleset, house }: Store): Shifted | undefined {
  const [id] = Object.entries(ruleset.rulings).find(([, { schema }]) => metaOf(schema).control === "lower") ?? [];
  return id === undefined ? undefined : shiftedField.parse(house[id]);
}

/** The map that this reader may see, with nothing drawn over it. */
function bareMap({ store, seesSecrets }: Reader): MapView {
  return {
    map: visibleTo({ store, seesSecrets }).drawnMap() ?? undefined,
    lower: lowerIn(store),
    isPartial: !seesSecrets && !store.state.get("policy").showMap,
  };
}

/** The GM knows where a lost party really is, and players know where it last knew its way. */
export function hexSeenBy(reader: Reader, character: CharacterState): string | undefined {
  const visible = visibleTo(reader);
  return visible.journeyOf(character).trueHex ?? visible.placeOf(character).hex;
}

/** The named places that this reader knows, nearest to a character first. */
export function knownPlaces(reader: Reader, character: CharacterState): Destination[] {
  const [start, { map, lower, isPartial }] = [hexSeenBy(reader, character), bareMap(reader)];
  if (start === undefined || !map) return [];
  return destinationsFrom(hexOf(start), map, { lower, isPartial }).slice(0, MAX_PLACES);
}

function markerFor({ state }: Store, hex: string, group: readonly CharacterState[]): Marker {
  const [first] = group;
  const party = first?.party && group.every(({ party }) => party === first.party) && state.get(partyKey(first.party));
  if (party) return { hex, name: party.name };
  const sheets = group.map(({ sheet }) => sheet);
  return { hex, name: sheets.length > 2 ? `${first?.sheet.name} +${sheets.length - 1}` : namesOf(sheets) };
}

/** The journey that brought a character to where they are, unless it crossed a map that has been replaced. */
function lastJourneyOf(store: Store, character: CharacterState): StoredEntry | undefined {
  const activity = store.ruleset.activities.find(({ journey }) => journey);
  const entry = activity && store.entries.latestOf(character.id, activity.id);
  const { chart, at } = entry?.details ?? {};
  const endsHere = character.where.kind === "journey" || (at !== undefined && at === placeOf(store, character).hex);
  const start = chart?.map && chart.trail?.start;
  return endsHere && start && isRevealed(store, hexOf(start)) ? entry : undefined;
}

/** The map as this reader may see it, with each party and the trail that brought it there. */
export function mapViewFor(reader: Reader): MapView {
  const { store } = reader;
  const groups = new Map<string, { hex: string; members: [CharacterState, ...CharacterState[]] }>();
  for (const character of activeCharacters(reader)) {
    const hex = hexSeenBy(reader, character);
    if (hex === undefined) continue;
    const key = `${hex} ${character.party}`;
    const group = groups.get(key);
    if (group) group.members.push(character);
    else groups.set(key, { hex, members: [character] });
  }
  const journeys = [...groups.values()]
    .slice(0, MAX_TRAILS)
    .flatMap(({ members }) => lastJourneyOf(store, members[0]) ?? []);
  return {
    ...bareMap(reader),
    markers: [...groups.values()].map(({ hex, members }) => markerFor(store, hex, members)),
    trails: [...new Map(journeys.map((entry) => [entry.id, visibleTo(reader).trailOf(entry)])).values()],
  };
}

/** The map as this reader may see it now, with one leg of a journey and where it left the travellers. */
export function legViewFor(reader: Reader, entry: StoredEntry): MapView {
  const { store } = reader;
  const trail = visibleTo(reader).trailOf(entry);
  const hex = trail.path?.at(-1);
  const travellers = entry.characters.flatMap(({ id }) => store.state.get(characterKey(id)) ?? []);
  return { ...bareMap(reader), trail, markers: hex && travellers[0] ? [markerFor(store, hex, travellers)] : [] };
}
