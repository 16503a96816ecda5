import { type CharacterState, characterKey, type ProjectState, type State, type StateKey } from "../state.ts";
import type { Portion } from "../steps.ts";
import type { Database } from "./database.ts";
import { type Patch, patchBetween } from "./patch.ts";
import type { Card, Roster } from "./roster.ts";

/** How to take one key back to where it stood, and the entry that had left it so. */
export type Step = [key: StateKey, entry: number, patch: Patch];

export interface Held {
  readonly value: unknown;
  /** The live entry that changed it last. */
  readonly entry: number;
  readonly rowid: number;
  /** Characters of JSON. */
  readonly size: number;
}

export type StateRow = { rowid: number; key: StateKey; entry: number; value: string };

const ROWS = "SELECT state.rowid, state.* FROM";
const ABSENT: Held = { value: null, entry: 0, rowid: 0, size: 0 };

/** A campaign's state, read a key at a time. A change is staged until the entry that records it is written. */
export class StateTable {
  /** For an export under way: what each key held at its moment, if that has changed since. */
  kept?: { readonly moment: string; readonly rows: Map<StateKey, Held> };
  private readonly held = new Map<StateKey, Held>();
  private readonly staged = new Map<StateKey, unknown>();
  private projectKeys?: StateKey[];

  constructor(
    private readonly db: Database,
    private readonly roster: Roster,
  ) {}

  get<Key extends StateKey>(key: Key): State[Key] {
    return (this.staged.has(key) ? this.staged.get(key) : this.load(key).value) as State[Key];
  }

  set<Key extends StateKey>(key: Key, value: State[Key]): void {
    this.staged.set(key, value);
  }

  lastEntryOf(key: StateKey): number {
    return this.load(key).entry;
  }

  /** In the order they were made. */
  projects(): ProjectState[] {
    this.projectKeys ??= this.holdAll(
      this.db.all<StateRow>(`${ROWS} state WHERE key > 'project:' AND key < 'project;' ORDER BY rowid`),
    );
    return this.projectKeys.map((key) => this.get(key)).filter(Boolean) as ProjectState[];
  }

  /** As many of the first of these characters as make a portion. */
  leading(cards: readonly Card[], { count, size }: Portion): CharacterState[] {
    const keys = cards.slice(0, count).map(({ id }) => characterKey(id));
    const characters: CharacterState[] = [];
    let room: number = size;
    for (const [at, key] of keys.entries()) {
      if (room <= 0) break;
      if (!this.held.has(key)) {
        const query = `${ROWS} json_each(?) AS wanted CROSS JOIN state ON state.key = wanted.value`;
        this.holdAll(this.db.upTo<StateRow>(room, query, JSON.stringify(keys.slice(at))).rows);
      }
      room -= this.load(key).size;
      characters.push(this.get(key) as CharacterState);
    }
    return characters;
  }

  /** Bytes of JSON. */
  size(): number {
    return this.db.number("SELECT sum(octet_length(value)) FROM state");
  }

  /** Writes what is staged in the name of an entry, and gives the way back. */
  commit(entry: number): Step[] {
    const steps: Step[] = [];
    for (const [key, value] of this.staged) {
      const before = this.load(key);
      steps.push([key, before.entry, patchBetween(value, before.value)]);
      this.write(key, value, entry);
    }
    this.staged.clear();
    return steps;
  }

  /** Leaves no way back: for founding, importing and undoing. Gives the size of its JSON. */
  write(key: StateKey, value: unknown, entry: number): number {
    const json = JSON.stringify(value);
    const before = this.load(key);
    let { rowid } = before;
    if (before === ABSENT) {
      rowid = this.db.insert("INSERT INTO state VALUES (?, ?, ?)", key, entry, json);
      if (key.startsWith("project:")) this.projectKeys?.push(key);
    } else this.db.write("UPDATE state SET entry = ?, value = ? WHERE rowid = ?", entry, json, rowid);
    if (key.startsWith("character:"))
      this.roster.follow(rowid, before.value as CharacterState, value as CharacterState);
    if (this.kept?.rows.has(key) === false) this.kept.rows.set(key, before);
    this.held.set(key, { value, entry, rowid, size: json.length });
    return json.length;
  }

  unstage(): void {
    this.staged.clear();
  }

  forget(): void {
    this.held.clear();
    this.projectKeys = undefined;
  }

  private load(key: StateKey): Held {
    if (!this.held.has(key)) this.holdAll(this.db.all<StateRow>(`${ROWS} state WHERE key = ?`, key));
    return this.held.get(key) ?? ABSENT;
  }

  private holdAll(rows: readonly StateRow[]): StateKey[] {
    for (const { key, value, entry, rowid } of rows) {
      if (!this.held.has(key)) this.held.set(key, { value: JSON.parse(value), entry, rowid, size: value.length });
    }
    return rows.map(({ key }) => key);
  }
}
