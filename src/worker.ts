import { Hono } from "hono";
import { campaigns } from "./api/campaigns/index.ts";
import { imports } from "./api/imports.ts";
import { reference } from "./api/reference.ts";
import { links } from "./api/roll-links.ts";
import { stateless } from "./api/stateless.ts";
import { unrouted } from "./api/unrouted.ts";
import { warmUp } from "./api/warm-up.ts";
import { chat } from "./chat/index.ts";
import type { App } from "./env.ts";
import { problemOf } from "./http/problem.ts";

export { Campaign } from "./campaign/campaign.ts";
export { Channel } from "./chat/channel.ts";

const app = new Hono<App>();

app.route("/", reference);
app.route("/", links);
app.route("/", imports);
app.route("/", campaigns);
app.route("/", chat);
app.route("/", stateless);

app.notFound((c) => unrouted(c.req.method, c.req.path));
app.onError((error) => problemOf(error));

warmUp();
// Hono builds its router on the first match.
app.router.match("GET", "/");

export default app;
