import type { MiddlewareHandler } from "hono";
import type { App } from "../env.ts";

/**
 * A form asks for odds at every edit, and browsers log each 4xx as an error. With `Prefer: status=200`,
 * a refusal of the form's contents comes as a 200, its own status in the body.
 */
export const quietRefusals: MiddlewareHandler<App> = async (c, next) => {
  await next();
  if ([400, 403, 413, 422].includes(c.res.status) && c.req.header("prefer") === "status=200") {
    c.res = new Response(c.res.body, { headers: c.res.headers });
  }
};
