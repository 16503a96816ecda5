// "Since you were here": what others have done to a member's characters and requests since the member last looked.
import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import { characterOn } from "../characters/find.ts";
import type { Entry } from "../contract.ts";
import { type Call, operation } from "../operation.ts";
import { type CharacterState, isActive, PURSE } from "../state.ts";
import { type EntryWithCode, orderOf } from "../storage/entries.ts";
import { entryFor } from "./entry-view.ts";

const MOST_TOLD = 20;
/** How many of a member's characters are followed, and how many entries of each are read. */
const MOST_FOLLOWED = 12;
const MOST_READ = 200;

export interface NewsItem extends Pick<Entry, "kind" | "status" | "lapsed" | "title" | "summary" | "day" | "date"> {
  entry: number;
  /** The GM's note on a session, or the reason why a request was declined or lapsed. */
  note?: string;
  /** Without the lines about other members' characters. */
  changes: Change[];
}

export interface NewsAnswer {
  /** Oldest first. */
  items: NewsItem[];
  /** Earlier ones were left out. */
  more: boolean;
  /** Send it to `POST /news/seen`. */
  upTo: number;
}

/** The `order` of the last entry that a member has seen, and when they saw it. */
type Marker = { seen: number; seenAt: string };

function markerOf({ store, member }: Call): Marker {
  const query = "SELECT seen, seen_at AS seenAt FROM members WHERE id = ?";
  return store.db.first<Marker>(query, member.id) ?? { seen: 0, seenAt: "" };
}

function happenedAt(entry: EntryWithCode): string {
  return entry.settled?.at ?? entry.at;
}

/** The entries after the marker that concern one character or stash, and that the member did not bring about. */
function doneByOthers({ store, member }: Call, holder: string, { seen }: Marker): EntryWithCode[] {
  const found: EntryWithCode[] = [];
  let read = 0;
  for (const stored of store.entries.latestFirst({ character: holder })) {
    const { status, kind, about, by, settled } = stored;
    if (orderOf(stored) <= seen || read++ === MOST_READ || found.length > MOST_TOLD) break;
    const undone = kind === "undo" && about !== undefined ? store.entries.get(about) : undefined;
    // What was done and undone while the member was away is no news.
    const cancelsOut = undone !== undefined && orderOf(undone) > seen && undone.by.id !== member.id;
    // The GM's secret notes and hidden projects are no news either.
    const isHidden = stored.secret && (kind === "note" || kind === "project");
    if (status === "done" && !isHidden && (settled?.by ?? by).id !== member.id && !cancelsOut) found.push(stored);
  }
  return found;
}

/**
 * Notes on the whole campaign, and the sessions and downtime of the member's parties, even those that they missed.
 * Only the end of the log is searched for these.
 */
function sharedNews({ store, member }: Call, own: readonly CharacterState[], { seen }: Marker): EntryWithCode[] {
  const query = `SELECT id FROM entries
    WHERE position > ? AND status = 'done' AND member <> ? AND body ->> 'secret' IS NULL
      AND body ->> 'kind' IN ('note', 'session', 'downtime')`;
  const after = Math.max(seen, store.entries.nextOrder() - MOST_READ);
  const parties = [...new Set(own.filter(isActive).map(({ party }) => party ?? null))];
  const fellows = new Set(parties.flatMap((party) => store.state.cards({ party }, LIMITS.party)).map(({ id }) => id));
  return store.db
    .all<{ id: number }>(query, after, member.id)
    .flatMap(({ id }) => store.entries.get(id) ?? [])
    .filter(({ kind, characters }) =>
      kind === "note" ? characters.length === 0 : characters.some(({ id }) => fellows.has(id)),
    );
}

/** A declined request keeps its place in the log, so it is found by the time at which it was settled. */
function declinedByOthers({ store, member }: Call, { seenAt }: Marker): EntryWithCode[] {
  const query = `SELECT id FROM entries
    WHERE status = 'declined' AND status <> 'done' AND member = ?1 AND body ->> '$.settled.at' > ?2
      AND body ->> '$.settled.by.id' <> ?1
    ORDER BY position DESC LIMIT ?3`;
  return store.db
    .all<{ id: number }>(query, member.id, seenAt, MOST_TOLD + 1)
    .flatMap(({ id }) => store.entries.get(id) ?? []);
}

/** `holders` are the ids of the member's characters and stashes. */
function itemOf(entry: Entry, holders: ReadonlySet<string>): NewsItem {
  const { id, kind, status, lapsed, title, summary, day, date } = entry;
  const item = { entry: id, kind, status, lapsed, title, summary, day, date };
  if (status === "declined") return { ...item, note: entry.settled?.reason, changes: [] };
  const others = entry.characters.filter((ref) => !holders.has(ref.id)).map(({ name }) => name);
  return { ...item, note: entry.note, changes: entry.changes.filter(({ by }) => !others.includes(by)) };
}

export const news = operation({
  who: "member",
  route: "GET /news",
  summary: "Read what has happened to your characters and requests since you last looked",
  answer: "`items`, oldest first, and the `upTo` that marks them as seen.",
  input: z.strictObject({}),
  reads: true,
  run(call): NewsAnswer {
    const { store, member } = call;
    const marker = markerOf(call);
    const own = store.state.cards({ owner: member.id }, MOST_FOLLOWED).map((card) => characterOn(call, card));
    const holders = new Set(own.flatMap(({ id, party }) => [id, party ?? PURSE]));
    const found = [
      ...[...holders].flatMap((id) => doneByOthers(call, id, marker)),
      ...declinedByOthers(call, marker),
      ...sharedNews(call, own, marker),
    ];
    const all = [...new Map(found.map((stored) => [stored.id, stored])).values()].sort(
      (a, b) => happenedAt(a).localeCompare(happenedAt(b)) || orderOf(a) - orderOf(b),
    );
    const items = all.slice(-MOST_TOLD).map((stored) => itemOf(entryFor(call, stored), holders));
    return { items, more: all.length > items.length, upTo: store.entries.nextOrder() - 1 };
  },
});

export const markSeen = operation({
  who: "member",
  route: "POST /news/seen",
  summary: "Mark your news as seen, on every device",
  answer: "An empty object.",
  input: z.strictObject({
    upTo: integer(0).optional().meta({ description: "From the news that was read. Default: everything so far." }),
  }),
  run({ store, member, now }, { upTo = Number.POSITIVE_INFINITY }) {
    const seen = Math.min(upTo, store.entries.nextOrder() - 1);
    const query = "UPDATE members SET seen = max(seen, ?), seen_at = ? WHERE id = ?";
    store.db.write(query, seen, new Date(now).toISOString(), member.id);
    return {};
  },
});
