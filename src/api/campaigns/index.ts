import { type Handler, Hono, type MiddlewareHandler } from "hono";
import { IMPORT_TOO_LARGE } from "../../campaign/backup/stream.ts";
import { send, sendExport } from "../../campaign/client.ts";
import type { CampaignRequest } from "../../campaign/dispatch.ts";
import { CAMPAIGN_LIMITS } from "../../campaign/limits.ts";
import { WRONG_KEY } from "../../campaign/refusals.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { App } from "../../env.ts";
import { limitBody } from "../../http/body.ts";
import { originOf } from "../../links/answers.ts";
import { quietRefusals } from "../quiet-refusals.ts";
import { authorizeFounder, authorizeHost, countAttempt } from "./admission.ts";
import { download } from "./download.ts";
import { entryPage } from "./entry-page.ts";
import { openLive } from "./live.ts";
import { legPicture, mapPage, mapPicture } from "./map-page.ts";
import { BASE, campaignIdOf, fromHeaders, jsonAnswer, queryOf } from "./requests.ts";
import { ROUTES, type Route } from "./routes.ts";

/** Only a key that proves wrong is counted, so a right key works whatever others on its network try. */
const limitWrongKeys: MiddlewareHandler<App> = async (c, next) => {
  await next();
  if (c.error instanceof Refusal && c.error.code === WRONG_KEY.code)
    await countAttempt(c, c.env.WRONG_KEYS, "wrong keys");
};

const createCampaign: Handler<App> = async (c) => {
  const body = await c.req.text();
  await authorizeFounder(c);
  const request = {
    caller: { stranger: true },
    operation: "create",
    body,
    origin: originOf(c.req.raw, c.env),
  } as const;
  return jsonAnswer((await send(c.env, c.env.CAMPAIGNS.newUniqueId().toString(), request)).body);
};

const importCampaign: Handler<App> = async (c) => {
  if (Number(c.req.header("content-length")) > CAMPAIGN_LIMITS.importBody) throw IMPORT_TOO_LARGE;
  await authorizeFounder(c);
  return jsonAnswer((await sendExport(c.env, c.req.raw.body ?? new Blob([]).stream())).body);
};

/** Passes a request on to the operation that declares its route. */
function forward({ name, operation, method, params: inPath }: Route): Handler<App> {
  return async (c) => {
    // The body is read before any refusal, because workerd may drop a connection whose body was left unread.
    const body = method === "GET" ? undefined : await c.req.text();
    // A download that asks for its first part gets the whole file, with no further part to ask for.
    const { part: _part, ...params } = method === "GET" ? queryOf(c) : {};
    for (const param of inPath) params[param] = c.req.param(param) ?? "";
    const request: CampaignRequest = { ...fromHeaders(c), operation: name, body, params };
    if (operation.who === "host") await authorizeHost(c);
    const caller = operation.who === "host" ? ({ host: true } as const) : request.caller;

    if (operation.download) return download(c.env, campaignIdOf(c), request, operation.download);
    return jsonAnswer((await send(c.env, campaignIdOf(c), { ...request, caller })).body);
  };
}

export const campaigns = new Hono<App>()
  .on("POST", [BASE, `${BASE}/`], limitBody(), createCampaign)
  .post(`${BASE}/import`, importCampaign)
  .use(`${BASE}/:id/*`, limitWrongKeys, limitBody())
  .post(`${BASE}/:id/odds`, quietRefusals)
  .get(`${BASE}/:id/live`, openLive)
  .get("/e/:token", entryPage)
  .get("/e/:token/map.png", legPicture)
  .get("/m/:token/map.png", mapPicture)
  .get("/m/:token", mapPage);

for (const route of ROUTES) campaigns.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), forward(route));
