import type { Context, Handler } from "hono";
import type { CampaignRequest } from "../../campaign/dispatch.ts";
import { CAMPAIGN_LIMITS } from "../../campaign/limits.ts";
import { NO_KEY, stop } from "../../campaign/refusals.ts";
import { pastLimit, RefusalError } from "../../engine/refusal.ts";
import type { App } from "../../env.ts";
import { problem } from "../../http/problem.ts";
import { originOf } from "../../links/answers.ts";
import { overLimit } from "./admission.ts";

export const BASE = "/v1/campaigns";
export const PRIVATE = { "cache-control": "no-store", "x-content-type-options": "nosniff" };
const JSON_ANSWER = { headers: new Headers({ "content-type": "application/json", ...PRIVATE }) };

export function jsonAnswer(json: string): Response {
  return new Response(json, JSON_ANSWER);
}

export function bearerOf(c: Context<App>): string | undefined {
  return /^bearer +(\S{1,200})$/i.exec(c.req.raw.headers.get("authorization") ?? "")?.[1];
}

/** What every request to a campaign carries. */
export function envelopeOf(c: Context<App>, operation: string): CampaignRequest {
  const key = bearerOf(c) ?? stop(NO_KEY);
  const idempotencyKey = c.req.raw.headers.get("idempotency-key") ?? undefined;
  if (idempotencyKey && idempotencyKey.length > CAMPAIGN_LIMITS.idempotencyKey) {
    stop(pastLimit(`An Idempotency-Key is at most ${CAMPAIGN_LIMITS.idempotencyKey} characters long.`));
  }
  return { caller: { key }, operation, idempotencyKey, origin: originOf(c.req.raw, c.env) };
}

/** A parameter left empty is not given. */
export function queryOf(c: Context<App>): Record<string, string> {
  return Object.fromEntries(Object.entries(c.req.query()).filter(([, value]) => value !== ""));
}

/** Only a key that proves wrong is counted, so a right one works whatever its neighbours try. */
export function keyed(handle: (c: Context<App>, id: string) => Promise<Response>): Handler<App> {
  return async (c) => {
    try {
      return await handle(c, c.req.param("id") ?? "");
    } catch (error) {
      if (!(error instanceof RefusalError) || error.status !== 401) throw error;
      const limited = error.code === "wrong-key" && (await overLimit(c, c.env.WRONG_KEYS, "wrong keys"));
      return limited || problem(error.refusal, { "www-authenticate": "Bearer" });
    }
  };
}
