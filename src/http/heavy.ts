// Cloudflare's free plan gives a request 10 ms of CPU in the Worker, and 30 seconds in a Durable Object.
// So the Worker hands whatever may take longer to the object `HeavyWork`, which runs the same routes.
import type { Context, MiddlewareHandler } from "hono";
import { callObject } from "../campaign/retry.ts";
import type { App } from "../env.ts";

/** An object runs one request at a time, so each of Cloudflare's locations has several. */
const OBJECTS_PER_LOCATION = 4;

/** The most bytes of JSON that the Worker reads by itself. */
const LIGHT_BODY = 16 * 1024;

/** The object's answer to this request. It is absent if the request is already running in the object. */
export async function handOver(c: Context<App>): Promise<Response | undefined> {
  const objects = c.env.HEAVY_WORK;
  if (!objects) return undefined;
  const { url, method, headers, cf, body: stream } = c.req.raw;
  const body = stream && (await c.req.arrayBuffer());
  const name = `${cf?.colo} ${Math.floor(Math.random() * OBJECTS_PER_LOCATION)}`;
  const attempt = (): Promise<Response> =>
    objects.getByName(name).fetch(url, { method, headers, body, redirect: "manual" });
  const answer = await callObject(attempt, { idempotent: method === "GET" });
  // The headers of a fetched response can't be changed, and those of a copy can.
  return new Response(answer.body, answer);
}

/** Runs the handlers after it in the object. It reads the whole body, so `limitBody` must come first. */
export const heavy: MiddlewareHandler<App> = async (c, next) => (await handOver(c)) ?? next();

export const heavyIfLarge: MiddlewareHandler<App> = async (c, next) =>
  (await c.req.text()).length > LIGHT_BODY ? heavy(c, next) : next();
