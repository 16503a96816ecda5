import { DurableObject } from "cloudflare:workers";
import { Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { TrieRouter } from "hono/router/trie-router";
import { campaigns } from "./api/campaigns/index.ts";
import { imports } from "./api/imports.ts";
import { referenceRoutes } from "./api/reference/routes.ts";
import { links } from "./api/roll-links.ts";
import { stateless, warmUp } from "./api/stateless.ts";
import { chat } from "./chat/index.ts";
import { COMMAND_LIMITS } from "./chat/limits.ts";
import { catalogue, manual, openApi } from "./documents.build.ts";
import { Refusal } from "./engine/refusal.ts";
import type { App, Env } from "./env.ts";
import { limitBody } from "./http/body.ts";
import { heavy } from "./http/heavy.ts";
import { problemOf } from "./http/problem.ts";

export { Channel } from "./chat/channel.ts";
export { Campaign } from "./chat/linked/answer.ts";

const IMPORTS = ["/v1/characters/*", "/v1/tables/*", "/v1/maps/*"];

/** The routes outside these store nothing and take no key, so any site may call them. */
const SAME_SITE = /^\/(v1\/campaigns|chat|e|m)(\/|$)/;
const preflight = cors({ allowMethods: ["GET", "POST"], allowHeaders: ["*"], maxAge: 86_400 });

// `cors` answers only preflights, because on other requests it builds the response three times.
const allowAnySite: MiddlewareHandler<App> = async (c, next) => {
  if (SAME_SITE.test(c.req.path)) return next();
  if (c.req.method === "OPTIONS") return preflight(c, next);
  await next();
  c.res.headers.set("access-control-allow-origin", "*");
};

// The default router would be built during the first request, which has far less time than start-up has.
const app = new Hono<App>({ router: new TrieRouter() })
  .onError((error) => problemOf(error))
  .notFound(({ req }) => {
    const detail = `Nothing answers ${req.method} at this address. /docs lists the routes.`;
    return problemOf(new Refusal(404, "unknown-route", detail));
  })
  .use(allowAnySite)
  // These may take more CPU than the Worker has. A campaign's own work runs in the campaign's object.
  .on("GET", ["/r/*", "/e/*", "/m/*"], heavy)
  .on("POST", ["/v1/command", "/v1/rulesets/*", ...IMPORTS], limitBody(), heavy)
  .post("/chat/*", limitBody(COMMAND_LIMITS.delivery), heavy)
  .route("/", campaigns)
  .route("/", chat)
  .route("/", imports)
  .route("/", links)
  .route("/", referenceRoutes({ catalogue, openApi, manual }))
  .route("/", stateless);

warmUp();

export default app;

/** Answers the requests that `heavy` hands over. It stores nothing. */
export class HeavyWork extends DurableObject<Env> {
  override fetch(request: Request): Response | Promise<Response> {
    const context = { waitUntil: this.ctx.waitUntil.bind(this.ctx), passThroughOnException() {}, props: {} };
    return app.fetch(request, { ...this.env, HEAVY_WORK: undefined }, context);
  }
}
