import type { Context } from "hono";
import ipaddr from "ipaddr.js";
import { Refusal } from "../../engine/refusal.ts";
import type { App } from "../../env.ts";
import { problem } from "../../http/problem.ts";
import { sameSecret } from "../../http/secret.ts";

/** The period of the rate limits in wrangler.toml. */
const RATE_PERIOD_SECONDS = "60";
const CHALLENGE = { "www-authenticate": "Bearer" };

const SECRET_NEEDED = new Refusal(
  401,
  "secret-needed",
  "Starting or importing a campaign on this server takes a secret. Ask whoever hosts it.",
);
const WRONG_SECRET = new Refusal(401, "wrong-secret", "That is not this server's secret for new campaigns.");

/** One IPv6 customer holds a whole /64, so all of its addresses share a rate limit. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(":") : parsed.toString();
}

/** Counts one attempt from the caller's network. Returns the 429 answer if it is one too many. */
export async function overLimit(
  c: Context<App>,
  limiter: RateLimit | undefined,
  what: string,
): Promise<Response | undefined> {
  if (!limiter || c.env.RATE_LIMIT === "off") return undefined;
  const { success } = await limiter.limit({ key: networkOf(c.req.header("cf-connecting-ip") ?? "") });
  if (success) return undefined;
  const refusal = new Refusal(429, "rate-limit", `Too many ${what} have come from your address. Wait a minute.`);
  return problem(refusal, { "retry-after": RATE_PERIOD_SECONDS });
}

/** Returns the answer to a caller who may not create or import a campaign now. */
export async function newCampaignRefusal(c: Context<App>): Promise<Response | undefined> {
  const secret = c.env.CREATE_SECRET?.trim();
  const sent = /^bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
  if (secret && !sent) return problem(SECRET_NEEDED, CHALLENGE);
  // The attempt is counted before the secret is checked, so that the limit also slows guessing.
  const limited = await overLimit(c, c.env.NEW_CAMPAIGNS, "new campaigns");
  if (limited) return limited;
  return secret && !sameSecret(sent, secret) ? problem(WRONG_SECRET, CHALLENGE) : undefined;
}
