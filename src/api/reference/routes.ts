import { Hono } from "hono";
import type { App } from "../../env.ts";
import { htmlResponse } from "../pages/layout.ts";
import { stylesheet } from "../pages/stylesheet.ts";
import type { Documents } from "./documents.ts";

const JSON_TYPE = { "content-type": "application/json" };

export function referenceRoutes({ catalogue, openApi, manual }: Documents): Hono<App> {
  return new Hono<App>()
    .get("/pages.css", stylesheet)
    .get("/docs", () => htmlResponse(manual))
    .get("/openapi.json", (c) => c.body(openApi, 200, JSON_TYPE))
    .get("/v1/rulesets", (c) => c.body(catalogue, 200, JSON_TYPE));
}
