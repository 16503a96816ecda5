import * as z from "zod";
import { freshSeed } from "../engine/dice/sources.ts";
import { read } from "../engine/input/input.ts";
import { orThrow } from "../engine/refusal.ts";
import { lineOf } from "./buttons.ts";
import type { Delivery } from "./delivery.ts";

const slashCommand = z.object({
  team_id: z.string(),
  channel_id: z.string().min(1),
  user_id: z.string().min(1),
  user_name: z.string().default(""),
  command: z.string().default("/downtime"),
  text: z.string().default(""),
  trigger_id: z.string().default(""),
  response_url: z.string().default(""),
});

/** Slack's form, which Mattermost also sends. `signature` stands for the delivery if the form has no id. */
export function slashDelivery(
  platform: Delivery["platform"],
  fields: Readonly<Record<string, string>>,
  secret: string,
  signature?: string,
): Delivery {
  const form = orThrow(read(slashCommand, fields));
  return {
    platform,
    space: form.team_id,
    channel: form.channel_id,
    user: { id: form.user_id, name: form.user_name },
    // Without any of these, a redelivery looks like the same command typed again.
    id: form.trigger_id || signature || form.response_url || freshSeed(),
    secret,
    prefix: `${form.command} `,
    repliesInPrivate: true,
    ...lineOf(form.text),
  };
}
