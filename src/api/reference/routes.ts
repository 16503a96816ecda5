import { Hono } from "hono";
import type { App } from "../../env.ts";
import { HEX_MAP_CSS } from "../../present/map/css.ts";
import { htmlResponse } from "../pages/layout.ts";
import type { Documents } from "./documents.ts";

/** What the server's pages need besides public/style.css. */
const CSS = `${HEX_MAP_CSS}
.chart { max-height: 80vh; overflow: auto; }
.map-picture { width: 100%; max-width: 32rem; margin-inline: auto; }
.page:has(.hex-large) { max-width: 62rem; }
.lines { white-space: pre-line; font: 0.875rem / 1.6 var(--sans); }
.page:has(.manual) { max-width: 62rem; }
.manual > * + * { margin-top: 0.8rem; }
.manual h2 { margin-top: 3rem; padding-top: 1rem; border-top: 3px solid var(--accent); }
.manual h3 { margin-top: 2rem; }
.manual p code { overflow-wrap: anywhere; }
.manual table { font: 0.875rem / 1.45 var(--sans); }
.manual td code { font-size: 0.92em; }
.manual .scroll { overflow-x: auto; }
.manual nav { font: 0.875rem / 1.9 var(--sans); }
.manual nav .level-2 { display: table; margin-top: 0.3rem; font-weight: 700; }
.manual nav .level-3 { margin-inline-end: 0.6rem; white-space: nowrap; }
`;

const CSS_HEADERS = { "content-type": "text/css; charset=utf-8", "cache-control": "max-age=3600" };
const JSON_TYPE = { "content-type": "application/json" };

export function referenceRoutes({ catalogue, openApi, manual }: Documents): Hono<App> {
  return new Hono<App>()
    .get("/pages.css", (c) => c.body(CSS, 200, CSS_HEADERS))
    .get("/docs", () => htmlResponse(manual))
    .get("/openapi.json", (c) => c.body(openApi, 200, JSON_TYPE))
    .get("/v1/rulesets", (c) => c.body(catalogue, 200, JSON_TYPE));
}
