import { Buffer } from "node:buffer";
import type { APIInteractionResponseCallbackData as Reply } from "discord-api-types/v10";
import { malformed } from "../../engine/refusal.ts";
import { clipped } from "../../engine/words.ts";
import type { Env } from "../../env.ts";
import { discordMessage } from "../../present/messages/discord.ts";
import { type Message, oneLine } from "../../present/messages/message.ts";
import { jsonIn } from "../body.ts";
import type { Delivery } from "../delivery.ts";
import { download } from "../discord/attachment.ts";
import { choicesFor } from "../discord/autocomplete.ts";
import { attachmentIn, type Interaction, interaction, termsIn } from "../discord/interaction.ts";
import { respond } from "../respond.ts";
import { isFresh, unverified } from "../verify.ts";

const INTERACTION = { ping: 1, command: 2, button: 3, autocomplete: 4 };
const RESPONSE = { pong: 1, message: 4, choices: 8 };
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
  const buttons = (message.offers ?? []).slice(0, ROW.length * ROW.max).map(({ label, command }, place) => ({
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

export async function discord(request: Request, body: Buffer, env: Env, publicKey: string): Promise<Response> {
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
    case INTERACTION.button:
      return Response.json({ type: RESPONSE.message, data: replyOf(await respond(request, env, delivery)) });
    default:
      throw malformed("unknown-interaction", "Interlude takes no interaction of that type.", "type");
  }
}
