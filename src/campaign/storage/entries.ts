import { pastLimit } from "../../engine/refusal.ts";
import type { Fields, Veiled } from "../../engine/run/activity.ts";
import type { Entry, LogRequest } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { newCode } from "../log/link.ts";
import { stop } from "../refusals.ts";
import type { Database } from "./database.ts";
import type { Step } from "./state-table.ts";

/** An entry in full, as it was worded at the time. */
export interface StoredEntry extends Omit<Entry, "link"> {
  /** What players are told while it is secret. */
  veiled?: Veiled;
  /** What a pending entry asks for, and the characters whose owners have agreed. */
  request?: { proposal: string; terms: Fields; agreed: string[] };
}

/** With the code that its link needs. */
export interface Filed {
  readonly entry: StoredEntry;
  readonly code: string;
}

export interface Page {
  readonly filed: Filed[];
  readonly more: boolean;
}

type EntryRow = { code: string; body: string };

const PAGE_SIZE = 512 * 1024;
// The second test lets SQLite use the partial index.
const UNUSUAL = "status = ? AND status <> 'done'";

function filedOf({ code, body }: EntryRow): Filed {
  return { entry: JSON.parse(body), code };
}

function columnsOf(entry: StoredEntry, steps: readonly Step[]): [body: string, undo: string | null] {
  const body = JSON.stringify(entry);
  const undo = steps.length > 0 ? JSON.stringify(steps) : null;
  if (body.length > CAMPAIGN_LIMITS.entry || body.length + (undo?.length ?? 0) > 3 * CAMPAIGN_LIMITS.entry) {
    stop(pastLimit("That is too much for one entry of the log. Do it in smaller steps."));
  }
  return [body, undo];
}

/** The log. */
export class Entries {
  private newest?: number;

  constructor(private readonly db: Database) {}

  /** The newest entry's id. */
  get head(): number {
    this.newest ??= this.db.number("SELECT max(id) FROM entries");
    return this.newest;
  }

  get(id: number): Filed | undefined {
    const row = this.db.first<EntryRow>("SELECT code, body FROM entries WHERE id = ?", id);
    return row && filedOf(row);
  }

  stepsOf(id: number): Step[] {
    return JSON.parse(this.db.first<{ undo: string }>("SELECT undo FROM entries WHERE id = ?", id)?.undo ?? "[]");
  }

  add(entry: StoredEntry, steps: readonly Step[]): Filed {
    const { id, status, by } = entry;
    const code = newCode();
    this.db.write("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", id, status, by.id, code, ...columnsOf(entry, steps));
    this.index(entry);
    this.newest = id;
    return { entry, code };
  }

  /** The old text is kept, for listeners who were away and for exports under way. */
  revise({ entry, code }: Filed, steps: readonly Step[] = this.stepsOf(entry.id)): Filed {
    const { id, status } = entry;
    this.db.write("INSERT INTO revisions SELECT NULL, ?, id, body, undo FROM entries WHERE id = ?", this.head, id);
    this.db.write(
      "UPDATE entries SET status = ?, body = ?, undo = ? WHERE id = ?",
      status,
      ...columnsOf(entry, steps),
      id,
    );
    this.index(entry);
    return { entry, code };
  }

  /** Newest first or, with `after`, oldest first. `character` is an id. */
  page({ before, after, limit, character, status }: LogRequest & { after?: number; limit: number }): Page {
    const id = character ? "entry" : "id";
    const { rows, cut } = this.db.upTo<EntryRow>(
      PAGE_SIZE,
      `SELECT code, body FROM ${character ? "appearances CROSS JOIN entries ON id = entry AND character = ?" : "entries"}
       WHERE ${id} < ? AND ${id} > ? ${status ? `AND ${status === "done" ? "status = ?" : UNUSUAL}` : ""}
       ORDER BY ${id} ${after === undefined ? "DESC" : "ASC"} LIMIT ?`,
      ...[character, before ?? this.head + 1, after ?? 0, status, limit + 1].filter((value) => value !== undefined),
    );
    return { filed: rows.slice(0, limit).map(filedOf), more: cut || rows.length > limit };
  }

  pendingOf(memberId: string): Filed[] {
    return this.db
      .all<EntryRow>(`SELECT code, body FROM entries WHERE ${UNUSUAL} AND member = ?`, "pending", memberId)
      .map(filedOf);
  }

  /** The ids of entries up to `head` that have changed since it was the newest. Nothing, if they are over `most`. */
  revisedSince(head: number, most: number): number[] | undefined {
    const revised = this.db
      .all<{ head: number; entry: number }>("SELECT head, entry FROM revisions ORDER BY id DESC LIMIT ?", most + 1)
      .filter((revision) => revision.head >= head);
    if (revised.length > most) return undefined;
    return [...new Set(revised.map(({ entry }) => entry))].filter((id) => id <= head).sort((a, b) => a - b);
  }

  forget(): void {
    this.newest = undefined;
  }

  private index({ id, characters }: StoredEntry): void {
    for (const character of characters) {
      this.db.write("INSERT OR IGNORE INTO appearances VALUES (?, ?)", character.id, id);
    }
  }
}
