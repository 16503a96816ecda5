import { pastLimit } from "../../engine/refusal.ts";

export type Row = Record<string, SqlStorageValue>;

/** The JSON for a column. It refuses with `detail` if that takes more than `limit` bytes. */
export function jsonWithin(limit: number, value: unknown, detail: string): string {
  const json = JSON.stringify(value);
  if (Buffer.byteLength(json) > limit) throw pastLimit(detail);
  return json;
}

/** A campaign's SQL. Counting the writes tells whether a failed operation may have touched a cache. */
export class Database {
  writes = 0;

  constructor(private readonly sql: SqlStorage) {}

  all<T extends Row>(query: string, ...values: unknown[]): T[] {
    return this.sql.exec<T>(query, ...values).toArray();
  }

  first<T extends Row>(query: string, ...values: unknown[]): T | undefined {
    return this.all<T>(query, ...values)[0];
  }

  /** Rows until they hold about `size` characters of text, and whether more were left. */
  upTo<T extends Row>(size: number, query: string, ...values: unknown[]): { rows: T[]; cut: boolean } {
    const rows: T[] = [];
    let room = size;
    for (const row of this.sql.exec<T>(query, ...values)) {
      if (room <= 0) return { rows, cut: true };
      rows.push(row);
      for (const column in row) if (typeof row[column] === "string") room -= row[column].length;
    }
    return { rows, cut: false };
  }

  number(query: string, ...values: unknown[]): number {
    return Number(Object.values(this.first(query, ...values) ?? {})[0] ?? 0);
  }

  write(query: string, ...values: unknown[]): void {
    this.writes++;
    this.sql.exec(query, ...values);
  }
}

/** A table of named JSON values. */
export class JsonTable<Values> {
  private held: Partial<Values> = {};

  constructor(
    private readonly db: Database,
    private readonly table: "meta" | "secrets",
  ) {}

  get<Name extends keyof Values & string>(name: Name): Values[Name] | undefined {
    if (!(name in this.held)) {
      const row = this.db.first<{ value: string }>(`SELECT value FROM ${this.table} WHERE name = ?`, name);
      this.held[name] = row && JSON.parse(row.value);
    }
    return this.held[name];
  }

  /** `undefined` removes it. */
  set<Name extends keyof Values & string>(name: Name, value: Values[Name] | undefined): void {
    if (value === undefined) this.db.write(`DELETE FROM ${this.table} WHERE name = ?`, name);
    else this.db.write(`INSERT OR REPLACE INTO ${this.table} VALUES (?, ?)`, name, JSON.stringify(value));
    this.held[name] = value;
  }

  forget(): void {
    this.held = {};
  }
}
