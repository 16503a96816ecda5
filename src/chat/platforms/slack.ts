import type { Button, KnownBlock } from "@slack/types";
import * as z from "zod";
import { clipped } from "../../engine/words.ts";
import { sameSecret } from "../../http/secret.ts";
import type { Message } from "../../present/messages/message.ts";
import { slackMessage } from "../../present/messages/slack.ts";
import { formIn, jsonIn } from "../body.ts";
import type { Webhook } from "../deadline.ts";
import { answerInTime, sendJson, spendsButtons, WORKING } from "../deadline.ts";
import { respond } from "../respond.ts";
import { hmacHex, isFresh, unverified } from "../verify.ts";
import { slashDelivery } from "./slash-command.ts";

const SLACK_HOOK = /^https:\/\/hooks\.slack(?:-gov)?\.com\//;
const MAX_LABEL = 75;

const buttonPress = z.object({
  team: z.object({ id: z.string() }),
  user: z.object({ id: z.string(), username: z.string().default("") }),
  channel: z.object({ id: z.string() }),
  trigger_id: z.string().default(""),
  response_url: z.string(),
  actions: z.array(z.object({ value: z.string() })).min(1),
  /** Absent if only the caller can see the message. */
  message: z
    .object({ text: z.string().default(""), blocks: z.array(z.looseObject({ type: z.string() })).default([]) })
    .optional(),
});

function typedText(text = ""): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function replyOf(message: Message): object {
  const { blocks, ...rest } = slackMessage(message);
  const elements = (message.buttons ?? []).map(
    ({ label, command }, index): Button => ({
      type: "button",
      action_id: `offer-${index}`,
      text: { type: "plain_text", text: clipped(label, MAX_LABEL), emoji: false },
      value: command,
    }),
  );
  const actions: KnownBlock[] = elements.length > 0 ? [{ type: "actions", elements }] : [];
  return { response_type: message.aside ? "ephemeral" : "in_channel", ...rest, blocks: [...blocks, ...actions] };
}

async function post(url: string | undefined, body: object): Promise<unknown> {
  return url !== undefined && SLACK_HOOK.test(url) && sendJson("POST", url, body);
}

/** Slack ignores the body of the response to a button, so everything goes to `response_url`. */
async function answerButton(
  { request, env, secret }: Webhook,
  press: z.output<typeof buttonPress>,
  signature: string,
): Promise<void> {
  const { team, user, channel, trigger_id, response_url, actions, message: pressed } = press;
  const fields = {
    team_id: team.id,
    channel_id: channel.id,
    user_id: user.id,
    user_name: user.username,
    trigger_id,
    text: actions[0]?.value ?? "",
  };
  const message = await respond(request, env, slashDelivery("slack", fields, secret, signature));
  await post(response_url, { ...replyOf(message), replace_original: false });
  if (!spendsButtons(message)) return;
  const blocks = pressed?.blocks.filter(({ type }) => type !== "actions");
  await post(
    response_url,
    pressed ? { replace_original: true, text: pressed.text, blocks } : { delete_original: true },
  );
}

export async function slack(webhook: Webhook): Promise<Response> {
  const { request, body, env, secret } = webhook;
  const timestamp = request.headers.get("x-slack-request-timestamp") ?? "";
  if (!isFresh(timestamp)) throw unverified();
  const signature = `v0=${hmacHex(secret, `v0:${timestamp}:`, body)}`;
  if (!sameSecret(request.headers.get("x-slack-signature"), signature)) throw unverified();

  const fields = formIn(body);
  if (fields.ssl_check) return new Response();
  if (fields.payload !== undefined) {
    webhook.background(answerButton(webhook, jsonIn(buttonPress, Buffer.from(fields.payload)), signature));
    return new Response();
  }
  const delivery = slashDelivery("slack", { ...fields, text: typedText(fields.text) }, secret, signature);
  return answerInTime(webhook, respond(request, env, { ...delivery, echoes: true }), {
    now: (message) => Response.json(replyOf(message)),
    acknowledge: () => Response.json({ response_type: "ephemeral", text: WORKING }),
    later: (message) => post(fields.response_url, replyOf(message)),
  });
}
