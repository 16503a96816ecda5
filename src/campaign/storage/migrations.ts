import type { Store } from "./store.ts";
import { upgradeCampaign } from "./upgrade.ts";

// Cloudflare bills for each row written, index rows too. WITHOUT ROWID and partial indexes keep those few.
const VERSION_1 = `
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE members (id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, role TEXT NOT NULL, key_hash TEXT UNIQUE, former_hash TEXT UNIQUE);
CREATE TABLE identities (identity TEXT PRIMARY KEY, member TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE state (key TEXT NOT NULL UNIQUE, entry INTEGER NOT NULL, value TEXT NOT NULL);
CREATE TABLE entries (id INTEGER PRIMARY KEY, status TEXT NOT NULL, member TEXT NOT NULL, code TEXT NOT NULL, body TEXT NOT NULL, undo TEXT);
CREATE INDEX unusual_entries ON entries (status, id) WHERE status <> 'done';
CREATE TABLE appearances (character TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (character, entry)) WITHOUT ROWID;
CREATE TABLE revisions (id INTEGER PRIMARY KEY, head INTEGER NOT NULL, entry INTEGER NOT NULL, body TEXT NOT NULL, undo TEXT);
CREATE TABLE replies (key TEXT PRIMARY KEY, day INTEGER NOT NULL, digest TEXT NOT NULL, answer TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE chat_channels (id TEXT PRIMARY KEY, platform TEXT NOT NULL, channel TEXT NOT NULL, linker TEXT NOT NULL, at TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE chat_people (id TEXT PRIMARY KEY, identity TEXT NOT NULL, platform TEXT NOT NULL, name TEXT NOT NULL, member TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE chat_codes (member TEXT PRIMARY KEY, hash TEXT NOT NULL, expires INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE announcements (id INTEGER PRIMARY KEY, message TEXT NOT NULL);`;

const VERSION_2 = `
INSERT INTO meta SELECT 'roster', json_group_array(json(card)) FROM (
  SELECT json_object('seat', rowid, 'id', value -> 'id', 'name', value -> '$.sheet.name', 'owner', value -> 'owner', 'retired', value -> 'retired', 'until', value -> 'until') AS card
  FROM state WHERE key GLOB 'character:*' AND value <> 'null' ORDER BY rowid);
INSERT INTO meta VALUES ('faces', json_object(
  'dice', json(coalesce((SELECT value FROM meta WHERE name = 'tally'), '{}')),
  'through', coalesce((SELECT value ->> 'entries' FROM meta WHERE name = 'importing'), (SELECT max(id) FROM entries), 0)));
DELETE FROM meta WHERE name = 'tally';`;

const VERSION_3 = `
  DELETE FROM meta WHERE name = 'roster';
  ALTER TABLE entries ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
  UPDATE entries SET position = id;
  CREATE INDEX entries_by_position ON entries (position);
  DROP INDEX unusual_entries;
  CREATE INDEX unusual_entries ON entries (status, position) WHERE status <> 'done';
  ALTER TABLE appearances RENAME COLUMN entry TO position;
  ALTER TABLE chat_people ADD COLUMN handle TEXT;`;

const VERSION_4 = `
  CREATE TABLE further_keys (hash TEXT NOT NULL UNIQUE, member TEXT NOT NULL);
  ALTER TABLE members ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE members ADD COLUMN seen_at TEXT NOT NULL DEFAULT '';
  ALTER TABLE entries RENAME COLUMN undo TO difference;
  ALTER TABLE revisions RENAME COLUMN undo TO difference;
  CREATE INDEX sessions ON entries (position) WHERE body ->> 'kind' = 'session';
  CREATE TABLE cards (id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, folded TEXT NOT NULL, owner TEXT NOT NULL, party TEXT, journey TEXT, active INTEGER NOT NULL, day INTEGER NOT NULL);
  CREATE INDEX cards_by_name ON cards (folded);
  CREATE INDEX cards_by_owner ON cards (owner);
  CREATE INDEX cards_by_party ON cards (party);
  CREATE INDEX cards_by_journey ON cards (journey);
  CREATE INDEX cards_by_day ON cards (day) WHERE active = 1;`;

/** Step n takes a database from version n to n + 1. A released step never changes. */
const MIGRATIONS: readonly string[] = [VERSION_1, VERSION_2, VERSION_3, VERSION_4];

/** 0 if the object holds no campaign. */
export function versionOf(sql: SqlStorage): number {
  if (sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'meta'").toArray().length === 0) return 0;
  return Number(sql.exec("SELECT value FROM meta WHERE name = 'version'").one().value);
}

export function migrate(store: Store, from: number): void {
  if (from > MIGRATIONS.length) throw new Error(`This campaign was stored by a newer release (schema ${from}).`);
  if (from === MIGRATIONS.length) return;
  const { sql } = store.storage;
  store.atomically(() => {
    for (const step of MIGRATIONS.slice(from)) sql.exec(step.trim());
    // An import that is under way is upgraded when its last part arrives.
    if (from > 0 && from < 4 && !store.meta.get("importing")) upgradeCampaign(store);
    sql.exec("INSERT OR REPLACE INTO meta VALUES ('version', ?)", String(MIGRATIONS.length));
  });
}
