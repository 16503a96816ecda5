import { Hono } from "hono";
import { orThrow } from "../engine/refusal.ts";
import { houseOf, readHouseRules } from "../engine/request.ts";
import type { App } from "../env.ts";
import { findRuleset, RULESETS } from "../rules/index.ts";
import { jsonOf } from "./body.ts";
import { checkedHouseRules, rulesetEntry } from "./catalogue.ts";
import { open } from "./open.ts";

// Built at start-up, which has a second to spare; a request has 10 ms.
const catalogue = RULESETS.map(rulesetEntry);
const catalogueJson = JSON.stringify(catalogue);

export const reference = new Hono<App>()
  .get(
    "/v1/rulesets",
    open(() => catalogueJson),
  )
  .post(
    "/v1/rulesets/:ruleset/house-rules",
    open(async (c) => {
      const ruleset = orThrow(findRuleset(c.req.param("ruleset") ?? ""));
      const houseRules = orThrow(readHouseRules(ruleset, await jsonOf(c.req.raw)));
      return checkedHouseRules(ruleset, houseRules, houseOf(ruleset, houseRules));
    }),
  );
