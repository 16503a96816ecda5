import { publicExcerpt } from "../../engine/hex/compact.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import type { Details, Veiled } from "../../engine/run/activity.ts";
import { namesOf } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import type { Entry } from "../contract.ts";
import type { Reader } from "../operation.ts";
import type { EntryRecord } from "../storage/entries.ts";
import { orderOf } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";
import { isRevealed } from "../travel/fog.ts";
import { tokenOf } from "./link.ts";

function plainVeil({ title, characters, by }: Entry): Veiled {
  const who = namesOf(characters) || by.name;
  return { outcome: "secret", summary: `${who}: ${title}. Only the GM knows the result.` };
}

/** The one place that decides what of an entry a reader gets. */
export function entryFor({ store, origin, seesSecrets }: Reader, { entry, code }: EntryRecord): Entry {
  const { veiled, request: _, lapsed: _lapsed, ...rest } = entry;
  const { calendar } = store.state.get("policy");
  const link = `${origin}/e/${tokenOf(store.id, code, entry.id)}`;
  const shown: Entry = {
    ...rest,
    order: orderOf(entry),
    date: calendar ? dateOf(entry.day, calendar) : undefined,
    link,
  };
  if (seesSecrets) return shown;

  shown.gmOptions = undefined;
  if (entry.secret && !entry.revealed) {
    const { outcome, summary, story, details = {} } = veiled ?? plainVeil(shown);
    const rolls = entry.rolls.filter((roll) => !roll.secret);
    Object.assign(shown, { outcome, summary, story, details, rolls, seed: undefined, note: undefined });
  }
  if (shown.details) shown.details = detailsForPlayers(store, shown.details);
  return shown;
}

/** Even a revealed entry keeps back where its journey stands, the GM's notes, and the hexes that are not revealed. */
function detailsForPlayers(store: Store, { resume: _resume, notes: _notes, ...details }: Details): Details {
  if (!details.chart || store.state.get("policy").showMap) return details;
  const { lower, trail, map } = details.chart;
  if (!map || !store.map) return { ...details, chart: { lower, trail } };
  const reader = new MapReader(map);
  const seen = reader.hexes().filter((hex) => isRevealed(store, hex));
  const { hasWater: _, ...known } = publicExcerpt(reader, seen);
  return { ...details, chart: { lower, trail, map: known } };
}
