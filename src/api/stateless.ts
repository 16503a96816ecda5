import { type Context, Hono } from "hono";
import { read } from "../engine/input/input.ts";
import { orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import { houseOf, type ParsedRequest, parseRequest, readHouseRules } from "../engine/run/request.ts";
import type { App } from "../env.ts";
import { jsonOf, limitBody } from "../http/body.ts";
import { handOver, heavy, heavyIfLarge } from "../http/heavy.ts";
import { answer, answerRoll, originOf } from "../links/answers.ts";
import { checkedHouseRules, exampleRequest } from "../present/catalogue.ts";
import { findRuleset, RULESETS } from "../rules/index.ts";
import { packRequest, packsOf, withPack } from "../rules/packs.ts";
import { quietRefusals } from "./quiet-refusals.ts";

const ACTIVITY = "/v1/:ruleset/:activity";

async function readActivity(c: Context<App, typeof ACTIVITY>): Promise<ParsedRequest> {
  const ruleset = orThrow(findRuleset(c.req.param("ruleset")));
  return orThrow(parseRequest(ruleset, c.req.param("activity"), await jsonOf(c.req)));
}

function isHeavy({ activity, options, repeat, houseRules }: ParsedRequest): boolean {
  return Boolean(repeat || houseRules || activity.isHeavy?.(options));
}

/**
 * Cloudflare gives a request 10 ms of CPU, and start-up a whole second. A rule set is slowest the first time that it is
 * used, because its code is compiled and its price list is indexed. So start-up plays its first activity and its shop.
 */
export function warmUp(): void {
  for (const ruleset of RULESETS) {
    for (const activity of ruleset.activities.filter(({ shop }, index) => index === 0 || shop)) {
      const example = { ...exampleRequest(ruleset, activity), seed: "start-up" };
      answer(orThrow(parseRequest(ruleset, activity.id, example)), "");
    }
  }
}

/** The routes that store nothing and take no key. */
export const stateless: Hono<App> = new Hono<App>()
  .post("/v1/roll", limitBody(), heavyIfLarge, async (c) =>
    c.json(answerRoll(await jsonOf(c.req), originOf(c.req.raw, c.env))),
  )
  .post("/v1/rulesets/:ruleset/house-rules", async (c) => {
    const ruleset = orThrow(findRuleset(c.req.param("ruleset")));
    const houseRules = orThrow(readHouseRules(ruleset, await jsonOf(c.req)));
    return c.json(checkedHouseRules(ruleset, houseRules, houseOf(ruleset, houseRules)));
  })
  .get("/v1/rulesets/:ruleset/packs", (c) => c.json({ packs: packsOf(orThrow(findRuleset(c.req.param("ruleset")))) }))
  .post("/v1/rulesets/:ruleset/packs", async (c) => {
    const ruleset = orThrow(findRuleset(c.req.param("ruleset")));
    const { pack, houseRules } = orThrow(read(packRequest, await jsonOf(c.req)));
    return c.json(orThrow(withPack(ruleset, orThrow(readHouseRules(ruleset, houseRules)), pack)));
  })
  .post(ACTIVITY, limitBody(), heavyIfLarge, async (c) => {
    const request = await readActivity(c);
    return (isHeavy(request) && (await handOver(c))) || c.json(answer(request, originOf(c.req.raw, c.env)));
  })
  .post(`${ACTIVITY}/odds`, quietRefusals, limitBody(), heavy, async (c) =>
    c.json(orThrow(oddsOf(await readActivity(c)))),
  );
