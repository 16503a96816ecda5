import { capitalised } from "../../engine/words.ts";
import { DISCORD_AGENT, discordMessage } from "../../present/messages/discord.ts";
import type { Message } from "../../present/messages/message.ts";
import { slackMessage } from "../../present/messages/slack.ts";
import type { Webhook } from "./webhook.ts";

/** `drop`: this message will never be taken. `stop`: nor will any other. */
export type Verdict =
  | { readonly next: "posted"; readonly problem?: undefined }
  | { readonly next: "retry" | "drop" | "stop"; readonly problem: string; readonly wait?: number };

const PATIENCE = 10_000;
const MOST_WAIT = 24 * 60 * 60_000;

/** In milliseconds. `Retry-After` is seconds or a date, and Discord may say it only in its body. */
async function askedWait(response: Response): Promise<number | undefined> {
  const said =
    response.headers.get("retry-after") ??
    (await response.json<{ retry_after?: number } | null>().catch(() => null))?.retry_after;
  const wait = Number(said) * 1000 || Date.parse(`${said}`) - Date.now();
  return wait > 0 ? Math.min(wait, MOST_WAIT) : undefined;
}

/** Never throws, and never tells the address. */
export async function post({ platform, url }: Webhook, message: Message): Promise<Verdict> {
  const who = capitalised(platform);
  const forDiscord = platform === "discord";
  // Without `wait`, Discord answers 204 even to a message that it did not save.
  const response = await fetch(forDiscord ? `${url}${url.includes("?") ? "&" : "?"}wait=true` : url, {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": forDiscord ? DISCORD_AGENT : "Interlude" },
    body: JSON.stringify(forDiscord ? discordMessage(message) : slackMessage(message)),
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => undefined);
  if (!response) return { next: "retry", problem: `${who} could not be reached.` };
  const { status } = response;
  if (response.ok) return { next: "posted" };
  const problem = `${who} answered ${status}.`;
  if (status === 408 || status === 429 || status >= 500)
    return { next: "retry", problem, wait: await askedWait(response) };
  if (status === 400 || status === 413) return { next: "drop", problem };
  return { next: "stop", problem: `${problem} Announcing has stopped: set a new webhook address.` };
}
