import { Hono } from "hono";
import { campaigns } from "./api/campaigns/index.ts";
import { imports } from "./api/imports.ts";
import { links } from "./api/links/index.ts";
import { notFound, problem, problemOf } from "./api/problem.ts";
import { reference } from "./api/reference.ts";
import { stateless } from "./api/stateless.ts";
import { chat } from "./chat/index.ts";
import type { App } from "./env.ts";

export { Campaign } from "./campaign/campaign.ts";
export { Channel } from "./chat/channel.ts";

const app = new Hono<App>();

app.route("/", reference);
app.route("/", links);
app.route("/", imports);
app.route("/", campaigns);
app.route("/", chat);
// Last, as `/v1/:ruleset/:activity` would also match the routes above.
app.route("/", stateless);

app.notFound((c) => problem(notFound(c.req.method)));
app.onError((error) => problemOf(error));

export default app;
