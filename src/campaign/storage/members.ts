import { pastLimit } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { Member } from "../contract.ts";
import { hashOf, newKey } from "../keys.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Database } from "./database.ts";

type MemberRow = Pick<Member, keyof Member>;

const MEMBERS = "SELECT id, name, role FROM members";
const FURTHER_KEYS = 20;

/** Who belongs to the campaign, and the keys and outside identities that stand for them. */
export class Members {
  /** `onKeyDropped` hears when a key is replaced, and again when a former one stops working. */
  constructor(
    private readonly db: Database,
    private readonly onKeyDropped: (memberId: string) => void,
  ) {}

  all(): Member[] {
    return this.db.all<MemberRow>(`${MEMBERS} ORDER BY rowid`);
  }

  get(id: string): Member | undefined {
    return this.db.first<MemberRow>(`${MEMBERS} WHERE id = ?`, id);
  }

  withKey(key: string): Member | undefined {
    const hash = hashOf(key);
    const query = "SELECT id, name, role, former_hash FROM members WHERE key_hash = ?1 OR former_hash = ?1";
    const row = this.db.first<MemberRow & { former_hash: string | null }>(query, hash);
    if (!row) {
      return this.db.first<MemberRow>(`${MEMBERS} WHERE id = (SELECT member FROM further_keys WHERE hash = ?)`, hash);
    }
    const { former_hash: formerHash, ...member } = row;
    // The first use of a new key ends the former one.
    if (formerHash !== null && formerHash !== hash) {
      this.db.write("UPDATE members SET former_hash = NULL WHERE id = ?", member.id);
      this.dropKey(member.id);
    }
    return member;
  }

  /** An identity is one that a platform has vouched for, such as "discord:<server>:<user>". */
  withIdentity(identity: string): Member | undefined {
    return this.db.first<MemberRow>(
      `${MEMBERS} WHERE id = (SELECT member FROM identities WHERE identity = ?)`,
      identity,
    );
  }

  bind(identity: string, memberId: string): void {
    this.db.write("INSERT OR REPLACE INTO identities VALUES (?, ?)", identity, memberId);
  }

  /** They have no key until one is issued. */
  add(members: readonly Member[]): void {
    if (this.db.number("SELECT count(*) FROM members") + members.length > CAMPAIGN_LIMITS.members) {
      throw pastLimit(`A campaign has at most ${grouped(CAMPAIGN_LIMITS.members)} members.`);
    }
    this.db.write(
      "INSERT INTO members (id, name, role) SELECT value ->> 'id', value ->> 'name', value ->> 'role' FROM json_each(?)",
      JSON.stringify(members),
    );
  }

  change({ id, name, role }: Member): void {
    this.db.write("UPDATE members SET name = ?, role = ? WHERE id = ?", name, role, id);
  }

  /** Their old key stops working. `former` goes on until the new one is used, in case that never reaches them. */
  issueKey(id: string, former?: string): string {
    const key = newKey();
    const held =
      "SELECT 1 FROM members WHERE id = ?1 AND key_hash NOT NULL UNION SELECT 1 FROM further_keys WHERE member = ?1";
    if (this.db.first(held, id)) this.dropKey(id);
    this.db.write(
      "UPDATE members SET key_hash = ?, former_hash = ? WHERE id = ?",
      hashOf(key),
      former ? hashOf(former) : null,
      id,
    );
    return key;
  }

  /** One more key, beside those that they have. Only their newest further keys are kept. */
  issueFurtherKey(id: string): string {
    const key = newKey();
    this.db.write("INSERT INTO further_keys VALUES (?, ?)", hashOf(key), id);
    this.db.write(
      "DELETE FROM further_keys WHERE rowid IN (SELECT rowid FROM further_keys WHERE member = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
      id,
      FURTHER_KEYS,
    );
    return key;
  }

  remove(id: string): void {
    this.db.write("DELETE FROM further_keys WHERE member = ?", id);
    this.db.write("DELETE FROM members WHERE id = ?", id);
    this.db.write("DELETE FROM identities WHERE member = ?", id);
  }

  /** Whoever held the old key may have linked a chat account or taken a link code, so those go too. */
  private dropKey(id: string): void {
    for (const table of ["identities", "chat_people", "chat_codes", "further_keys"]) {
      this.db.write(`DELETE FROM ${table} WHERE member = ?`, id);
    }
    this.onKeyDropped(id);
  }
}
