import type { Context } from "hono";
import * as z from "zod";
import { refusalOf, stubOf } from "../../campaign/client.ts";
import { KEY } from "../../campaign/keys.ts";
import { LISTENER_HEADER, type Listener } from "../../campaign/live.ts";
import { callObject } from "../../campaign/retry.ts";
import { count } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { malformed, orThrow, Refusal, type RefusalFields } from "../../engine/refusal.ts";
import type { App } from "../../env.ts";
import { originOf } from "../../links/answers.ts";
import { bearerOf, campaignIdOf, queryOf } from "./requests.ts";

const query = z.strictObject({ since: count.optional() });

/** A browser's WebSocket sets no headers but its subprotocols, and a key must stay out of the URL. */
export async function openLive(c: Context<App>): Promise<Response> {
  const offered = c.req.header("sec-websocket-protocol")?.split(/ *, */) ?? [];
  const key = KEY.exec(offered.join())?.[0] ?? bearerOf(c);
  if (!key) throw new Refusal(401, "no-key", 'Offer the subprotocols "interlude" and your key.');
  if (c.req.header("upgrade")?.toLowerCase() !== "websocket")
    throw malformed("not-a-websocket", "Open this as a WebSocket.");
  const listener: Listener = {
    key,
    origin: originOf(c.req.raw, c.env),
    since: orThrow(read(query, queryOf(c))).since,
    protocol: offered.find((protocol) => !KEY.test(protocol)) ?? offered[0],
  };
  const headers = { upgrade: "websocket", [LISTENER_HEADER]: JSON.stringify(listener) };
  const connect = (): Promise<Response> => stubOf(c.env, campaignIdOf(c)).fetch("https://campaign/", { headers });
  const response = await callObject(connect, { idempotent: true });
  if (!response.webSocket) throw refusalOf(await response.json<RefusalFields>());
  return response;
}
