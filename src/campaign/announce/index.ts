import * as z from "zod";
import { text } from "../../engine/input/fields.ts";
import { malformed } from "../../engine/refusal.ts";
import { chatView } from "../chat-links/links.ts";
import { VIEW } from "../chat-links/operations.ts";
import { type Operation, operation } from "../operation.ts";
import { stop } from "../refusals.ts";
import { clearQueue } from "./queue.ts";
import { keepWebhook, platformOf } from "./webhook.ts";

export { afterCommit, onAlarm } from "./queue.ts";

/** Part of schema version 1. */
export const ANNOUNCE_TABLES = "CREATE TABLE announcements (id INTEGER PRIMARY KEY, message TEXT NOT NULL);";

const BAD_WEBHOOK = malformed(
  "bad-webhook",
  "Give a webhook address that starts https://discord.com/api/webhooks/ or https://hooks.slack.com/services/, as it was copied.",
  "url",
);

const startAnnouncing = operation({
  who: "gm",
  route: "PUT /announce",
  summary: "Announce entries made outside chat to a Discord or Slack incoming webhook",
  answer: `${VIEW} The address is never shown again.`,
  input: z.strictObject({ url: text }),
  example: { url: "https://discord.com/api/webhooks/1234/token" },
  run({ store }, { url }) {
    const platform = platformOf(url) ?? stop(BAD_WEBHOOK);
    clearQueue(store);
    keepWebhook(store, { url, platform, attempts: 0, notBefore: 0, stopped: false });
    return chatView(store);
  },
});

const stopAnnouncing = operation({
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

export const announceOperations: Readonly<Record<string, Operation>> = { startAnnouncing, stopAnnouncing };
