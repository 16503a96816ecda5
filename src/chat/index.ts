import { Hono } from "hono";
import { originOf } from "../api/answers.ts";
import { jsonOf } from "../api/body.ts";
import { open } from "../api/open.ts";
import type { Operation } from "../api/openapi/operation.ts";
import type { App } from "../env.ts";
import { answerCommand, commandRequest } from "./command-route.ts";

export const chat = new Hono<App>().post(
  "/v1/command",
  open(async (c) => answerCommand(await jsonOf(c.req.raw), originOf(c.req.raw, c.env))),
);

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
];
