import { changedKeys } from "../../engine/records.ts";
import { type CharacterState, foldedName, isActive, journeyIdOf, ownDayOf } from "../state.ts";
import type { Database } from "./database.ts";

/** What a character can be looked up by. It is made from their row, so that a lookup need not read any sheet. */
export type Card = {
  readonly id: string;
  readonly name: string;
  /** The name as it is matched against what someone typed. */
  readonly folded: string;
  readonly owner: string;
  readonly party: string | null;
  readonly journey: string | null;
  readonly active: 0 | 1;
  readonly day: number;
};

/** The values that a card must have. `start` is what its folded name must begin with. */
export type CardFilter = Partial<Pick<Card, "folded" | "owner" | "party" | "journey" | "active"> & { start: string }>;

export function cardOf(character: CharacterState): Card {
  const { id, owner, sheet, party = null } = character;
  return {
    id,
    name: sheet.name,
    folded: foldedName(sheet.name),
    owner,
    party,
    journey: journeyIdOf(character) ?? null,
    active: isActive(character) ? 1 : 0,
    day: ownDayOf(character),
  };
}

export function fits(card: Card, filter: CardFilter): boolean {
  return Object.entries(filter).every(([column, value]) =>
    column === "start" ? card.folded.startsWith(`${value}`) : card[column as keyof Card] === value,
  );
}

const COLUMNS = "id, name, folded, owner, party, journey, active, day";
const CARDS = `SELECT ${COLUMNS} FROM cards`;

/** The index of the characters that have been written. */
export class Cards {
  /** Actions and menus ask the same things many times, so the answers are kept until any card changes. */
  private readonly answers = new Map<string, readonly Card[]>();

  constructor(private readonly db: Database) {}

  /** They come in the order in which the characters were made. A `limit` of -1 is none. */
  matching(filter: CardFilter, limit = -1): readonly Card[] {
    const tests = Object.keys(filter).map((column, at) =>
      column === "start" ? `folded BETWEEN ?${at + 1} AND ?${at + 1} || char(1114111)` : `${column} IS ?${at + 1}`,
    );
    const query = `${CARDS} WHERE ${tests.join(" AND ") || "1"} ORDER BY rowid LIMIT ${limit}`;
    const values = Object.values(filter);
    // People can type any name, so answers by name would pile up without end.
    return "folded" in filter || "start" in filter ? this.db.all<Card>(query, ...values) : this.kept(query, values);
  }

  /** The active characters who are furthest behind. */
  earliest(limit: number): readonly Card[] {
    return this.kept(`${CARDS} WHERE active = 1 ORDER BY day LIMIT ${limit}`, []);
  }

  private kept(query: string, values: readonly unknown[]): readonly Card[] {
    const key = query + JSON.stringify(values);
    const cards = this.answers.get(key) ?? this.db.all<Card>(query, ...values);
    this.answers.set(key, cards);
    return cards;
  }

  forget(): void {
    this.answers.clear();
  }

  /** Cloudflare bills for each index that a write touches, so this sets only the columns that differ. */
  update(before: CharacterState | null, after: CharacterState | null): void {
    if (!before || !after) this.forget();
    if (before && !after) this.db.write("DELETE FROM cards WHERE id = ?", before.id);
    if (!after) return;
    const card = cardOf(after);
    if (!before) {
      this.db.write(`INSERT INTO cards (${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, ...Object.values(card));
      return;
    }
    const changed = changedKeys(cardOf(before), card) as (keyof Card)[];
    if (changed.length === 0) return;
    this.forget();
    const assignments = changed.map((column) => `${column} = ?`).join(", ");
    this.db.write(`UPDATE cards SET ${assignments} WHERE id = ?`, ...changed.map((column) => card[column]), card.id);
  }
}
