import type { Context } from "hono";
import * as z from "zod";
import type { Fault } from "../../campaign/campaign.ts";
import { stubOf, throwFault } from "../../campaign/client.ts";
import { KEY } from "../../campaign/keys.ts";
import { LISTENER_HEADER, type Listener } from "../../campaign/live.ts";
import { stop } from "../../campaign/refusals.ts";
import { count } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { malformed, orThrow, Refusal } from "../../engine/refusal.ts";
import type { App } from "../../env.ts";
import { originOf } from "../../links/answers.ts";
import { bearerOf, queryOf } from "./requests.ts";

const query = z.strictObject({ since: count.optional() });

/** A browser's WebSocket sets no headers but its subprotocols, and a key must stay out of the URL. */
export async function openLive(c: Context<App>, id: string): Promise<Response> {
  const offered = c.req.header("sec-websocket-protocol")?.split(/ *, */) ?? [];
  const key = KEY.exec(offered.join())?.[0] ?? bearerOf(c);
  if (!key) stop(new Refusal(401, "no-key", 'Offer the subprotocols "interlude" and your key.'));
  if (c.req.header("upgrade")?.toLowerCase() !== "websocket")
    stop(malformed("not-a-websocket", "Open this as a WebSocket."));
  const listener: Listener = {
    key,
    origin: originOf(c.req.raw, c.env),
    since: orThrow(read(query, queryOf(c))).since,
    protocol: offered.find((protocol) => !KEY.test(protocol)) ?? offered[0],
  };
  const headers = { upgrade: "websocket", [LISTENER_HEADER]: JSON.stringify(listener) };
  const response = await stubOf(c.env, id).fetch("https://campaign/", { headers });
  return response.webSocket ? response : throwFault(await response.json<Fault>());
}
