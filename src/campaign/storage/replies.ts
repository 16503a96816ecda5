import { CAMPAIGN_LIMITS } from "../limits.ts";
import { conflict } from "../refusals.ts";
import type { Store } from "./store.ts";

const DAY = 86_400_000;
/** A row holds 2 MB, so a longer answer goes on in further rows, under its key with a line break and a number. */
const PART = /.{1,400000}/gsu;

interface Attempt {
  readonly key: string;
  /** Of the request. */
  readonly digest: string;
  readonly now: number;
  /** Keep only the fact that it was answered. */
  readonly secret?: boolean;
  /** Keep nothing unless the campaign changed, so that a request that only looked can be answered afresh. */
  readonly onlyIfChanged?: boolean;
}

const ALREADY_ISSUED = conflict(
  "already-issued",
  "That was already done, and the key that it gave is shown only once. If it never arrived, have it replaced.",
);

/** Gives the answer that this idempotency key has had, or else makes it and keeps it. */
export function answerOnce<Answer>({ db, notices }: Store, attempt: Attempt, answer: () => Answer): Answer {
  const { key, digest, now, secret, onlyIfChanged } = attempt;
  const kept = db.first<{ digest: string; answer: string }>("SELECT digest, answer FROM replies WHERE key = ?", key);
  if (kept?.digest === digest && secret) throw ALREADY_ISSUED;
  if (kept?.digest === digest) {
    const query = "SELECT answer FROM replies WHERE key > ?1 || char(10) AND key < ?1 || char(11) ORDER BY key";
    return JSON.parse([kept, ...db.all<{ answer: string }>(query, key)].map(({ answer }) => answer).join(""));
  }
  if (kept) throw conflict("idempotency-key-reused", "That Idempotency-Key was already used for a different request.");
  const made = answer();
  if (onlyIfChanged && notices.length === 0) return made;
  const parts = (!secret && JSON.stringify(made)?.match(PART)) || [""];
  for (const [at, part] of parts.entries()) {
    const partKey = at === 0 ? key : `${key}\n${String(at).padStart(4, "0")}`;
    db.write("INSERT INTO replies VALUES (?, ?, ?, ?)", partKey, Math.floor(now / DAY), digest, part);
  }
  return made;
}

const SWEPT_AT_ONCE = 200;

/** Deletes expired answers, a few with each call. Once none is left, it does nothing until the next day. */
export function sweepReplies({ db, meta }: Store, now: number): void {
  const today = Math.floor(now / DAY);
  if (meta.get("swept") === today) return;
  const query = "SELECT key FROM replies WHERE day < ? LIMIT ?";
  const old = db.all<{ key: string }>(query, today - CAMPAIGN_LIMITS.idempotencyDays, SWEPT_AT_ONCE);
  for (const { key } of old) db.write("DELETE FROM replies WHERE key = ?", key);
  if (old.length < SWEPT_AT_ONCE) meta.set("swept", today);
}
