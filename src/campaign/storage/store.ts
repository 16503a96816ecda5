import { orThrow } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { houseOf } from "../../engine/run/request.ts";
import type { House, Ruleset } from "../../engine/run/ruleset.ts";
import { findRuleset } from "../../rules/index.ts";
import { unlinkMember } from "../chat-links/links.ts";
import type { CampaignFile } from "../contract.ts";
import { tokenStart } from "../log/link.ts";
import type { Counted } from "../log/tally.ts";
import type { StateKey } from "../state.ts";
import { Database, Shelf } from "./database.ts";
import { Entries, type Filed } from "./entries.ts";
import { Members } from "./members.ts";
import { type Card, Roster } from "./roster.ts";
import { StateTable } from "./state-table.ts";

interface Meta {
  ruleset: string;
  inviteHash: string;
  faces: Counted;
  /** What an import in parts has yet to reach. */
  importing: CampaignFile["counts"];
  /** The entries up to this one came in a file. */
  imported: number;
  swept: number;
  roster: readonly Card[];
}

/** What an operation did that others should hear of, once it is committed. */
export type News =
  | { readonly filed: Filed }
  | { readonly keys: readonly StateKey[] }
  | { readonly dismissed: string; readonly stays?: true }
  | { readonly deleted: true };

/** Everything that one campaign keeps. */
export class Store {
  readonly db: Database;
  readonly meta: Shelf<Meta>;
  /** Never exported or logged: webhook addresses, link codes. */
  readonly secrets: Shelf<Fields>;
  readonly roster: Roster;
  readonly state: StateTable;
  readonly members: Members;
  readonly entries: Entries;
  readonly tokenStart: string;
  readonly news: News[] = [];
  private rules?: { readonly houseRules: Fields; readonly house: House };

  constructor(
    readonly id: string,
    readonly storage: DurableObjectStorage,
  ) {
    this.db = new Database(storage.sql);
    this.meta = new Shelf(this.db, "meta");
    this.secrets = new Shelf(this.db, "secrets");
    this.roster = new Roster(this.meta);
    this.state = new StateTable(this.db, this.roster);
    this.members = new Members(this.db, (dismissed) => {
      unlinkMember(this, dismissed);
      this.news.push({ dismissed });
    });
    this.entries = new Entries(this.db);
    this.tokenStart = tokenStart(id);
  }

  get ruleset(): Ruleset {
    return orThrow(findRuleset(this.meta.get("ruleset") as string));
  }

  /** The same object while the house rules stand, which is what the engine's caches go by. */
  get house(): House {
    const houseRules = this.state.get("houseRules");
    if (this.rules?.houseRules !== houseRules) {
      const changed = Object.keys(houseRules).length > 0 ? houseRules : undefined;
      this.rules = { houseRules, house: houseOf(this.ruleset, changed) };
    }
    return this.rules.house;
  }

  /** All of it or, if it throws, none: in memory as on disk. */
  atomically<T>(work: () => T): T {
    const { writes } = this.db;
    const news = this.news.length;
    try {
      return this.storage.transactionSync(() => {
        const done = work();
        this.roster.write();
        return done;
      });
    } catch (error) {
      this.news.length = news;
      this.state.unstage();
      if (this.db.writes !== writes) {
        for (const cache of [this.meta, this.secrets, this.roster, this.state, this.members, this.entries])
          cache.forget();
      }
      throw error;
    }
  }
}
