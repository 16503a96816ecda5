import { Buffer } from "node:buffer";
import * as z from "zod";
import type { Outgoing } from "../../campaign/announce/post.ts";
import { malformed } from "../../engine/refusal.ts";
import type { Message } from "../../present/messages/message.ts";
import { outlives, pressOf, spendsButton } from "../buttons.ts";
import type { Delivery } from "../delivery.ts";
import { send } from "../outgoing.ts";
import { respond } from "../respond.ts";
import { answerInTime, isFresh, jsonIn, unverified, type Webhook } from "../webhook.ts";
import { choicesFor } from "./autocomplete.ts";
import { EPHEMERAL, modalOf, replyOf } from "./components.ts";
import { attachmentIn, download, type Interaction, interaction, termsIn } from "./interaction.ts";

const INTERACTION = { ping: 1, command: 2, component: 3, autocomplete: 4, form: 5 };
const RESPONSE = { pong: 1, message: 4, messageLater: 5, updateLater: 6, update: 7, choices: 8, form: 9 };
const API = "https://discord.com/api/v10";
const THREADS = new Set([10, 11, 12]);
/** The permissions Administrator and Manage Channels. */
const MANAGES_CHANNEL = (1n << 3n) | (1n << 4n);

const row = z.looseObject({ components: z.array(z.looseObject({ custom_id: z.string().default("") })).default([]) });

/** A press of a button, a choice from a list, or a form that was sent. */
const press = z.object({
  message: z
    .object({ id: z.string().optional(), flags: z.number().default(0), components: z.array(row).default([]) })
    .prefault({}),
  data: z.object({
    custom_id: z.string(),
    values: z.array(z.string()).default([]),
    components: z.array(z.object({ component: z.object({ value: z.string().default("") }) })).optional(),
  }),
});

async function verify(request: Request, body: Buffer, publicKey: string): Promise<void> {
  const signature = request.headers.get("x-signature-ed25519") ?? "";
  const timestamp = request.headers.get("x-signature-timestamp") ?? "";
  // WebCrypto throws on a signature of the wrong length.
  if (!/^[\da-f]{128}$/i.test(signature) || !isFresh(timestamp)) throw unverified();
  const key = await crypto.subtle.importKey("raw", Buffer.from(publicKey, "hex"), "Ed25519", false, ["verify"]);
  const signed = Buffer.concat([Buffer.from(timestamp), body]);
  if (!(await crypto.subtle.verify("Ed25519", key, Buffer.from(signature, "hex"), signed))) throw unverified();
}

function deliveryOf(delivered: Interaction, secret: string): Delivery {
  const { member, user = member?.user, channel } = delivered;
  const attachment = attachmentIn(delivered);
  // A thread belongs to its channel's campaign.
  const parent = THREADS.has(channel?.type ?? 0) ? channel?.parent_id : undefined;
  const mayManage = async (): Promise<boolean> => (BigInt(member?.permissions ?? 0) & MANAGES_CHANNEL) !== 0n;
  return {
    platform: "discord",
    space: delivered.guild_id,
    channel: parent ?? channel?.id ?? delivered.channel_id ?? "",
    user: user && { id: user.id, name: member?.nick ?? user.global_name ?? user.username },
    id: delivered.id,
    secret,
    prefix: "/downtime do command:",
    repliesInPrivate: true,
    mayManage: member ? mayManage : undefined,
    terms: () => termsIn(delivered),
    file: attachment && (() => download(attachment)),
  };
}

function replyAddressOf({ application_id, token }: Interaction): string {
  return `${API}/webhooks/${encodeURIComponent(application_id)}/${encodeURIComponent(token)}`;
}

function answerCommand(webhook: Webhook, delivered: Interaction, delivery: Delivery): Promise<Response> {
  const { env } = webhook;
  const url = replyAddressOf(delivered);
  const original = `${url}/messages/@original`;
  return answerInTime(webhook, respond(webhook, delivery), {
    now: (message) => Response.json({ type: RESPONSE.message, data: replyOf(message) }),
    acknowledge: () => Response.json({ type: RESPONSE.messageLater }),
    later(message) {
      const body = replyOf(message);
      if (!message.aside) return send(env, delivery, { method: "PATCH", url: original, body });
      // Everyone can see the acknowledgement, and a follow-up would take its place unless it is deleted first.
      return send(env, delivery, { method: "DELETE", url: original }, { method: "POST", url, body });
    },
  });
}

/** A result is a new message in the response itself, which no rate limit can hold back. */
function answerPress(webhook: Webhook, delivered: Interaction, delivery: Delivery): Promise<Response> {
  const { env, body } = webhook;
  const { message: pressed, data } = jsonIn(press, body);
  const command = data.values[0] ?? data.custom_id;
  const answers = data.components?.map(({ component }) => component.value);
  const url = replyAddressOf(delivered);
  const edit = (body: object): Outgoing => ({ method: "PATCH", url: `${url}/messages/${pressed.id}`, body });
  const replaces = (reply: Message): boolean => reply.isNextScreen === true && (pressed.flags & EPHEMERAL) !== 0;
  const removeSpent = (reply: Message): Outgoing[] => {
    const remains = ({ custom_id }: { custom_id: string }): boolean =>
      custom_id !== "list" && outlives(custom_id, command);
    const rows = pressed.components.map((each) => ({ ...each, components: each.components.filter(remains) }));
    const components = rows.filter((each) => each.components.length > 0);
    return pressed.id && spendsButton(reply) ? [edit({ components })] : [];
  };
  return answerInTime(webhook, respond(webhook, { ...delivery, ...pressOf(pressed.id, command, answers) }), {
    now(reply) {
      // Discord doesn't let one form answer another, so the second gets a button that opens it.
      if (reply.form && !answers) return Response.json({ type: RESPONSE.form, data: modalOf(reply.form) });
      if (replaces(reply)) return Response.json({ type: RESPONSE.update, data: replyOf(reply) });
      webhook.background(send(env, delivery, ...removeSpent(reply)));
      return Response.json({ type: RESPONSE.message, data: replyOf(reply) });
    },
    acknowledge: () => Response.json({ type: RESPONSE.updateLater }),
    later: (reply) =>
      replaces(reply)
        ? send(env, delivery, edit(replyOf(reply)))
        : send(env, delivery, { method: "POST", url, body: replyOf(reply) }, ...removeSpent(reply)),
  });
}

export async function discord(webhook: Webhook): Promise<Response> {
  const { request, body, secret: publicKey } = webhook;
  await verify(request, body, publicKey);
  const delivered = jsonIn(interaction, body);
  const delivery = deliveryOf(delivered, publicKey);
  switch (delivered.type) {
    case INTERACTION.ping:
      return Response.json({ type: RESPONSE.pong });
    case INTERACTION.autocomplete:
      return Response.json({
        type: RESPONSE.choices,
        data: { choices: await choicesFor(webhook, delivery, delivered) },
      });
    case INTERACTION.command:
      return answerCommand(webhook, delivered, delivery);
    case INTERACTION.component:
    case INTERACTION.form:
      return answerPress(webhook, delivered, delivery);
    default:
      throw malformed("unknown-interaction", "Interlude takes no interaction of that type.", "type");
  }
}
