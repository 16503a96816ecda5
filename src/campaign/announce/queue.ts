import { entryMessage } from "../chat-links/entry-message.ts";
import { CHAT_LIMITS } from "../chat-links/limits.ts";
import type { Entry } from "../contract.ts";
import type { Asker } from "../dispatch.ts";
import type { Store } from "../storage/store.ts";
import { post } from "./post.ts";
import { keepWebhook, waitingIn, webhookOf } from "./webhook.ts";

/** Slack takes about one message a second. */
const PACE = 1_000;
const MAX_BACKOFF_MS = 60 * 60_000;

/** Changes to settings and people are not announced. Nor is an undo or a reveal, because the entry that it changes is announced again. */
function isNews({ kind, about }: Entry): boolean {
  return kind !== "settings" && kind !== "people" && about === undefined;
}

function wake({ storage }: Store, notBefore: number): void {
  storage.setAlarm(Math.max(Date.now(), notBefore)).catch(console.error);
}

export function clearQueue({ db }: Store): void {
  db.write("DELETE FROM announcements");
}

/**
 * Called straight after a write, before anything is awaited, so what it stores is saved with that write.
 * `entries` gives the public part of those that were made or changed.
 */
export function afterCommit(store: Store, { caller }: Asker, entries: () => Entry[]): void {
  const webhook = webhookOf(store);
  // What is done in chat has had its answer there.
  if (!webhook || webhook.stopped || "identity" in caller) return;
  const news = entries().filter(isNews);
  if (news.length === 0) return;
  for (const entry of news) {
    store.db.write("INSERT INTO announcements (message) VALUES (?)", JSON.stringify(entryMessage(entry)));
  }
  store.db.write(
    "DELETE FROM announcements WHERE id <= (SELECT max(id) FROM announcements) - ?",
    CHAT_LIMITS.announcements,
  );
  wake(store, webhook.notBefore);
}

/** Posts the oldest announcement, and sets the alarm for the next. */
export async function onAlarm(store: Store): Promise<void> {
  const webhook = webhookOf(store);
  const oldest = store.db.first<{ id: number; message: string }>("SELECT * FROM announcements ORDER BY id LIMIT 1");
  if (!webhook || !oldest) return;
  if (webhook.notBefore > Date.now()) return wake(store, webhook.notBefore);

  const verdict = await post(webhook, JSON.parse(oldest.message));
  // The GM may have changed the address meanwhile.
  if (webhookOf(store)?.url !== webhook.url) return;
  const { next, problem } = verdict;
  const attempts = next === "retry" && webhook.attempts + 1 < CHAT_LIMITS.attempts ? webhook.attempts + 1 : 0;
  if (next === "stop") clearQueue(store);
  else if (attempts === 0)
    store.db.write("DELETE FROM announcements WHERE id = ? AND message = ?", oldest.id, oldest.message);
  const wait = next === "retry" ? (verdict.wait ?? Math.min(PACE * 2 ** attempts, MAX_BACKOFF_MS)) : PACE;
  const notBefore = Date.now() + wait;
  const url = (next === "posted" && verdict.url) || webhook.url;
  keepWebhook(store, { ...webhook, url, attempts, notBefore, problem, stopped: next === "stop" });
  if (waitingIn(store) > 0) wake(store, notBefore);
}
