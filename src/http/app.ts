import { type Handler, Hono } from "hono";
import { Refusal } from "../engine/refusal.ts";
import type { App } from "../env.ts";
import { problemOf } from "./problem.ts";

/** An app that answers every error, and every unknown address, as a problem. */
export function createApp(): Hono<App> {
  return new Hono<App>()
    .onError((error) => problemOf(error))
    .notFound(({ req }) => {
      const detail = `Nothing answers ${req.method} at this address. /docs lists the routes.`;
      return problemOf(new Refusal(404, "unknown-route", detail));
    });
}

/** Hands requests to routes that are loaded by the first of them, so that they cost nothing at start-up. */
export function lazyRoutes(load: () => Promise<Hono<App>>): Handler<App> {
  let app: Hono<App> | undefined;
  return async (c) => {
    app ??= createApp().route("/", await load());
    return app.fetch(c.req.raw, c.env, c.executionCtx);
  };
}
