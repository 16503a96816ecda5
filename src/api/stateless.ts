import { type Context, Hono } from "hono";
import { read } from "../engine/input/input.ts";
import { orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import { houseOf, type ParsedRequest, parseRequest, readHouseRules } from "../engine/run/request.ts";
import type { App } from "../env.ts";
import { jsonOf, limitBody } from "../http/body.ts";
import { answer, answerRoll, originOf } from "../links/answers.ts";
import { checkedHouseRules } from "../present/catalogue.ts";
import { findRuleset } from "../rules/index.ts";
import { packRequest, packsOf, withPack } from "../rules/packs.ts";
import { quietRefusals } from "./quiet-refusals.ts";

const ACTIVITY = "/v1/:ruleset/:activity";

async function readActivity(c: Context<App, typeof ACTIVITY>): Promise<ParsedRequest> {
  const ruleset = orThrow(findRuleset(c.req.param("ruleset")));
  return orThrow(parseRequest(ruleset, c.req.param("activity"), await jsonOf(c.req.raw)));
}

/** The routes that store nothing and take no key. */
export const stateless: Hono<App> = new Hono<App>()
  .post("/v1/roll", limitBody(), async (c) => c.json(answerRoll(await jsonOf(c.req.raw), originOf(c.req.raw, c.env))))
  .post("/v1/rulesets/:ruleset/house-rules", limitBody(), async (c) => {
    const ruleset = orThrow(findRuleset(c.req.param("ruleset")));
    const houseRules = orThrow(readHouseRules(ruleset, await jsonOf(c.req.raw)));
    return c.json(checkedHouseRules(ruleset, houseRules, houseOf(ruleset, houseRules)));
  })
  .get("/v1/rulesets/:ruleset/packs", (c) => c.json({ packs: packsOf(orThrow(findRuleset(c.req.param("ruleset")))) }))
  .post("/v1/rulesets/:ruleset/packs", limitBody(), async (c) => {
    const ruleset = orThrow(findRuleset(c.req.param("ruleset")));
    const { pack, houseRules } = orThrow(read(packRequest, await jsonOf(c.req.raw)));
    return c.json(orThrow(withPack(ruleset, orThrow(readHouseRules(ruleset, houseRules)), pack)));
  })
  .post(ACTIVITY, limitBody(), async (c) => c.json(answer(await readActivity(c), originOf(c.req.raw, c.env))))
  .post(`${ACTIVITY}/odds`, quietRefusals, limitBody(), async (c) => c.json(orThrow(oddsOf(await readActivity(c)))));
