import { MapReader } from "../../engine/hex/reader.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import { houseOf } from "../../engine/run/request.ts";
import type { House, Ruleset } from "../../engine/run/ruleset.ts";
import { findRuleset } from "../../rules/index.ts";
import type { Webhook } from "../announce/webhook.ts";
import type { Tally } from "../contract/entries.ts";
import type { EntryDifference } from "../log/difference.ts";
import type { StateKey } from "../state.ts";
import { Database, JsonTable } from "./database.ts";
import { Entries, type EntryWithCode } from "./entries.ts";
import { Members } from "./members.ts";
import { StateTable } from "./state-table.ts";

/** How often each face has come up in the log, up to one entry. */
export interface FaceCount {
  readonly dice: Tally["dice"];
  readonly through: number;
}

interface Meta {
  ruleset: string;
  inviteHash: string;
  faces: FaceCount;
  /** What an import in parts has yet to reach. `isCurrent` says that its file needs no upgrade. */
  importing: { state: number; entries: number; isCurrent?: boolean };
  /** The entries up to this one came in a file. */
  imported: number;
  /** The day on which old idempotency keys were last deleted. */
  swept: number;
  /** The random part of the link to the players' map. */
  mapCode: string;
}

interface Secrets {
  webhook: Webhook;
  /** Signs the GM's links to the map. */
  mapLinkKey: string;
}

/** What an operation did that others should hear of, once it is committed. */
export type Notice =
  | { readonly stored: EntryWithCode }
  | { readonly keys: readonly StateKey[] }
  | { readonly dismissed: string; readonly stays?: true }
  | { readonly deleted: true };

/** A refusal that still has something to write, once the refused work has been rolled back. */
export class RefusalThatWrites extends Refusal {
  constructor(
    { status, code, detail, field }: Refusal,
    readonly write: () => void,
  ) {
    super(status, code, detail, field);
  }
}

const ROLL_BACK = new Error("This work was only tried out.");

/** Everything that one campaign keeps. */
export class Store {
  readonly db: Database;
  readonly meta: JsonTable<Meta>;
  /** These are never exported or logged. */
  readonly secrets: JsonTable<Secrets>;
  readonly state: StateTable;
  readonly members: Members;
  readonly entries: Entries;
  readonly notices: Notice[] = [];
  /** What each entry has changed, until the requests that wait have been checked against it. */
  readonly newDifferences: [entry: number, difference: EntryDifference][] = [];
  private reader?: MapReader;

  constructor(
    readonly id: string,
    readonly storage: DurableObjectStorage,
  ) {
    this.db = new Database(storage.sql);
    this.meta = new JsonTable(this.db, "meta");
    this.secrets = new JsonTable(this.db, "secrets");
    this.state = new StateTable(this.db);
    this.members = new Members(this.db, (dismissed) => this.notices.push({ dismissed }));
    this.entries = new Entries(this.db);
  }

  get ruleset(): Ruleset {
    return orThrow(findRuleset(this.meta.get("ruleset") as string));
  }

  get house(): House {
    const houseRules = this.state.get("houseRules");
    return houseOf(this.ruleset, Object.keys(houseRules).length > 0 ? houseRules : undefined);
  }

  /** The GM's map. It is kept between calls, because a board asks it about every character's hex. */
  get map(): MapReader | undefined {
    const map = this.state.get("map");
    if (this.reader?.map !== map) this.reader = map ? new MapReader(map) : undefined;
    return this.reader;
  }

  /** Does all of the work or, if it throws, none of it: in memory as on disk. */
  atomically<T>(work: () => T): T {
    const { writes } = this.db;
    const [notices, differences] = [this.notices.length, this.newDifferences.length];
    try {
      return this.storage.transactionSync(work);
    } catch (error) {
      this.notices.length = notices;
      this.newDifferences.splice(differences);
      this.state.unstage();
      if (this.db.writes !== writes) {
        for (const cache of [this.meta, this.secrets, this.state, this.entries]) cache.forget();
      }
      if (error instanceof RefusalThatWrites) error.write();
      throw error;
    }
  }

  /** Does the work to see what it gives, and then takes all of it back. */
  tentatively<T>(work: () => T): T {
    let result: T | undefined;
    try {
      this.atomically(() => {
        result = work();
        throw ROLL_BACK;
      });
    } catch (error) {
      if (error !== ROLL_BACK) throw error;
    }
    return result as T;
  }
}
