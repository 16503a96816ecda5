import type { Handler } from "hono";
import type { App } from "../env.ts";
import { problemOf } from "./problem.ts";

export const CORS = { "access-control-allow-origin": "*" };
// A Headers is copied natively; a plain object would be converted for every answer, at 10 µs.
const JSON_ANSWER = { headers: new Headers({ "content-type": "application/json", ...CORS }) };

/** A JSON route that any site may call: it holds no state and takes no key. */
export function open<Path extends string>(
  handle: (...context: Parameters<Handler<App, Path>>) => unknown,
): Handler<App, Path> {
  return async (c, next) => {
    try {
      const value = await handle(c, next);
      const written = typeof value === "string" || value instanceof Uint8Array;
      return new Response(written ? value : JSON.stringify(value), JSON_ANSWER);
    } catch (error) {
      return problemOf(error, CORS);
    }
  };
}

export function preflight(): Response {
  return new Response(null, {
    status: 204,
    headers: {
      ...CORS,
      "access-control-allow-methods": "GET, POST",
      "access-control-allow-headers": "*",
      "access-control-max-age": "86400",
    },
  });
}
