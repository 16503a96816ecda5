import { publicExcerpt } from "../../engine/hex/compact.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import type { Details, Veiled } from "../../engine/run/activity.ts";
import { namesOf } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import { sayHiddenGoal } from "../actions/wording.ts";
import type { Entry } from "../contract.ts";
import type { Reader } from "../operation.ts";
import { type EntryWithCode, orderOf } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";
import { isRevealed, openDetailsOf } from "../travel/fog.ts";
import type { StoredEntry } from "./entry.ts";
import { tokenOf } from "./link.ts";

/** `result` is a part that players get unless the entry is a secret that has not been revealed. */
type Audience = "everyone" | "result" | "gm" | "nobody";

/** Who gets each field of an entry. A new field does not compile until it is listed here. */
const AUDIENCE: Readonly<Record<keyof StoredEntry, Audience>> = {
  id: "everyone",
  order: "everyone",
  kind: "everyone",
  status: "everyone",
  at: "everyone",
  day: "everyone",
  by: "everyone",
  characters: "everyone",
  title: "everyone",
  changes: "everyone",
  ruleset: "everyone",
  activity: "everyone",
  options: "everyone",
  time: "everyone",
  repeats: "everyone",
  secret: "everyone",
  revealed: "everyone",
  findings: "everyone",
  waiting: "everyone",
  requested: "everyone",
  amended: "everyone",
  proposal: "everyone",
  settled: "everyone",
  about: "everyone",
  earlierLegs: "everyone",
  undoable: "everyone",
  summary: "result",
  outcome: "result",
  story: "result",
  details: "result",
  rolls: "result",
  dice: "result",
  seed: "result",
  note: "result",
  gmOptions: "gm",
  reminders: "gm",
  veiled: "nobody",
  withheld: "nobody",
  request: "nobody",
  lapsed: "nobody",
};

function fieldsFor(entry: StoredEntry, ...audiences: Audience[]): StoredEntry {
  const fields = Object.entries(entry).filter(([key]) => audiences.includes(AUDIENCE[key as keyof StoredEntry]));
  return Object.fromEntries(fields) as StoredEntry;
}

function plainVeil({ title, characters, by }: StoredEntry): Veiled {
  const who = namesOf(characters) || by.name;
  return { outcome: "secret", summary: `${who}: ${title}. Only the GM knows the result.` };
}

/** The address of a journey's picture. It changes when the journey is revealed, so that no cache keeps the old picture. */
function pictureOf(store: Store, { details, status, secret, revealed }: StoredEntry, link: string): string | undefined {
  const isOnMap = details?.chart?.map && store.map;
  // Without a map, players can be shown nothing of a secret journey.
  if (status !== "done" || !details?.chart || (secret && !revealed && !isOnMap)) return undefined;
  return `${link}/map.png${revealed ? "?revealed" : ""}`;
}

/** Even a revealed entry keeps back where its journey stands, the GM's notes, and the hexes that are not revealed. */
function detailsForPlayers(store: Store, all: Details): Details {
  const { resume: _resume, notes: _notes, lastHex: _lastHex, ...details } = all;
  if (!details.chart || store.state.get("policy").showMap) return details;
  const { lower, trail, map } = details.chart;
  if (!map || !store.map) return { ...details, chart: { lower, trail } };
  const reader = new MapReader(map);
  const seen = reader.hexes().filter((hex) => isRevealed(store, hex));
  const { hasWater: _, ...known } = publicExcerpt(reader, seen);
  return { ...details, chart: { lower, trail, map: known } };
}

function forPlayers(store: Store, entry: StoredEntry): StoredEntry {
  if (!entry.secret || entry.revealed) {
    const open = fieldsFor(entry, "everyone", "result");
    return open.details ? { ...open, details: detailsForPlayers(store, openDetailsOf(store, open)) } : open;
  }
  const { outcome, summary, story, details = {} } = entry.veiled ?? plainVeil(entry);
  const rolls = entry.rolls.filter((roll) => !roll.secret);
  // Whether any secret die was rolled can itself be a secret, as in a hex that is safe.
  const dice = rolls.length > 0 ? entry.dice : undefined;
  return { ...fieldsFor(entry, "everyone"), outcome, summary, story, details, rolls, dice };
}

/** The one place that decides what of an entry a reader gets. */
export function entryFor({ store, origin, seesSecrets }: Reader, { code, ...entry }: EntryWithCode): Entry {
  const shown = seesSecrets ? fieldsFor(entry, "everyone", "result", "gm") : forPlayers(store, entry);
  const isWithheld = entry.withheld !== undefined && entry.status === "done" && !entry.revealed;
  const { calendar } = store.state.get("policy");
  const link = `${origin}/e/${tokenOf(store.id, code, entry.id)}`;
  const remarks = [
    isWithheld && "The outcome takes effect when the GM reveals it.",
    seesSecrets && entry.status === "pending" && sayHiddenGoal(store, entry),
  ];
  return {
    ...shown,
    summary: [shown.summary, ...remarks].filter(Boolean).join(" "),
    lapsed: entry.lapsed && true,
    order: orderOf(entry),
    date: calendar ? dateOf(entry.day, calendar) : undefined,
    link,
    picture: pictureOf(store, entry, link),
  };
}
