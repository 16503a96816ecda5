import { Hono } from "hono";
import { oddsOf } from "../engine/odds.ts";
import { orThrow } from "../engine/refusal.ts";
import { type Order, readOrder } from "../engine/request.ts";
import type { App } from "../env.ts";
import { RULESETS } from "../rules/index.ts";
import { answer, answerRoll, originOf } from "./answers.ts";
import { jsonOf } from "./body.ts";
import { open } from "./open.ts";
import { quietRefusals } from "./quiet-refusals.ts";
import { bodyOf } from "./result-body.ts";

export const stateless = new Hono<App>().post(
  "/v1/roll",
  open(async (c) => answerRoll(await jsonOf(c.req.raw), originOf(c.req.raw, c.env))),
);

// A route for each rule set: `/v1/:ruleset` would overlap `/v1/campaigns`, and cost Hono its fast router.
for (const ruleset of RULESETS) {
  const orderOf = (activity = "", body: unknown): Order => orThrow(readOrder(ruleset, activity, body));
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
