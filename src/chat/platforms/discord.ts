import { Buffer } from "node:buffer";
import type { APIInteractionResponseCallbackData as Reply } from "discord-api-types/v10";
import { malformed } from "../../engine/refusal.ts";
import { clipped } from "../../engine/words.ts";
import { discordMessage } from "../../present/messages/discord.ts";
import { type Message, oneLine } from "../../present/messages/message.ts";
import { jsonIn } from "../body.ts";
import type { Webhook } from "../deadline.ts";
import { answerInTime, sendJson, spendsButtons } from "../deadline.ts";
import type { Delivery } from "../delivery.ts";
import { download } from "../discord/attachment.ts";
import { choicesFor } from "../discord/autocomplete.ts";
import { attachmentIn, type Interaction, interaction, termsIn } from "../discord/interaction.ts";
import { respond } from "../respond.ts";
import { isFresh, unverified } from "../verify.ts";

const INTERACTION = { ping: 1, command: 2, button: 3, autocomplete: 4 };
const RESPONSE = { pong: 1, message: 4, messageLater: 5, updateLater: 6, update: 7, choices: 8 };
const API = "https://discord.com/api/v10";
const EPHEMERAL = 64;
const THREADS = new Set([10, 11, 12]);
const ROW = { length: 5, max: 5, label: 80 };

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
  return {
    platform: "discord",
    space: delivered.guild_id,
    channel: parent ?? channel?.id ?? delivered.channel_id ?? "",
    user: user && { id: user.id, name: member?.nick ?? user.global_name ?? user.username },
    id: delivered.id,
    secret,
    prefix: "/downtime do command:",
    whispers: true,
    terms: () => termsIn(delivered),
    file: attachment && (() => download(attachment)),
  };
}

function replyOf(message: Message): Reply {
  const buttons = (message.buttons ?? []).slice(0, ROW.length * ROW.max).map(({ label, command }, place) => ({
    type: 2 as const,
    style: place === 0 ? (1 as const) : (2 as const),
    label: clipped(oneLine(label), ROW.label),
    custom_id: command,
  }));
  const components = Array.from({ length: Math.ceil(buttons.length / ROW.length) }, (_, row) => ({
    type: 1 as const,
    components: buttons.slice(row * ROW.length, (row + 1) * ROW.length),
  }));
  return { ...discordMessage(message), components, flags: message.aside ? EPHEMERAL : undefined };
}

function webhookOf({ application_id, token }: Interaction): string {
  return `${API}/webhooks/${encodeURIComponent(application_id)}/${encodeURIComponent(token)}`;
}

function answerCommand(webhook: Webhook, delivered: Interaction, answer: Promise<Message>): Promise<Response> {
  const url = webhookOf(delivered);
  return answerInTime(webhook, answer, {
    now: (message) => Response.json({ type: RESPONSE.message, data: replyOf(message) }),
    acknowledge: () => Response.json({ type: RESPONSE.messageLater }),
    async later(message) {
      if (!message.aside) return sendJson("PATCH", `${url}/messages/@original`, replyOf(message));
      // Everyone can see the acknowledgement, and a follow-up would take its place unless it is deleted first.
      return (await sendJson("DELETE", `${url}/messages/@original`)) && sendJson("POST", url, replyOf(message));
    },
  });
}

/** A result takes the place of the request that had the button. An edit notifies nobody, so a mention is posted anew. */
function answerButton(webhook: Webhook, delivered: Interaction, answer: Promise<Message>): Promise<Response> {
  const url = webhookOf(delivered);
  const isPrivate = ((delivered.message?.flags ?? 0) & EPHEMERAL) !== 0;
  const replaces = ({ aside, mentions = [] }: Message): boolean => !aside && !isPrivate && mentions.length === 0;
  const update = (message: Message): Reply => (replaces(message) ? replyOf(message) : { components: [] });
  const followUp = async (message: Message): Promise<unknown> =>
    replaces(message) || sendJson("POST", url, replyOf(message));
  return answerInTime(webhook, answer, {
    now(message) {
      if (!spendsButtons(message)) return Response.json({ type: RESPONSE.message, data: replyOf(message) });
      webhook.background(followUp(message));
      return Response.json({ type: RESPONSE.update, data: update(message) });
    },
    acknowledge: () => Response.json({ type: RESPONSE.updateLater }),
    async later(message) {
      if (spendsButtons(message)) await sendJson("PATCH", `${url}/messages/@original`, update(message));
      await followUp(message);
    },
  });
}

export async function discord(webhook: Webhook): Promise<Response> {
  const { request, body, env, secret: publicKey } = webhook;
  await verify(request, body, publicKey);
  const delivered = jsonIn(interaction, body);
  const delivery = deliveryOf(delivered, publicKey);
  switch (delivered.type) {
    case INTERACTION.ping:
      return Response.json({ type: RESPONSE.pong });
    case INTERACTION.autocomplete:
      return Response.json({
        type: RESPONSE.choices,
        data: { choices: await choicesFor(request, env, delivery, delivered) },
      });
    case INTERACTION.command:
      return answerCommand(webhook, delivered, respond(request, env, delivery));
    case INTERACTION.button:
      return answerButton(webhook, delivered, respond(request, env, delivery));
    default:
      throw malformed("unknown-interaction", "Interlude takes no interaction of that type.", "type");
  }
}
