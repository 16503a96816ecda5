import type { Env } from "../env.ts";
import { DISCORD_AGENT } from "../present/messages/discord.ts";
import type { Message } from "../present/messages/message.ts";
import { COMMAND_LIMITS } from "./limits.ts";

const RETRY_DELAYS_MS = [500, 2_000];
const TIMEOUT_MS = 8_000;

export const WORKING = "Working on it…";

/** One verified request from a platform. */
export interface Webhook {
  readonly request: Request;
  readonly body: Buffer;
  readonly env: Env;
  /** What the platform's requests are verified with. */
  readonly secret: string;
  /** Keeps work going after the response has been sent. */
  readonly background: (work: Promise<unknown>) => void;
}

interface Answering {
  /** The response that holds the answer. */
  now(message: Message): Response;
  /** The response that says that an answer will follow. */
  acknowledge(): Response;
  later(message: Message): Promise<unknown>;
}

function pause(ms: number): Promise<undefined> {
  return new Promise((resolve) => setTimeout(() => resolve(undefined), ms));
}

/** Past its deadline a platform shows an error, although the command still happens. So a slow one is answered later. */
export async function answerInTime(
  { background }: Webhook,
  answer: Promise<Message>,
  { now, acknowledge, later }: Answering,
): Promise<Response> {
  const message = await Promise.race([answer, pause(COMMAND_LIMITS.acknowledgeAfter)]);
  if (message) return now(message);
  background(answer.then(later));
  return acknowledge();
}

/**
 * Sends JSON to a platform, and says whether it was taken. It tries again only after an answer that shows that nothing
 * was posted, so that no result arrives twice. Discord answers 404 until it has seen our acknowledgement.
 */
export async function sendJson(method: string, url: string, body?: object): Promise<boolean> {
  for (const delay of [0, ...RETRY_DELAYS_MS]) {
    await pause(delay);
    const response = await fetch(url, {
      method,
      headers: { "content-type": "application/json", "user-agent": DISCORD_AGENT },
      body: body && JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => undefined);
    if (response?.ok) return true;
    if (![404, 429, 503].includes(response?.status ?? 0)) break;
  }
  // The address is a credential, so only its host is logged.
  console.error(`${new URL(url).host} did not take a reply.`);
  return false;
}

/** Whether the buttons of the message that this one answers have no further use. */
export function spendsButtons({ aside, isStale }: Message): boolean {
  return !aside || isStale === true;
}
