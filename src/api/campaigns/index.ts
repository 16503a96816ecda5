import { type Handler, Hono } from "hono";
import { callCampaign, send, stubOf } from "../../campaign/client.ts";
import { operationNamed } from "../../campaign/dispatch.ts";
import { CAMPAIGN_LIMITS } from "../../campaign/limits.ts";
import type { Operation } from "../../campaign/operation.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { houseOf } from "../../engine/run/request.ts";
import type { App } from "../../env.ts";
import { textOf } from "../../http/body.ts";
import { checkedHouseRules } from "../../http/catalogue.ts";
import { originOf } from "../../links/answers.ts";
import { findRuleset } from "../../rules/index.ts";
import { quietRefusals } from "../quiet-refusals.ts";
import { newCampaignRefusal } from "./admission.ts";
import { entryPage } from "./entry-page.ts";
import { openLive } from "./live.ts";
import { answerInParts } from "./parts.ts";
import { BASE, envelopeOf, jsonAnswer, keyed, queryOf } from "./requests.ts";
import { ROUTES, type Route } from "./routes.ts";

export { campaignOperations } from "./described.ts";

function bodyLimitOf({ takesFile }: Operation): number | undefined {
  return takesFile && CAMPAIGN_LIMITS.importBody;
}

function found(operation: string): Handler<App> {
  const most = bodyLimitOf(operationNamed(operation));
  return async (c) => {
    const { CAMPAIGNS } = c.env;
    const body = await textOf(c.req.raw, most);
    const refused = await newCampaignRefusal(c);
    if (refused) return refused;
    const request = { caller: { stranger: true }, operation, body, origin: originOf(c.req.raw, c.env) } as const;
    return jsonAnswer(await send(CAMPAIGNS.get(CAMPAIGNS.newUniqueId()), request));
  };
}

function forward({ name, operation, method, params: inPath }: Route): Handler<App> {
  const most = bodyLimitOf(operation);
  return keyed(async (c, id) => {
    // Read before any refusal: workerd may drop a connection whose body was left unread, and the next request with it.
    const body = method === "GET" ? undefined : await textOf(c.req.raw, most);
    const stub = stubOf(c.env, id);
    const request = envelopeOf(c, name);
    let params = method === "GET" ? queryOf(c) : undefined;
    for (const param of inPath) params = { ...params, [param]: c.req.param(param) ?? "" };
    if (operation.inParts) return answerInParts(c.env, id, { ...request, params }, operation.inParts);
    return jsonAnswer(await send(stub, { ...request, body, params }));
  });
}

const customActivities = keyed(async (c, id) => {
  const rules = await callCampaign<{ ruleset: string; houseRules: Fields }>(c.env, id, envelopeOf(c, "rulesInForce"));
  const ruleset = orThrow(findRuleset(rules.ruleset));
  const { activities } = checkedHouseRules(ruleset, rules.houseRules, houseOf(ruleset, rules.houseRules));
  return jsonAnswer(JSON.stringify({ activities }));
});

const importCampaign = found("importCampaign");

export const campaigns = new Hono<App>()
  .on("POST", [BASE, `${BASE}/`], found("create"))
  // As a fixed path beside `:id` it would cost Hono its fast router.
  .post(`${BASE}/:id`, (c, next) => (c.req.param("id") === "import" ? importCampaign(c, next) : c.notFound()))
  .post(`${BASE}/:id/odds`, quietRefusals)
  .get(`${BASE}/:id/live`, keyed(openLive))
  .get(`${BASE}/:id/activities`, customActivities)
  .get("/e/:token", entryPage);

for (const route of ROUTES) campaigns.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), forward(route));
