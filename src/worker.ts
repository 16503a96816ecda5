import { cors } from "hono/cors";
import { referenceRoutes } from "./api/reference/routes.ts";
import { links } from "./api/roll-links.ts";
import { stateless } from "./api/stateless.ts";
import { catalogue, manual, openApi } from "./documents.build.ts";
import { createApp, lazyRoutes } from "./http/app.ts";

export { Channel } from "./chat/channel.ts";
export { Campaign } from "./chat/linked/answer.ts";

// Every static import above is paid for at each cold start. Code that a plain roll does not need belongs below.
const campaigns = lazyRoutes(async () => (await import("./api/campaigns/index.ts")).campaigns);
const imports = lazyRoutes(async () => (await import("./api/imports.ts")).imports);
const chat = lazyRoutes(async () => (await import("./chat/index.ts")).chat);

const app = createApp();

app.all("/v1/campaigns/*", campaigns);
app.on("GET", ["/e/*", "/m/*"], campaigns);
app.all("/chat/*", chat);

// The routes from here on hold no state and take no key, so any site may call them.
app.use(cors({ allowMethods: ["GET", "POST"], allowHeaders: ["*"], maxAge: 86_400 }));
app.post("/v1/command", chat);
app.on("POST", ["/v1/characters/*", "/v1/tables/*", "/v1/maps/*"], imports);
app.route("/", stateless);
app.route("/", links);
app.route("/", referenceRoutes({ catalogue, openApi, manual }));

export default app;
