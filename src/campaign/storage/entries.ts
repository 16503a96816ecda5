import type { EntryStatus } from "../contract/entries.ts";
import { newLinkCode } from "../keys.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { EntryDifference, RowDifference } from "../log/difference.ts";
import type { StoredEntry } from "../log/entry.ts";
import { idIn, isKeyOf, type Ref, type StateKey } from "../state.ts";
import { type Database, jsonWithin } from "./database.ts";

/** An entry, with the random code that its link needs. */
export type EntryWithCode = StoredEntry & { readonly code: string };

export interface PageQuery {
  /** These two are values of `order`. */
  readonly before?: number;
  readonly after?: number;
  readonly limit: number;
  /** The id of a character or of a stash. */
  readonly character?: string;
  readonly status?: EntryStatus;
}

interface StatementQuery extends Pick<PageQuery, "before" | "after" | "limit"> {
  /** The id of a character or of a stash. */
  readonly holder: string;
  /** An amount's key, or `BANKED`. */
  readonly amount: string;
  /** The page is the last one that fits, and not the first. */
  readonly isBackward: boolean;
}

/** An entry as an export holds it. */
export interface EntryWithDifference {
  readonly entry: StoredEntry;
  readonly difference?: EntryDifference;
}

export interface Page {
  readonly stored: EntryWithCode[];
  readonly more: boolean;
}

type EntryRow = { code: string; body: string };

const PAGE_SIZE = 512 * 1024;
const RECENT = 50;
/** Banked allowance is on no sheet, so it has no amount's key of its own. */
export const BANKED = "banked";

/** The second test lets SQLite use the partial index. */
function hasStatus(status: EntryStatus): string {
  return status === "done" ? "status = 'done'" : `status = '${status}' AND status <> 'done'`;
}

const PENDING = hasStatus("pending");

export function orderOf({ id, order = id }: StoredEntry): number {
  return order;
}

function entryOf({ code, body }: EntryRow): EntryWithCode {
  return { ...JSON.parse(body), code };
}

const TOO_LARGE = "That is too much for one entry of the log. Do it in smaller steps.";

/** The code has a column of its own, so that an export, which is made from the bodies, never holds it. */
function bodyColumn(entry: StoredEntry): string {
  return jsonWithin(CAMPAIGN_LIMITS.entry, { ...entry, code: undefined }, TOO_LARGE);
}

function differenceColumn(difference: readonly unknown[]): string | null {
  return difference.length > 0 ? jsonWithin(CAMPAIGN_LIMITS.difference, difference, TOO_LARGE) : null;
}

/** The keys of the amounts that have a line in the statement of this row. */
function amountsMovedIn({ sheet = [], banked, accrued, payments }: RowDifference): string[] {
  return [
    ...sheet.flatMap((step) => (step.kind === "amount" && step.from !== step.to ? step.key : [])),
    ...(payments ? ["coins"] : []),
    ...(banked || accrued ? [BANKED] : []),
  ];
}

/** What a difference is indexed under: the id of each character or stash that it changes, alone and with each amount. */
function subjectsOf(difference: EntryDifference): string[] {
  return difference.flatMap((row) => {
    const { key, sheet } = row;
    if (!isKeyOf("character", key) && !isKeyOf("stash", key)) return [];
    const ofAmounts = amountsMovedIn(row).map((amount) => `${idIn(key)} ${amount}`);
    return sheet || ofAmounts.length > 0 ? [idIn(key), ...ofAmounts] : [];
  });
}

/** The undo steps of earlier releases are lists of lists, and a difference is a list of records. */
const HAS_OLD_STEPS = "difference LIKE '[[%'";

/** The log. */
export class Entries {
  /** Every write needs these two, so they are kept in memory. */
  private newestId?: number;
  private lastOrder?: number;

  constructor(private readonly db: Database) {}

  /** The newest entry's id. */
  get head(): number {
    this.newestId ??= this.db.number("SELECT max(id) FROM entries");
    return this.newestId;
  }

  forget(): void {
    this.newestId = undefined;
    this.lastOrder = undefined;
  }

  /** The `order` of whatever happens next. */
  nextOrder(): number {
    this.lastOrder ??= this.db.number("SELECT max(position) FROM entries");
    return this.lastOrder + 1;
  }

  get(id: number): EntryWithCode | undefined {
    const row = this.db.first<EntryRow>("SELECT code, body FROM entries WHERE id = ?", id);
    return row && entryOf(row);
  }

  differenceOf(id: number): EntryDifference {
    const row = this.db.first<{ difference: string | null }>("SELECT difference FROM entries WHERE id = ?", id);
    return JSON.parse(row?.difference ?? "[]");
  }

  /** Yields what each entry after a position has changed in one row, latest first, unless it has been undone. */
  *changesTo(key: StateKey, position: number): Generator<{ id: number; row: RowDifference }> {
    const query = `SELECT id, position, difference FROM entries
      WHERE position > ? AND position < ? AND instr(difference, ?) AND body ->> 'undoable'
      ORDER BY position DESC LIMIT 1`;
    type Row = { id: number; position: number; difference: string };
    const before = (end: number): Row | undefined => this.db.first<Row>(query, position, end, JSON.stringify(key));
    for (let found = before(Number.MAX_SAFE_INTEGER); found; found = before(found.position)) {
      const row = (JSON.parse(found.difference) as EntryDifference).find((each) => each.key === key);
      if (row) yield { id: found.id, row };
    }
  }

  /** An entry from an older export comes with `oldSteps`, which `upgradeCampaign` turns into its difference. */
  add(entry: StoredEntry, difference: EntryDifference, oldSteps?: readonly unknown[]): EntryWithCode {
    const { id, status, by } = entry;
    const code = newLinkCode();
    const columns = [bodyColumn(entry), differenceColumn(oldSteps ?? difference)];
    this.db.write(
      "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
      id,
      status,
      by.id,
      code,
      ...columns,
      orderOf(entry),
    );
    this.newestId = id;
    this.lastOrder = Math.max(this.nextOrder() - 1, orderOf(entry));
    this.index(orderOf(entry), entry.characters, difference);
    return { ...entry, code };
  }

  /** The old text is kept, for listeners who were away and for exports under way. */
  revise(before: EntryWithCode, entry: StoredEntry, difference?: EntryDifference): EntryWithCode {
    const { id } = entry;
    this.db.write(
      "INSERT INTO revisions SELECT NULL, ?, id, body, difference FROM entries WHERE id = ?",
      this.head,
      id,
    );
    this.rewrite(entry);
    if (difference) this.db.write("UPDATE entries SET difference = ? WHERE id = ?", differenceColumn(difference), id);
    if (before.status !== "pending") return { ...entry, code: before.code };
    for (const character of before.characters) {
      const query = "DELETE FROM appearances WHERE character = ? AND position = ?";
      this.db.write(query, character.id, orderOf(before));
    }
    this.index(orderOf(entry), entry.characters, difference ?? []);
    return { ...entry, code: before.code };
  }

  /** Replaces an entry's text, and keeps no revision. */
  rewrite(entry: StoredEntry): void {
    const row = [entry.status, bodyColumn(entry), orderOf(entry), entry.id];
    this.db.write("UPDATE entries SET status = ?, body = ?, position = ? WHERE id = ?", ...row);
    this.lastOrder = undefined;
  }

  /** The ids of the done entries that still have the undo steps of an earlier release, latest first. */
  withOldSteps(): number[] {
    const query = `SELECT id FROM entries WHERE status = 'done' AND ${HAS_OLD_STEPS} ORDER BY position DESC`;
    return this.db.all<{ id: number }>(query).map(({ id }) => id);
  }

  oldStepsOf(id: number): unknown[] {
    const query = `SELECT difference FROM entries WHERE id = ? AND ${HAS_OLD_STEPS}`;
    return JSON.parse(this.db.first<{ difference: string }>(query, id)?.difference ?? "[]");
  }

  setDifference(id: number, difference: EntryDifference): void {
    this.db.write("UPDATE entries SET difference = ? WHERE id = ?", differenceColumn(difference), id);
    this.index(this.db.number("SELECT position FROM entries WHERE id = ?", id), [], difference);
  }

  dropOldSteps(): void {
    this.db.write(
      `UPDATE entries SET difference = NULL, body = json_remove(body, '$.undoable') WHERE ${HAS_OLD_STEPS}`,
    );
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
       WHERE ${position} < ? AND ${position} > ? ${status ? `AND ${hasStatus(status)}` : ""}
       ORDER BY ${position} ${after === undefined ? "DESC" : "ASC"} LIMIT ?`,
      ...[character, before, after ?? 0, limit + 1].filter((value) => value !== undefined),
    );
    return { stored: rows.slice(0, limit).map(entryOf), more: cut || rows.length > limit };
  }

  /** A character's latest done entry of an activity, if it is among their recent ones. */
  latestOf(character: string, activity: string): StoredEntry | undefined {
    const query = `SELECT code, body FROM entries
      WHERE position IN (SELECT position FROM appearances WHERE character = ? ORDER BY position DESC LIMIT ${RECENT})
        AND status = 'done' AND body ->> 'activity' = ?
      ORDER BY position DESC LIMIT 1`;
    const row = this.db.first<EntryRow>(query, character, activity);
    return row && entryOf(row);
  }

  /** A page of the entries that changed one amount of a character or a stash, oldest first. */
  thatMoved({ holder, amount, after = 0, before = Number.MAX_SAFE_INTEGER, limit, isBackward }: StatementQuery): {
    found: { stored: EntryWithCode; difference: EntryDifference }[];
    more: boolean;
  } {
    const { rows, cut } = this.db.upTo<EntryRow & { difference: string }>(
      4 * PAGE_SIZE,
      `SELECT code, body, difference
       FROM appearances CROSS JOIN entries ON entries.position = appearances.position AND character = ?
       WHERE appearances.position > ? AND appearances.position < ?
       ORDER BY appearances.position ${isBackward ? "DESC" : "ASC"} LIMIT ?`,
      ...[`${holder} ${amount}`, after, before, limit + 1],
    );
    const found = rows.slice(0, limit).map((row) => ({ stored: entryOf(row), difference: JSON.parse(row.difference) }));
    return { found: isBackward ? found.reverse() : found, more: cut || rows.length > limit };
  }

  /** The entries with ids above `id`, oldest first. If they are many or large, it gives only the newest. */
  madeSince(id: number, limit: number): EntryWithCode[] {
    const query = "SELECT code, body FROM entries WHERE id > ? ORDER BY id DESC LIMIT ?";
    return this.db.upTo<EntryRow>(PAGE_SIZE, query, id, limit).rows.map(entryOf).reverse();
  }

  lastRevision(): number {
    return this.db.number("SELECT max(id) FROM revisions");
  }

  /** A page of the entries with ids from `after` up to `head`, as they read when `revision` was the last one. */
  pageAsOf({ after, head, revision }: { after: number; head: number; revision: number }): {
    rows: EntryWithDifference[];
    more: boolean;
  } {
    type Row = { id: number; body: string; difference: string | null };
    const earlier = this.db.all<Row>(
      "SELECT entry AS id, body, difference FROM revisions WHERE revisions.id > ? ORDER BY revisions.id",
      revision,
    );
    const query = "SELECT id, body, difference FROM entries WHERE id > ? AND id <= ?";
    const { rows, cut } = this.db.upTo<Row>(PAGE_SIZE, query, after, head);
    const then = rows.map((row) => earlier.find(({ id }) => id === row.id) ?? row);
    return {
      rows: then.map(({ body, difference }) => ({
        entry: JSON.parse(body),
        difference: difference ? JSON.parse(difference) : undefined,
      })),
      more: cut,
    };
  }

  /** Yields the entries that fit a query. It reads a page at a time, because one entry can hold a whole sheet. */
  *latestFirst(query: Omit<PageQuery, "limit" | "after">): Generator<EntryWithCode> {
    for (let { before } = query; ; ) {
      const { stored, more } = this.page({ ...query, before, limit: 100 });
      yield* stored;
      const last = stored.at(-1);
      if (!more || !last) return;
      before = orderOf(last);
    }
  }

  pending(): Generator<EntryWithCode> {
    return this.latestFirst({ status: "pending" });
  }

  countPending(): number {
    return this.db.number(`SELECT count(*) FROM entries WHERE ${PENDING}`);
  }

  hasPending(): boolean {
    return this.db.first(`SELECT 1 FROM entries WHERE ${PENDING} LIMIT 1`) !== undefined;
  }

  /** The pending entries that concern any of the characters who have these keys. */
  pendingWith(keys: readonly StateKey[]): EntryWithCode[] {
    const ids = keys.flatMap((key) => (isKeyOf("character", key) ? idIn(key) : []));
    const query = `SELECT code, body FROM entries WHERE ${PENDING} AND EXISTS (
      SELECT 1 FROM appearances
      WHERE character IN (SELECT value FROM json_each(?)) AND appearances.position = entries.position)`;
    return this.db.all<EntryRow>(query, JSON.stringify(ids)).map(entryOf);
  }

  lapsedBy(cause: number): EntryWithCode[] {
    const query = `SELECT code, body FROM entries WHERE ${hasStatus("declined")} AND body ->> '$.lapsed.cause' = ?`;
    return this.db.all<EntryRow>(query, cause).map(entryOf);
  }

  pendingOf(memberId: string): EntryWithCode[] {
    return this.db
      .all<EntryRow>(`SELECT code, body FROM entries WHERE ${PENDING} AND member = ?`, memberId)
      .map(entryOf);
  }

  /** The ids of entries up to `head` that have changed since it was the newest, or undefined if they are over `max`. */
  revisedSince(head: number, max: number): number[] | undefined {
    const revised = this.db
      .all<{ head: number; entry: number }>("SELECT head, entry FROM revisions ORDER BY id DESC LIMIT ?", max + 1)
      .filter((revision) => revision.head >= head);
    if (revised.length > max) return undefined;
    return [...new Set(revised.map(({ entry }) => entry))].filter((id) => id <= head).sort((a, b) => a - b);
  }

  private index(position: number, characters: readonly Ref[], difference: EntryDifference): void {
    const subjects = [...characters.map(({ id }) => id), ...subjectsOf(difference)];
    const query = "INSERT OR IGNORE INTO appearances SELECT value, ? FROM json_each(?)";
    this.db.write(query, position, JSON.stringify(subjects));
  }
}
