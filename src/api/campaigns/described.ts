import * as z from "zod";
import type { Operation } from "../../campaign/operation.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { metaOf } from "../../engine/input/schemas.ts";
import type { Endpoint } from "../../http/endpoint.ts";
import { BASE } from "./requests.ts";
import { ROUTES, type Route } from "./routes.ts";

const tag = "Campaigns";
const KEYS: Partial<Record<Operation["who"], string>> = {
  invitee: "invite",
  member: "member",
  gm: "GM",
  host: "the server's `HOST_SECRET`",
};

function describe({ operation, method, path, params }: Omit<Route, "name">): Endpoint {
  const { who, summary, answer = "", example, input } = operation;
  const fields = Object.entries(input.shape).filter(([key]) => !params.includes(key));
  const described = { method: method.toLowerCase() as Endpoint["method"], path, tag, summary, answer, key: KEYS[who] };
  if (method !== "GET") {
    return fields.length === 0
      ? described
      : { ...described, body: z.strictObject(Object.fromEntries(fields)), example };
  }
  const query = Object.fromEntries(fields.map(([key, field]) => [key, metaOf(field).description ?? ""]));
  return { ...described, query };
}

export const campaignEndpoints: readonly Endpoint[] = [
  describe({ operation: operationNamed("create"), method: "POST", path: BASE, params: [] }),
  {
    method: "post",
    path: `${BASE}/import`,
    tag,
    summary: "Create a campaign from an export",
    body: "file",
    answer:
      "Its new id, a key for the GM who made the export, and an invite key. That GM gives the other members new keys.",
  },
  ...ROUTES.map(describe),

  {
    method: "get",
    path: `${BASE}/{id}/live`,
    tag,
    summary: "Listen for changes",
    description: 'A WebSocket. Offer the subprotocols "interlude" and your key.',
    key: KEYS.member,
    query: { since: "The last `head` seen, to catch up from." },
    status: 101,
    answer: "A `hello` message with the campaign, then a `change` message after each write.",
  },
  {
    method: "get",
    path: "/e/{token}",
    tag,
    summary: "Open an entry's short link",
    answer: "Its public part: a page, or JSON on `Accept: application/json`.",
  },
  { method: "get", path: "/m/{token}", tag, summary: "Open the link to the players' map", answer: "A page." },
];
