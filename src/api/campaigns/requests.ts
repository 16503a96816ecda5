import type { Context } from "hono";
import type { CampaignRequest } from "../../campaign/dispatch.ts";
import { CAMPAIGN_LIMITS } from "../../campaign/limits.ts";
import { NO_KEY } from "../../campaign/refusals.ts";
import { pastLimit } from "../../engine/refusal.ts";
import type { App } from "../../env.ts";
import { originOf } from "../../links/answers.ts";

export const BASE = "/v1/campaigns";
export const PRIVATE = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

export function jsonAnswer(json: string | Uint8Array): Response {
  return new Response(json, { headers: { "content-type": "application/json", ...PRIVATE } });
}

export function bearerOf(c: Context<App>): string | undefined {
  return /^bearer +(.{1,500})$/i.exec(c.req.header("authorization") ?? "")?.[1];
}

export function campaignIdOf(c: Context<App>): string {
  return c.req.param("id") ?? "";
}

/** The parts of a request to a campaign that come from its headers. */
export function fromHeaders(c: Context<App>): Pick<CampaignRequest, "caller" | "idempotencyKey" | "origin"> {
  const key = bearerOf(c);
  if (!key) throw NO_KEY;
  const idempotencyKey = c.req.header("idempotency-key");
  if (idempotencyKey && idempotencyKey.length > CAMPAIGN_LIMITS.idempotencyKey) {
    throw pastLimit(`An Idempotency-Key is at most ${CAMPAIGN_LIMITS.idempotencyKey} characters long.`);
  }
  return { caller: { key }, idempotencyKey, origin: originOf(c.req.raw, c.env) };
}

/** A parameter that is left empty counts as not given. */
export function queryOf(c: Context<App>): Record<string, string> {
  return Object.fromEntries(Object.entries(c.req.query()).filter(([, value]) => value !== ""));
}
