import { pastLimit } from "../../engine/refusal.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { CharacterState, PartyRecord, ProjectState, State, StateKey } from "../state.ts";
import type { Database } from "./database.ts";
import type { Patch } from "./patch.ts";
import { patchBetween } from "./patch.ts";

/** How to take one key back to where it stood, and the entry that had left it so. */
export type UndoStep = [key: StateKey, entry: number, patch: Patch];

interface CachedRow {
  readonly value: unknown;
  /** The last entry that changed it and has not been undone. */
  readonly entry: number;
}

type StateRow = { key: StateKey; entry: number; value: string };

/** A campaign's state, which is read into memory on first use. A change is staged until its entry is written. */
export class StateTable {
  private cache?: Map<StateKey, CachedRow>;
  private readonly staged = new Map<StateKey, unknown>();

  constructor(private readonly db: Database) {}

  has(key: StateKey): boolean {
    return this.rows().has(key);
  }

  get<Key extends StateKey>(key: Key): State[Key] {
    return (this.staged.has(key) ? this.staged.get(key) : (this.rows().get(key)?.value ?? null)) as State[Key];
  }

  set<Key extends StateKey>(key: Key, value: State[Key]): void {
    this.staged.set(key, value);
  }

  lastEntryOf(key: StateKey): number {
    return this.rows().get(key)?.entry ?? 0;
  }

  /** These three are in the order in which they were made. */
  characters(): CharacterState[] {
    return this.withPrefix("character:");
  }

  parties(): PartyRecord[] {
    return this.withPrefix("party:");
  }

  projects(): ProjectState[] {
    return this.withPrefix("project:");
  }

  /** Every row as it is stored. */
  rows(): ReadonlyMap<StateKey, CachedRow> {
    this.cache ??= new Map(
      this.db
        .all<StateRow>("SELECT key, entry, value FROM state ORDER BY rowid")
        .map(({ key, entry, value }) => [key, { entry, value: JSON.parse(value) }]),
    );
    return this.cache;
  }

  /** Bytes of JSON. */
  size(): number {
    return this.db.number("SELECT sum(octet_length(value)) FROM state");
  }

  /** Writes what is staged in the name of an entry, and returns the steps that undo it. */
  commit(entry: number): UndoStep[] {
    const steps: UndoStep[] = [];
    for (const [key, value] of this.staged) {
      steps.push([key, this.lastEntryOf(key), patchBetween(value, this.rows().get(key)?.value ?? null)]);
      this.write(key, value, entry);
    }
    this.staged.clear();
    return steps;
  }

  /** Writes with no way back, as founding, importing and undoing do. */
  write(key: StateKey, value: unknown, entry: number): void {
    const json = JSON.stringify(value);
    if (Buffer.byteLength(json) > CAMPAIGN_LIMITS.stateRow) throw pastLimit("That is more than a campaign can store.");
    if (this.has(key)) this.db.write("UPDATE state SET entry = ?, value = ? WHERE key = ?", entry, json, key);
    else this.db.write("INSERT INTO state VALUES (?, ?, ?)", key, entry, json);
    this.cache?.set(key, { value, entry });
  }

  unstage(): void {
    this.staged.clear();
  }

  forget(): void {
    this.cache = undefined;
  }

  private withPrefix<T>(prefix: string): T[] {
    const keys = [...this.rows().keys(), ...[...this.staged.keys()].filter((key) => !this.has(key))];
    return keys.flatMap((key) => (key.startsWith(prefix) && this.get(key)) || []) as T[];
  }
}
