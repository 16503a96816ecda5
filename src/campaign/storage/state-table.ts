import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Payment } from "../log/difference.ts";
import type { CharacterState, Collections, PartyState, ProjectState, State, StateKey } from "../state.ts";
import { characterKey, idIn, isKeyOf } from "../state.ts";
import { type Card, type CardFilter, Cards, cardOf, fits } from "./cards.ts";
import { type Database, jsonWithin } from "./database.ts";

interface CachedRow {
  readonly value: unknown;
  /** The last entry that changed it. */
  readonly entry: number;
}

export type StateRow = { key: StateKey; entry: number; value: string };

function jsonOfRow(value: unknown): string {
  return jsonWithin(CAMPAIGN_LIMITS.stateRow, value, "That is more than a campaign can store.");
}

/** A campaign's state. A row is read when it is first needed, and a change is staged until its entry is written. */
export class StateTable {
  /** A key that has no row is cached as undefined. */
  private readonly cache = new Map<StateKey, CachedRow | undefined>();
  /** The keys of each collection that has been read whole. */
  private readonly keysOf = new Map<keyof Collections, StateKey[]>();
  private readonly staged = new Map<StateKey, unknown>();
  private readonly payments = new Map<StateKey, Payment[]>();
  private readonly index: Cards;

  constructor(private readonly db: Database) {
    this.index = new Cards(db);
  }

  has(key: StateKey): boolean {
    return this.row(key) !== undefined;
  }

  get<Key extends StateKey>(key: Key): State[Key] {
    return this.staged.has(key) ? (this.staged.get(key) as State[Key]) : this.written(key);
  }

  /** The value without what is staged. */
  written<Key extends StateKey>(key: Key): State[Key] {
    return (this.row(key)?.value ?? null) as State[Key];
  }

  set<Key extends StateKey>(key: Key, value: State[Key]): void {
    this.staged.set(key, value);
  }

  /** Notes what a part of the staged change to a purse is for, so that its statement can say so. */
  itemise(key: StateKey, payments: readonly Payment[]): void {
    if (payments.length > 0) this.payments.set(key, [...(this.payments.get(key) ?? []), ...payments]);
  }

  paymentsOf(key: StateKey): Payment[] | undefined {
    return this.payments.get(key);
  }

  stagedKeys(): StateKey[] {
    return [...this.staged.keys()];
  }

  lastEntryOf(key: StateKey): number {
    return this.row(key)?.entry ?? 0;
  }

  /** Everything of one kind, in the order in which it was made. */
  all<Kind extends keyof Collections>(kind: Kind): Collections[Kind][] {
    const keys = this.keysOf.get(kind) ?? this.readAll(kind);
    const made = this.stagedKeys().filter((key) => isKeyOf(kind, key) && !this.has(key));
    return [...keys, ...made].flatMap((key) => this.get(key) ?? []) as Collections[Kind][];
  }

  /** With a filter, this reads only the sheets that it returns. */
  characters(filter?: CardFilter): CharacterState[] {
    if (!filter) return this.all("character");
    return this.cards(filter).flatMap(({ id }) => this.get(characterKey(id)) ?? []);
  }

  parties(): PartyState[] {
    return this.all("party");
  }

  projects(): ProjectState[] {
    return this.all("project");
  }

  /** The cards of the characters, in the order in which they were made. It reads no sheet. */
  cards(filter: CardFilter = {}, limit?: number): Card[] {
    const written = this.index.matching(filter, limit && limit + this.staged.size);
    if (this.staged.size === 0) return [...written];
    return this.withStaged(written)
      .filter((card) => fits(card, filter))
      .slice(0, limit);
  }

  /** The own day of the active character who is furthest behind. */
  earliestDay(): number | undefined {
    const days = this.withStaged(this.index.earliest(this.staged.size + 1)).flatMap(({ active, day }) =>
      active ? day : [],
    );
    return days.length > 0 ? Math.min(...days) : undefined;
  }

  /** Every row as it is written. */
  rows(): StateRow[] {
    return this.db.all<StateRow>("SELECT key, entry, value FROM state ORDER BY rowid");
  }

  /** Bytes of JSON. */
  size(): number {
    return this.db.number("SELECT sum(octet_length(value)) FROM state");
  }

  /** Writes what is staged. `entryOf` gives the entry in whose name a row is written. */
  commit(entryOf: (key: StateKey) => number): void {
    for (const [key, value] of this.staged) this.write(key, value, entryOf(key));
    this.unstage();
  }

  /** Writes a row outside any entry, as founding and importing do. */
  write(key: StateKey, value: unknown, entry: number): void {
    const json = jsonOfRow(value);
    if (isKeyOf("character", key)) this.index.update(this.written(key), value as CharacterState | null);
    if (this.has(key)) this.db.write("UPDATE state SET entry = ?, value = ? WHERE key = ?", entry, json, key);
    else {
      this.db.write("INSERT INTO state VALUES (?, ?, ?)", key, entry, json);
      for (const [kind, keys] of this.keysOf) if (isKeyOf(kind, key)) keys.push(key);
    }
    this.cache.set(key, { value, entry });
  }

  /** Stores an imported row that can't be checked yet. Only `takeRows` may read it. */
  writeUnchecked(key: string, value: unknown, entry: number): void {
    this.db.write("INSERT OR REPLACE INTO state VALUES (?, ?, ?)", key, entry, jsonOfRow(value));
  }

  /** Removes every row and returns it, so that it can be checked or upgraded, and then written again. */
  takeRows(): StateRow[] {
    const rows = this.rows();
    this.db.write("DELETE FROM state");
    this.forget();
    return rows;
  }

  unstage(): void {
    this.payments.clear();
    this.staged.clear();
  }

  forget(): void {
    this.cache.clear();
    this.keysOf.clear();
    this.index.forget();
  }

  private row(key: StateKey): CachedRow | undefined {
    if (!this.cache.has(key)) {
      const row = this.db.first<StateRow>("SELECT entry, value FROM state WHERE key = ?", key);
      this.cache.set(key, row && { entry: row.entry, value: JSON.parse(row.value) });
    }
    return this.cache.get(key);
  }

  private readAll(kind: keyof Collections): StateKey[] {
    // A semicolon is the character after the colon, so this is a range of the table's index.
    const query = "SELECT key, entry, value FROM state WHERE key > ? AND key < ? ORDER BY +rowid";
    const rows = this.db.all<StateRow>(query, `${kind}:`, `${kind};`);
    for (const { key, entry, value } of rows) {
      if (!this.cache.get(key)) this.cache.set(key, { entry, value: JSON.parse(value) });
    }
    const keys = rows.map(({ key }) => key);
    this.keysOf.set(kind, keys);
    return keys;
  }

  /** Brings cards from the index up to date, and adds those of the other characters that are staged. */
  private withStaged(written: readonly Card[]): Card[] {
    const cards = new Map(written.map((card) => [card.id, card]));
    for (const key of this.staged.keys()) {
      if (!isKeyOf("character", key)) continue;
      const character = this.get(key);
      if (character) cards.set(character.id, cardOf(character));
      else cards.delete(idIn(key));
    }
    return [...cards.values()];
  }
}
