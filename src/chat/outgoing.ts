import { askedWait, callPlatform, type Outgoing } from "../campaign/announce/post.ts";
import type { ChannelAddress } from "../campaign/chat-links/contract.ts";
import { channelName } from "../campaign/chat-links/links.ts";
import type { Env } from "../env.ts";

const TIMEOUT_MS = 8_000;

/** "busy" is worth trying again, after `wait` milliseconds if the platform named a time. */
export type Attempt = { readonly is: "taken" | "refused" } | { readonly is: "busy"; readonly wait?: number };

/** Makes the call once. Never throws. */
export async function attempt(call: Outgoing): Promise<Attempt> {
  const { host } = new URL(call.url);
  const response = await callPlatform(call, TIMEOUT_MS).catch(() => undefined);
  if (!response) return { is: "busy" };
  const { ok, status } = response;
  if (ok) return { is: "taken" };
  // Discord answers 404 until it has seen our response to the interaction.
  const isEarly = status === 404 && host === "discord.com";
  if (status === 429 || status >= 500 || isEarly) return { is: "busy", wait: await askedWait(response) };
  console.error(`${host} refused a reply with ${status}.`);
  return { is: "refused" };
}

export function channelOf(env: Env, address: ChannelAddress): ReturnType<Env["CHANNELS"]["getByName"]> {
  return env.CHANNELS.getByName(channelName(address));
}

/**
 * Makes the calls in order. If the platform is busy, the channel makes the rest later. Returns false if the platform
 * refused one, and then makes no more.
 */
export async function send(env: Env, address: ChannelAddress, ...calls: Outgoing[]): Promise<boolean> {
  for (const [place, call] of calls.entries()) {
    const result = await attempt(call);
    if (result.is === "refused") return false;
    if (result.is === "busy") {
      await channelOf(env, address).sendLater(calls.slice(place), result.wait);
      break;
    }
  }
  return true;
}
