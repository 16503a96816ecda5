import { Hono } from "hono";
import { chatOperations } from "../chat/index.ts";
import { orThrow } from "../engine/refusal.ts";
import { houseOf, readHouseRules } from "../engine/run/request.ts";
import type { App } from "../env.ts";
import { jsonOf } from "../http/body.ts";
import { checkedHouseRules, rulesetEntry } from "../http/catalogue.ts";
import { open } from "../http/open.ts";
import { findRuleset, RULESETS } from "../rules/index.ts";
import { campaignOperations } from "./campaigns/index.ts";
import { importOperations } from "./imports.ts";
import { manualPage } from "./manual/page.ts";
import { openApi } from "./openapi/document.ts";
import { generalOperations } from "./openapi/operations.ts";
import { page } from "./pages/layout.ts";
import { stylesheet } from "./pages/stylesheet.ts";

// Built at start-up, which has a second to spare; a request has 10 ms.
const catalogue = RULESETS.map(rulesetEntry);
const operations = [...generalOperations, ...importOperations, ...campaignOperations, ...chatOperations];
const catalogueJson = JSON.stringify(catalogue);
const openApiJson = JSON.stringify(openApi(catalogue, operations));
const manual = manualPage(catalogue, operations);

export const reference = new Hono<App>()
  .get("/pages.css", stylesheet)
  .get("/docs", () => page(manual))
  .get(
    "/openapi.json",
    open(() => openApiJson),
  )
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
