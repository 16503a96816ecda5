// Stands in for the product's Worker, to show what the server passes to a Worker and what it passes back.
import { DurableObject } from "cloudflare:workers";

export class Campaign extends DurableObject {}
export class Channel extends DurableObject {}
export class HeavyWork extends DurableObject {}

let counted = 0;

const routes = {
  count: () => Response.json(++counted),
  env: (_, env) => Response.json(Object.fromEntries(Object.entries(env).filter(([, v]) => typeof v === "string"))),
  id: (_, env) => Response.json([env.CAMPAIGNS, env.CHANNELS].map((objects) => `${objects.idFromName("oak")}`)),
  mirror: (request) => new Response(request.body),
  unread: () => new Response("Too large.", { status: 413 }),
  call: async (request) => fetch(await request.text()),
  socket(request) {
    const [protocol, key] = request.headers.get("sec-websocket-protocol").split(/, */);
    if (key !== "key") return new Response("Wrong key.", { status: 401 });
    const [client, server] = Object.values(new WebSocketPair());
    server.accept();
    server.send(request.headers.get("cf-connecting-ip"));
    server.addEventListener("message", ({ data }) => server.send(data));
    return new Response(null, { status: 101, webSocket: client, headers: { "sec-websocket-protocol": protocol } });
  },
};

async function describe(request) {
  const { url, method, cf } = request;
  return Response.json({ url, method, cf, headers: Object.fromEntries(request.headers), text: await request.text() });
}

export default {
  fetch: (request, env) => (routes[new URL(request.url).pathname.slice(1)] ?? describe)(request, env),
};
