import * as z from "zod";
import { sameSecret } from "../../http/secret.ts";
import { outlives, pressOf, spendsButton } from "../buttons.ts";
import type { Delivery } from "../delivery.ts";
import { send } from "../outgoing.ts";
import { respond } from "../respond.ts";
import { slashDelivery } from "../slash-command.ts";
import { answerInTime, formIn, hmacHex, isFresh, jsonIn, unverified, type Webhook, WORKING } from "../webhook.ts";
import { fieldId, replyOf } from "./blocks.ts";

const SLACK_HOOK = /^https:\/\/hooks\.slack(?:-gov)?\.com\//;

const element = z.looseObject({ value: z.string().optional() });
const block = z.looseObject({ type: z.string(), elements: z.array(element).optional() });

const blockAction = z.object({
  team: z.object({ id: z.string() }),
  user: z.object({ id: z.string(), username: z.string().default("") }),
  channel: z.object({ id: z.string() }),
  container: z.object({ message_ts: z.string().optional() }).prefault({}),
  trigger_id: z.string().default(""),
  response_url: z.string(),
  actions: z.array(element.extend({ selected_option: element.optional() })),
  /** What has been typed into the message's fields. */
  state: z
    .object({
      values: z.record(z.string(), z.object({ answer: z.object({ value: z.string().nullish() }).optional() })),
    })
    .optional(),
  /** Absent if only the caller can see the message. */
  message: z
    .object({ text: z.string().default(""), blocks: z.array(block).default([]), attachments: z.unknown().optional() })
    .optional(),
});

type BlockAction = z.output<typeof blockAction>;

function typedText(text = ""): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

async function post({ env }: Webhook, delivery: Delivery, url: string, ...bodies: object[]): Promise<unknown> {
  return SLACK_HOOK.test(url) && send(env, delivery, ...bodies.map((body) => ({ method: "POST" as const, url, body })));
}

function answersIn({ state }: BlockAction, command: string): string[] | undefined {
  const values = state?.values ?? {};
  const fields = Object.keys(values).flatMap((_, place) => values[fieldId(command, place)] ?? []);
  return fields.length > 0 ? fields.map(({ answer }) => answer?.value ?? "") : undefined;
}

/** Slack doesn't send us a private message's blocks, so that message can only be deleted whole. */
function withoutSpent({ message }: BlockAction, command: string): object {
  if (!message) return { delete_original: true };
  const blocks = message.blocks.flatMap((each) => {
    if (each.type !== "actions") return each;
    const elements = each.elements?.filter(({ value = "" }) => outlives(value, command)) ?? [];
    return elements.length > 0 ? { ...each, elements } : [];
  });
  return { ...message, blocks, replace_original: true };
}

/** Slack ignores the body of the response to a button, so everything goes to `response_url`. */
async function answerPress(webhook: Webhook, press: BlockAction, signature: string): Promise<unknown> {
  const { team, user, channel, container, trigger_id, response_url, actions } = press;
  const command = (actions[0]?.selected_option ?? actions[0])?.value;
  // Slack also reports Enter in a field, which has no command.
  if (command === undefined) return;
  const fields = { team_id: team.id, channel_id: channel.id, user_id: user.id, user_name: user.username, trigger_id };
  const delivery = {
    ...slashDelivery("slack", fields, webhook.secret, signature),
    ...pressOf(container.message_ts, command, answersIn(press, command)),
  };
  const reply = await respond(webhook, delivery);
  const replaces = reply.isNextScreen === true && !press.message;
  const tidying = !replaces && spendsButton(reply) ? [withoutSpent(press, command)] : [];
  return post(webhook, delivery, response_url, { ...replyOf(reply), replace_original: replaces }, ...tidying);
}

export async function slack(webhook: Webhook): Promise<Response> {
  const { request, body, secret } = webhook;
  const timestamp = request.headers.get("x-slack-request-timestamp") ?? "";
  if (!isFresh(timestamp)) throw unverified();
  const signature = `v0=${hmacHex(secret, `v0:${timestamp}:`, body)}`;
  if (!sameSecret(request.headers.get("x-slack-signature"), signature)) throw unverified();

  const fields = formIn(body);
  if (fields.ssl_check) return new Response();
  if (fields.payload !== undefined) {
    webhook.background(answerPress(webhook, jsonIn(blockAction, fields.payload), signature));
    return new Response();
  }
  const delivery = slashDelivery("slack", { ...fields, text: typedText(fields.text) }, secret, signature);
  return answerInTime(webhook, respond(webhook, { ...delivery, echoesLine: true }), {
    now: (message) => Response.json(replyOf(message)),
    acknowledge: () => Response.json({ response_type: "ephemeral", text: WORKING }),
    later: (message) => post(webhook, delivery, fields.response_url ?? "", replyOf(message)),
  });
}
