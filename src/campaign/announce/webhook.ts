import type { Announcing } from "../chat-links/contract.ts";
import type { Store } from "../storage/store.ts";

/** Kept among the campaign's secrets, as its address is its credential. */
export interface Webhook extends Omit<Announcing, "waiting"> {
  readonly url: string;
  /** Failed tries at the oldest announcement. */
  readonly attempts: number;
  /** Nothing is posted before this time. */
  readonly notBefore: number;
}

const ADDRESSES = [
  [
    "discord",
    /^https:\/\/(?:(?:canary|ptb)\.)?discord(?:app)?\.com\/api(?:\/v\d+)?\/webhooks\/\d+\/[\w-]+(?:\?thread_id=\d+)?$/,
  ],
  ["slack", /^https:\/\/hooks\.slack\.com\/services\/\w+\/\w+\/\w+$/],
] as const;

/** Whose incoming webhook it is. The server calls no other address. */
export function platformOf(url: string): Announcing["platform"] | undefined {
  return ADDRESSES.find(([, pattern]) => pattern.test(url))?.[0];
}

export function webhookOf({ secrets }: Store): Webhook | undefined {
  return secrets.get("webhook");
}

export function keepWebhook({ secrets }: Store, webhook: Webhook | undefined): void {
  secrets.set("webhook", webhook);
}

export function waitingIn({ db }: Store): number {
  return db.number("SELECT count(*) FROM announcements");
}

export function announcing(store: Store): Announcing | null {
  const webhook = webhookOf(store);
  if (!webhook) return null;
  const { platform, stopped, problem } = webhook;
  return { platform, waiting: waitingIn(store), stopped, problem };
}
