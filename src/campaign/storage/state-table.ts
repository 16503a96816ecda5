import { fold } from "../../engine/names.ts";
import { type CharacterState, characterKey, type ProjectState, type State, type StateKey } from "../state.ts";
import type { Database } from "./database.ts";
import { type Patch, patchBetween } from "./patch.ts";

/** How to take one key back to where it stood, and the entry that had left it so. */
export type Step = [key: StateKey, entry: number, patch: Patch];

interface Held {
  readonly value: unknown;
  /** The live entry that changed it last. */
  readonly entry: number;
}

type StateRow = { key: StateKey; entry: number; value: string };

interface Kinds {
  character: CharacterState;
  project: ProjectState;
}

type Label = `name:${string}` | `owner:${string}`;

function labelsOf(character: CharacterState | null): Label[] {
  return character ? [`name:${fold(character.sheet.name)}`, `owner:${character.owner}`] : [];
}

const ABSENT: Held = { value: null, entry: 0 };

/** A campaign's state, read a key at a time. A change is staged until the entry that records it is written. */
export class StateTable {
  private readonly held = new Map<StateKey, Held>();
  private readonly staged = new Map<StateKey, unknown>();
  private readonly keys = new Map<string, StateKey[]>();
  private labelled?: Map<Label, string[]>;

  constructor(private readonly db: Database) {}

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
  all<Kind extends keyof Kinds>(kind: Kind): Kinds[Kind][] {
    let keys = this.keys.get(kind);
    if (!keys) {
      const rows = this.db.all<StateRow>(
        "SELECT * FROM state WHERE key > ? AND key < ? ORDER BY rowid",
        `${kind}:`,
        `${kind};`,
      );
      for (const row of rows) if (!this.held.has(row.key)) this.hold(row);
      keys = rows.map(({ key }) => key);
      this.keys.set(kind, keys);
    }
    return keys.map((key) => this.get(key)).filter(Boolean) as Kinds[Kind][];
  }

  /** Those with a name or an owner, without going through them all. */
  charactersWith(label: Label): CharacterState[] {
    if (!this.labelled) {
      this.labelled = new Map();
      for (const character of this.all("character")) {
        for (const own of labelsOf(character)) {
          if (!this.labelled.get(own)?.push(character.id)) this.labelled.set(own, [character.id]);
        }
      }
    }
    return (this.labelled.get(label) ?? []).map((id) => this.get(characterKey(id)) as CharacterState);
  }

  /** Characters of JSON. */
  size(): number {
    return this.db.number("SELECT sum(length(value)) FROM state");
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

  /** Leaves no way back: for founding, importing and undoing. */
  write(key: StateKey, value: unknown, entry: number): void {
    const json = JSON.stringify(value);
    const before = this.load(key);
    if (key.startsWith("character:")) {
      const [was, is] = [before.value, value] as (CharacterState | null)[];
      if (was?.sheet.name !== is?.sheet.name || was?.owner !== is?.owner) this.labelled = undefined;
    }
    if (before === ABSENT) {
      this.db.write("INSERT INTO state VALUES (?, ?, ?)", key, entry, json);
      this.keys.get(key.slice(0, key.indexOf(":")))?.push(key);
    } else this.db.write("UPDATE state SET entry = ?, value = ? WHERE key = ?", entry, json, key);
    this.held.set(key, { value, entry });
  }

  unstage(): void {
    this.staged.clear();
  }

  forget(): void {
    this.held.clear();
    this.keys.clear();
    this.labelled = undefined;
  }

  private load(key: StateKey): Held {
    const held = this.held.get(key);
    if (held) return held;
    const row = this.db.first<StateRow>("SELECT * FROM state WHERE key = ?", key);
    return row ? this.hold(row) : ABSENT;
  }

  private hold({ key, entry, value }: StateRow): Held {
    const held = { value: JSON.parse(value), entry };
    this.held.set(key, held);
    return held;
  }
}
