import { Hono } from "hono";
import { oddsOf } from "../engine/odds.ts";
import { orThrow } from "../engine/refusal.ts";
import type { App } from "../env.ts";
import { orderFor } from "../rules/index.ts";
import { answer, answerRoll, originOf } from "./answers.ts";
import { jsonOf } from "./body.ts";
import { open, preflight } from "./open.ts";

export const stateless = new Hono<App>()
  .post(
    "/v1/roll",
    open(async (c) => answerRoll(await jsonOf(c.req.raw), originOf(c.req.raw, c.env))),
  )
  .post(
    "/v1/:ruleset/:activity",
    open(async (c) => {
      const order = orderFor(c.req.param("ruleset") ?? "", c.req.param("activity") ?? "", await jsonOf(c.req.raw));
      return answer(orThrow(order), originOf(c.req.raw, c.env));
    }),
  )
  .post(
    "/v1/:ruleset/:activity/odds",
    open(async (c) => {
      const order = orderFor(c.req.param("ruleset") ?? "", c.req.param("activity") ?? "", await jsonOf(c.req.raw));
      return orThrow(oddsOf(orThrow(order)));
    }),
  )
  .options("/v1/*", (c) => (c.req.path.startsWith("/v1/campaigns") ? c.notFound() : preflight()));
