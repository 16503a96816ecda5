import * as z from "zod";
import { text } from "../../engine/input/fields.ts";
import { malformed } from "../../engine/refusal.ts";
import { chatView } from "../chat-links/links.ts";
import { VIEW } from "../chat-links/operations.ts";
import { operation } from "../operation.ts";
import { clearQueue } from "./queue.ts";
import { keepWebhook, platformOf } from "./webhook.ts";

const BAD_WEBHOOK = malformed(
  "bad-webhook",
  "Give a webhook address that starts https://discord.com/api/webhooks/ or https://hooks.slack.com/services/, as it was copied.",
  "url",
);

export const startAnnouncing = operation({
  who: "gm",
  route: "PUT /announce",
  summary: "Announce entries made outside chat to a Discord or Slack incoming webhook",
  answer: `${VIEW} The address is never shown again.`,
  input: z.strictObject({
    url: text.meta({
      title: "Webhook address",
      description: "A Discord or Slack incoming webhook. It is never shown again.",
    }),
  }),
  example: { url: "https://discord.com/api/webhooks/1234/token" },
  run({ store }, { url }) {
    const platform = platformOf(url);
    if (!platform) throw BAD_WEBHOOK;
    clearQueue(store);
    keepWebhook(store, { url, platform, attempts: 0, notBefore: 0, stopped: false });
    return chatView(store);
  },
});

export const stopAnnouncing = operation({
  who: "gm",
  route: "DELETE /announce",
  summary: "Stop announcing",
  answer: VIEW,
  input: z.strictObject({}),
  run({ store }) {
    clearQueue(store);
    keepWebhook(store, undefined);
    return chatView(store);
  },
});
