import type { Context } from "hono";
import ipaddr from "ipaddr.js";
import { Refusal } from "../../engine/refusal.ts";
import type { App } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { bearerOf } from "./requests.ts";

const SECRET_NEEDED = new Refusal(
  401,
  "secret-needed",
  "Starting or importing a campaign on this server takes a secret. Ask whoever hosts it.",
);
const WRONG_SECRET = new Refusal(401, "wrong-secret", "That is not this server's secret for new campaigns.");
const NOT_THE_HOST = new Refusal(401, "not-the-host", "That takes this server's HOST_SECRET, which only its host has.");

/** One IPv6 customer holds a whole /64, so all of its addresses share a rate limit. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(":") : parsed.toString();
}

/** Counts one attempt from the caller's network, and refuses it if it is one too many. */
export async function countAttempt(c: Context<App>, limiter: RateLimit | undefined, what: string): Promise<void> {
  if (!limiter || c.env.RATE_LIMIT === "off") return;
  const { success } = await limiter.limit({ key: networkOf(c.req.header("cf-connecting-ip") ?? "") });
  if (!success) throw new Refusal(429, "rate-limit", `Too many ${what} have come from your address. Wait a minute.`);
}

/** Refuses a caller who may not create or import a campaign now. */
export async function authorizeFounder(c: Context<App>): Promise<void> {
  const secret = c.env.CREATE_SECRET?.trim();
  if (secret && !bearerOf(c)) throw SECRET_NEEDED;
  // The attempt is counted before the secret is checked, so that the limit also slows guessing.
  await countAttempt(c, c.env.NEW_CAMPAIGNS, "new campaigns");
  if (secret && !sameSecret(bearerOf(c), secret)) throw WRONG_SECRET;
}

/** Refuses everyone but whoever hosts the server. While `HOST_SECRET` is unset, that is everyone. */
export async function authorizeHost(c: Context<App>): Promise<void> {
  const secret = c.env.HOST_SECRET?.trim();
  await countAttempt(c, c.env.WRONG_KEYS, "tries");
  if (!secret || !sameSecret(bearerOf(c), secret)) throw NOT_THE_HOST;
}
