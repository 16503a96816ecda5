import { capitalised } from "../../engine/words.ts";
import { DISCORD_AGENT, discordMessage } from "../../present/messages/discord.ts";
import type { Message } from "../../present/messages/message.ts";
import { slackMessage } from "../../present/messages/slack.ts";
import type { Webhook } from "./webhook.ts";

/** What to do after a post. "drop" means that the platform will never take this message, and "stop" that it will take none. */
export type Verdict =
  | {
      readonly next: "posted";
      readonly problem?: undefined;
      /** The address for later posts, if it has changed. */
      readonly url?: string;
    }
  | { readonly next: "retry" | "drop" | "stop"; readonly problem: string; readonly wait?: number };

const TIMEOUT_MS = 10_000;
const MAX_WAIT_MS = 24 * 60 * 60_000;
/** Discord's error codes. */
const DISCORD_ERROR = { unknownThread: 10_003, threadNeeded: 220_001 };
const FORUM_POST_TITLE = "Downtime";

/** A call to a platform. Its address is a credential. */
export interface Outgoing {
  readonly method: "POST" | "PATCH" | "DELETE";
  readonly url: string;
  readonly body?: object;
}

export function callPlatform({ method, url, body }: Outgoing, timeoutMs: number): Promise<Response> {
  return fetch(url, {
    method,
    headers: { "content-type": "application/json", "user-agent": DISCORD_AGENT },
    body: body && JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  });
}

/** How many milliseconds a busy platform asks us to wait. It says so in the body, or in `Retry-After` as seconds or a date. */
export async function askedWait(response: Response): Promise<number | undefined> {
  const body = await response
    .json<{ retry_after?: number; parameters?: { retry_after?: number } } | null>()
    .catch(() => null);
  const said = body?.retry_after ?? body?.parameters?.retry_after ?? response.headers.get("retry-after");
  const wait = Number(said) * 1000 || Date.parse(`${said}`) - Date.now();
  return wait > 0 ? Math.min(wait, MAX_WAIT_MS) : undefined;
}

function postFor({ platform, url }: Webhook, message: Message, threadName: string | undefined): Outgoing {
  if (platform === "slack") return { method: "POST", url, body: slackMessage(message) };
  // Without `wait`, Discord answers 204 even to a message that it did not save.
  const waiting = `${url}${url.includes("?") ? "&" : "?"}wait=true`;
  return { method: "POST", url: waiting, body: { ...discordMessage(message), thread_name: threadName } };
}

/** Never throws, and never reveals the address. `threadName` starts a post in a Discord forum channel. */
export async function post(webhook: Webhook, message: Message, threadName?: string): Promise<Verdict> {
  const { platform, url } = webhook;
  const who = capitalised(platform);
  const response = await callPlatform(postFor(webhook, message, threadName), TIMEOUT_MS).catch(() => undefined);
  if (!response) return { next: "retry", problem: `${who} could not be reached.` };
  const { status } = response;
  if (response.ok && threadName) {
    const thread = (await response.json<{ channel_id?: string }>().catch(() => undefined))?.channel_id;
    return { next: "posted", url: thread && `${url}?thread_id=${encodeURIComponent(thread)}` };
  }
  if (response.ok) return { next: "posted" };
  const problem = `${who} answered ${status}.`;
  if (status === 408 || status === 429 || status >= 500)
    return { next: "retry", problem, wait: await askedWait(response) };
  const code = (await response.json<{ code?: number }>().catch(() => undefined))?.code;
  if (code === DISCORD_ERROR.threadNeeded && !threadName) return post(webhook, message, FORUM_POST_TITLE);
  if ((status === 400 || status === 413) && code !== DISCORD_ERROR.unknownThread) return { next: "drop", problem };
  return { next: "stop", problem: `${problem} Announcing has stopped: set a new webhook address.` };
}
