import { Hono } from "hono";
import { orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import { type ParsedRequest, parseRequest } from "../engine/run/request.ts";
import type { App } from "../env.ts";
import { jsonOf } from "../http/body.ts";
import { open } from "../http/open.ts";
import { answer, answerRoll, originOf } from "../links/answers.ts";
import { RULESETS } from "../rules/index.ts";
import { quietRefusals } from "./quiet-refusals.ts";
import { bodyOf } from "./result-body.ts";

export const stateless = new Hono<App>().post(
  "/v1/roll",
  open(async (c) => answerRoll(await jsonOf(c.req.raw), originOf(c.req.raw, c.env))),
);

// A route for each rule set: `/v1/:ruleset` would overlap `/v1/campaigns`, and cost Hono its fast router.
for (const ruleset of RULESETS) {
  const orderOf = (activity = "", body: unknown): ParsedRequest => orThrow(parseRequest(ruleset, activity, body));
  stateless.post(
    `/v1/${ruleset.id}/:activity`,
    open(async (c) =>
      bodyOf(answer(orderOf(c.req.param("activity"), await jsonOf(c.req.raw)), originOf(c.req.raw, c.env))),
    ),
  );
  stateless.post(
    `/v1/${ruleset.id}/:activity/odds`,
    quietRefusals,
    open(async (c) => orThrow(oddsOf(orderOf(c.req.param("activity"), await jsonOf(c.req.raw))))),
  );
}
