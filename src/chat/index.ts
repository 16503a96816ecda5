import { Hono } from "hono";
import { capitalised } from "../engine/words.ts";
import type { App } from "../env.ts";
import { jsonOf } from "../http/body.ts";
import { open } from "../http/open.ts";
import type { Operation } from "../http/operation.ts";
import { originOf } from "../links/answers.ts";
import { deliveredBytes } from "./body.ts";
import { answerCommand, commandRequest } from "./command-route.ts";
import { discord } from "./platforms/discord.ts";
import { mattermost } from "./platforms/mattermost.ts";
import { slack } from "./platforms/slack.ts";
import { telegram } from "./platforms/telegram.ts";

const PLATFORMS = { discord, slack, telegram, mattermost };

export const chat = new Hono<App>().post(
  "/v1/command",
  open(async (c) => answerCommand(await jsonOf(c.req.raw), originOf(c.req.raw, c.env))),
);

for (const [platform, handle] of Object.entries(PLATFORMS)) {
  // The body is taken even from a stranger, since leaving it unread can drop the connection.
  chat.post(`/chat/${platform}`, async (c) => handle(c.req.raw, await deliveredBytes(c.req.raw), c.env));
}

export const chatOperations: readonly Operation[] = [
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
  ...Object.keys(PLATFORMS).map(
    (platform): Operation => ({
      method: "post",
      path: `/chat/${platform}`,
      tag: "Chat",
      summary: `Receive a command from ${capitalised(platform)}`,
      description: "Only the platform calls this. Without its proof, or while its secret is unset, the answer is 401.",
      body: "file",
      answer: "The reply, in the platform's own format.",
    }),
  ),
];
