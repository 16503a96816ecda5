import { CAMPAIGN_LIMITS } from "../limits.ts";
import { conflict, stop } from "../refusals.ts";
import { DAY } from "../time/accrual.ts";
import type { Store } from "./store.ts";

interface Attempt {
  readonly key: string;
  /** Of the request. */
  readonly digest: string;
  readonly now: number;
  /** Keep only the fact that it was answered. */
  readonly secret?: boolean;
}

const ALREADY_ISSUED = conflict(
  "already-issued",
  "That was already done, and the key that it gave is shown only once. If it never arrived, have it replaced.",
);

/** Gives the answer that this idempotency key has had, or else makes it and keeps it. */
export function answerOnce({ db }: Store, { key, digest, now, secret }: Attempt, answer: () => string): string {
  const kept = db.first<{ digest: string; answer: string }>("SELECT digest, answer FROM replies WHERE key = ?", key);
  if (kept?.digest === digest) return secret ? stop(ALREADY_ISSUED) : kept.answer;
  if (kept) stop(conflict("idempotency-key-reused", "That Idempotency-Key was already used for a different request."));
  const made = answer();
  db.write("INSERT INTO replies VALUES (?, ?, ?, ?)", key, Math.floor(now / DAY), digest, secret ? "" : made);
  return made;
}

const SWEPT_AT_ONCE = 200;

/** Takes a few at a time until none is left, and then rests for the day. */
export function sweepReplies({ db, meta }: Store, now: number): void {
  const today = Math.floor(now / DAY);
  if (meta.get("swept") === today) return;
  const query = "SELECT key FROM replies WHERE day < ? LIMIT ?";
  const old = db.all<{ key: string }>(query, today - CAMPAIGN_LIMITS.idempotencyDays, SWEPT_AT_ONCE);
  for (const { key } of old) db.write("DELETE FROM replies WHERE key = ?", key);
  if (old.length < SWEPT_AT_ONCE) meta.set("swept", today);
}
