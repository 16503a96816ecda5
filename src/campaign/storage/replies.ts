import { DAY } from "../accrual.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { conflict, stop } from "../refusals.ts";
import type { Store } from "./store.ts";

/** Gives the answer that this idempotency key has had, or else makes it and keeps it. */
export function answerOnce({ db }: Store, key: string, digest: string, now: number, answer: () => string): string {
  const kept = db.first<{ digest: string; answer: string }>("SELECT digest, answer FROM replies WHERE key = ?", key);
  if (kept?.digest === digest) return kept.answer;
  if (kept) stop(conflict("idempotency-key-reused", "That Idempotency-Key was already used for a different request."));
  const made = answer();
  db.write("INSERT INTO replies VALUES (?, ?, ?, ?)", key, Math.floor(now / DAY), digest, made);
  return made;
}

/** At most once a day. */
export function sweepReplies({ db, meta }: Store, now: number): void {
  const today = Math.floor(now / DAY);
  if (meta.get("swept") === today) return;
  db.write("DELETE FROM replies WHERE day < ?", today - CAMPAIGN_LIMITS.idempotencyDays);
  meta.set("swept", today);
}
