import { Hono } from "hono";
import { PLATFORMS } from "../campaign/chat-links/contract.ts";
import { capitalised } from "../engine/words.ts";
import type { App } from "../env.ts";
import { jsonOf, limitBody } from "../http/body.ts";
import type { Endpoint } from "../http/endpoint.ts";
import { originOf } from "../links/answers.ts";
import { answerCampaignCommand, answerCommand, campaignCommandRequest, commandRequest } from "./command-route.ts";
import { discord } from "./discord/index.ts";
import { COMMAND_LIMITS } from "./limits.ts";
import { mattermost } from "./mattermost/index.ts";
import { readinessFor, secretFor } from "./secrets.ts";
import { slack } from "./slack/index.ts";
import { telegram } from "./telegram/index.ts";
import { unverified } from "./webhook.ts";

const RECEIVERS = { discord, slack, telegram, mattermost };

export const chat = new Hono<App>()
  .use("/chat/*", limitBody(COMMAND_LIMITS.delivery))
  .post("/v1/command", limitBody(), async (c) =>
    c.json(answerCommand(await jsonOf(c.req.raw), originOf(c.req.raw, c.env))),
  )
  .post("/v1/campaigns/:id/command", async (c) =>
    c.json(await answerCampaignCommand(c.req.raw, c.env, c.req.param("id")), 200, { "cache-control": "no-store" }),
  );

for (const platform of PLATFORMS) {
  chat.get(`/chat/${platform}`, (c) => c.json(readinessFor(c.env, platform)));
  chat.post(`/chat/${platform}`, async (c) => {
    // The body is read before any refusal, because leaving it unread can drop the connection.
    const body = Buffer.from(await c.req.arrayBuffer());
    const secret = secretFor(c.env, platform);
    if (!secret) throw unverified();
    return RECEIVERS[platform]({
      request: c.req.raw,
      body,
      env: c.env,
      origin: originOf(c.req.raw, c.env),
      secret,
      background: (work) => c.executionCtx.waitUntil(work),
    });
  });
}

export const chatEndpoints: readonly Endpoint[] = [
  {
    method: "post",
    path: "/v1/command",
    tag: "Chat",
    summary: "Run a chat command",
    description: "For any bot: the text grammar of chat, with no campaign.",
    body: commandRequest,
    example: { text: "shadowdark learn skill=Elvish name=Mira int=14 seed=oak" },
    answer: "The same result, roll or odds as the JSON route, or `{ help }` as plain text.",
  },
  {
    method: "post",
    path: "/v1/campaigns/{id}/command",
    tag: "Chat",
    summary: "Run a chat command in a campaign, or press a button of its menu",
    key: "member",
    body: campaignCommandRequest,
    example: { text: "menu" },
    answer: "The reply as plain `text`, and as a `message` with its buttons, list and form.",
  },
  ...PLATFORMS.map(
    (platform): Endpoint => ({
      method: "post",
      path: `/chat/${platform}`,
      tag: "Chat",
      summary: `Receive a command from ${capitalised(platform)}`,
      description: "Only the platform calls this. Without its proof, or while its secret is unset, the answer is 401.",
      body: "file",
      answer: "The reply, in the platform's own format.",
    }),
  ),
  ...PLATFORMS.map(
    (platform): Endpoint => ({
      method: "get",
      path: `/chat/${platform}`,
      tag: "Chat",
      summary: `Check that the server is ready for ${capitalised(platform)}`,
      answer:
        "`{ ready }`, which is false while the platform's secret is unset or malformed. `lacks` names an optional setting that is unset.",
    }),
  ),
];
