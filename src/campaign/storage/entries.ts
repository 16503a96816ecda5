import { pastLimit } from "../../engine/refusal.ts";
import type { Fields, Veiled } from "../../engine/run/activity.ts";
import type { Entry, EntryStatus } from "../contract/entries.ts";
import { newLinkCode } from "../keys.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Database } from "./database.ts";
import type { UndoStep } from "./state-table.ts";

/** An entry in full, as it was worded at the time. */
export interface StoredEntry extends Omit<Entry, "link" | "order" | "date"> {
  /** Entries of the first release have none. Their id is their order. */
  order?: number;
  /** What players are told while it is secret. */
  veiled?: Veiled;
  /** What a pending entry asks for, and the characters whose owners have agreed. */
  request?: { proposal: string; terms: Fields; agreed: string[] };
}

/** An entry, with the random code that its link needs. */
export interface EntryRecord {
  readonly entry: StoredEntry;
  readonly code: string;
}

export interface PageQuery {
  /** These two are values of `order`. */
  readonly before?: number;
  readonly after?: number;
  readonly limit: number;
  /** A character's id. */
  readonly character?: string;
  readonly status?: EntryStatus;
}

/** An entry with the steps that undo it, as an export holds it. */
export interface EntryWithUndo {
  readonly entry: StoredEntry;
  readonly undo?: UndoStep[];
}

export interface Page {
  readonly stored: EntryRecord[];
  readonly more: boolean;
}

type EntryRow = { code: string; body: string };

const PAGE_SIZE = 512 * 1024;
// The second test lets SQLite use the partial index.
const UNUSUAL = "status = ? AND status <> 'done'";

export function orderOf({ id, order = id }: StoredEntry): number {
  return order;
}

function recordOf({ code, body }: EntryRow): EntryRecord {
  return { entry: JSON.parse(body), code };
}

function columnsOf(entry: StoredEntry, steps: readonly UndoStep[]): [body: string, undo: string | null] {
  const body = JSON.stringify(entry);
  const undo = steps.length > 0 ? JSON.stringify(steps) : null;
  if (Buffer.byteLength(body) > CAMPAIGN_LIMITS.entry || Buffer.byteLength(undo ?? "") > CAMPAIGN_LIMITS.undo) {
    throw pastLimit("That is too much for one entry of the log. Do it in smaller steps.");
  }
  return [body, undo];
}

/** The log. */
export class Entries {
  constructor(private readonly db: Database) {}

  /** The newest entry's id. */
  get head(): number {
    return this.db.number("SELECT max(id) FROM entries");
  }

  /** The `order` of whatever happens next. */
  nextOrder(): number {
    return this.db.number("SELECT max(position) FROM entries") + 1;
  }

  get(id: number): EntryRecord | undefined {
    const row = this.db.first<EntryRow>("SELECT code, body FROM entries WHERE id = ?", id);
    return row && recordOf(row);
  }

  stepsOf(id: number): UndoStep[] {
    return JSON.parse(this.db.first<{ undo: string }>("SELECT undo FROM entries WHERE id = ?", id)?.undo ?? "[]");
  }

  add(entry: StoredEntry, steps: readonly UndoStep[]): EntryRecord {
    const { id, status, by } = entry;
    const code = newLinkCode();
    const row = [id, status, by.id, code, ...columnsOf(entry, steps), orderOf(entry)];
    this.db.write("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", ...row);
    this.index(entry);
    return { entry, code };
  }

  /** The old text is kept, for listeners who were away and for exports under way. */
  revise(before: EntryRecord, entry: StoredEntry, steps: readonly UndoStep[] = this.stepsOf(entry.id)): EntryRecord {
    const { id, status } = entry;
    this.db.write("INSERT INTO revisions SELECT NULL, ?, id, body, undo FROM entries WHERE id = ?", this.head, id);
    const row = [status, ...columnsOf(entry, steps), orderOf(entry), id];
    this.db.write("UPDATE entries SET status = ?, body = ?, undo = ?, position = ? WHERE id = ?", ...row);
    for (const character of before.entry.characters) {
      this.db.write(
        "DELETE FROM appearances WHERE character = ? AND position = ?",
        character.id,
        orderOf(before.entry),
      );
    }
    this.index(entry);
    return { entry, code: before.code };
  }

  /** Latest first or, with `after`, earliest first. A page of large entries may be shorter than `limit`. */
  page({ before = Number.MAX_SAFE_INTEGER, after, limit, character, status }: PageQuery): Page {
    const [source, position] = character
      ? [
          "appearances CROSS JOIN entries ON entries.position = appearances.position AND character = ?",
          "appearances.position",
        ]
      : ["entries", "position"];
    const { rows, cut } = this.db.upTo<EntryRow>(
      PAGE_SIZE,
      `SELECT code, body FROM ${source}
       WHERE ${position} < ? AND ${position} > ? ${status ? `AND ${status === "done" ? "status = ?" : UNUSUAL}` : ""}
       ORDER BY ${position} ${after === undefined ? "DESC" : "ASC"} LIMIT ?`,
      ...[character, before, after ?? 0, status, limit + 1].filter((value) => value !== undefined),
    );
    return { stored: rows.slice(0, limit).map(recordOf), more: cut || rows.length > limit };
  }

  /** The entries with ids above `id`, oldest first. If they are many or large, it gives only the newest. */
  madeSince(id: number, limit: number): EntryRecord[] {
    const query = "SELECT code, body FROM entries WHERE id > ? ORDER BY id DESC LIMIT ?";
    return this.db.upTo<EntryRow>(PAGE_SIZE, query, id, limit).rows.map(recordOf).reverse();
  }

  lastRevision(): number {
    return this.db.number("SELECT max(id) FROM revisions");
  }

  /** A page of the entries with ids from `after` up to `head`, as they read when `revision` was the last one. */
  pageAsOf({ after, head, revision }: { after: number; head: number; revision: number }): {
    rows: EntryWithUndo[];
    more: boolean;
  } {
    type Row = { id: number; body: string; undo: string | null };
    const earlier = this.db.all<Row>(
      "SELECT entry AS id, body, undo FROM revisions WHERE revisions.id > ? ORDER BY revisions.id",
      revision,
    );
    const query = "SELECT id, body, undo FROM entries WHERE id > ? AND id <= ?";
    const { rows, cut } = this.db.upTo<Row>(PAGE_SIZE, query, after, head);
    const then = rows.map((row) => earlier.find(({ id }) => id === row.id) ?? row);
    return {
      rows: then.map(({ body, undo }) => ({ entry: JSON.parse(body), undo: undo ? JSON.parse(undo) : undefined })),
      more: cut,
    };
  }

  /** Yields every pending entry, newest first. It reads a page at a time, because one entry can hold a whole sheet. */
  *pending(): Generator<EntryRecord> {
    for (let page = this.page({ status: "pending", limit: 100 }); ; ) {
      yield* page.stored;
      const last = page.stored.at(-1);
      if (!page.more || !last) return;
      page = this.page({ status: "pending", limit: 100, before: orderOf(last.entry) });
    }
  }

  countPending(): number {
    return this.db.number(`SELECT count(*) FROM entries WHERE ${UNUSUAL}`, "pending");
  }

  pendingOf(memberId: string): EntryRecord[] {
    return this.db
      .all<EntryRow>(`SELECT code, body FROM entries WHERE ${UNUSUAL} AND member = ?`, "pending", memberId)
      .map(recordOf);
  }

  /** The ids of entries up to `head` that have changed since it was the newest, or undefined if they are over `max`. */
  revisedSince(head: number, max: number): number[] | undefined {
    const revised = this.db
      .all<{ head: number; entry: number }>("SELECT head, entry FROM revisions ORDER BY id DESC LIMIT ?", max + 1)
      .filter((revision) => revision.head >= head);
    if (revised.length > max) return undefined;
    return [...new Set(revised.map(({ entry }) => entry))].filter((id) => id <= head).sort((a, b) => a - b);
  }

  private index(entry: StoredEntry): void {
    for (const character of entry.characters) {
      this.db.write("INSERT OR IGNORE INTO appearances VALUES (?, ?)", character.id, orderOf(entry));
    }
  }
}
