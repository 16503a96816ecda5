import type { Buffer } from "node:buffer";
import type { ApiMethods } from "@grammyjs/types";
import * as z from "zod";
import type { Env } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { type Message, withTypedOffers } from "../../present/messages/message.ts";
import { telegramHtml } from "../../present/messages/telegram.ts";
import { termsOf } from "../command/terms.ts";
import { moveChannel } from "../linked/link.ts";
import { respond } from "../respond.ts";
import { unverified } from "../verify.ts";

// Only `message` is read. An edit arrives as `edited_message`, and must not roll again.
const update = z.object({
  update_id: z.number(),
  message: z.object({
    message_id: z.number(),
    /** Set when only the sender and the bot can see the message. */
    ephemeral_message_id: z.number().optional(),
    chat: z.object({ id: z.number(), type: z.string().optional() }),
    from: z.object({ id: z.number(), first_name: z.string().default("") }).optional(),
    sender_chat: z.unknown().optional(),
    forward_origin: z.unknown().optional(),
    text: z.string().default(""),
    is_topic_message: z.boolean().optional(),
    message_thread_id: z.number().optional(),
    migrate_to_chat_id: z.number().optional(),
    migrate_from_chat_id: z.number().optional(),
  }),
});

type Incoming = z.output<typeof update>["message"];
type SendMessage = Parameters<ApiMethods<never>["sendMessage"]>[0];

const COMMAND = /^\/(downtime|private|start|help)(?:@(\w+))?(?:\s+|$)/i;
/** Telegram has no servers or workspaces. */
const SPACE = "";

/** The text to run as a command, or undefined if the message is not for this bot. */
function commandIn({ text, chat, forward_origin }: Incoming, bot: string | undefined): string | undefined {
  const direct = chat.type === "private";
  const [typed, name = "", addressee] = COMMAND.exec(text) ?? [];
  if (forward_origin || (addressee && addressee.toLowerCase() !== bot?.toLowerCase())) return undefined;
  // In a private chat, every message is meant for the bot.
  if (!typed) return direct && text ? text : undefined;
  const rest = text.slice(typed.length);
  if (/^(downtime|private)$/i.test(name)) return rest;
  // In a group, a bare /start or /help may be meant for another bot.
  if (!direct && !addressee) return undefined;
  // A startgroup link sends /start with the campaign's id.
  return name.toLowerCase() === "start" && rest ? `link ${rest}` : `help ${rest}`;
}

/** A reply to an ephemeral message must be ephemeral too, so a public answer to one is sent as no reply. */
function recipientOf({ message_id, ephemeral_message_id, from }: Incoming, reply: Message): Partial<SendMessage> {
  if (ephemeral_message_id === undefined)
    return { reply_parameters: { message_id, allow_sending_without_reply: true } };
  if (!reply.aside) return {};
  return {
    reply_parameters: { ephemeral_message_id },
    ephemeral_message_parameters: from && { receiver_user_id: from.id },
  };
}

export async function telegram(request: Request, body: Buffer, env: Env, secret: string): Promise<Response> {
  if (!sameSecret(request.headers.get("x-telegram-bot-api-secret-token"), secret)) throw unverified();
  // An update that we ignore still gets a 200. Otherwise Telegram would retry it and hold up the chat.
  const delivered = update.safeParse(await new Response(body).json().catch(() => undefined)).data;
  if (!delivered) return new Response();

  const { message } = delivered;
  const { chat, from, migrate_from_chat_id: before = chat.id, migrate_to_chat_id: after = chat.id } = message;
  if (before !== after) {
    await moveChannel(env, { platform: "telegram", space: SPACE, channel: `${before}` }, `${after}`);
  }

  // An update does not name its bot, so `interlude setup` puts the name in the webhook's address.
  const bot = new URL(request.url).searchParams.get("bot") ?? COMMAND.exec(message.text)?.[2];
  const command = commandIn(message, bot);
  if (command === undefined) return new Response();

  const direct = chat.type === "private";
  const ephemeral = message.ephemeral_message_id !== undefined;
  const groupPrefix = `/${ephemeral ? "private" : "downtime"}${bot ? `@${bot}` : ""} `;
  const prefix = direct ? "/downtime " : groupPrefix;
  const reply = await respond(request, env, {
    platform: "telegram",
    space: SPACE,
    channel: `${chat.id}`,
    // Anonymous admins and channels all share one placeholder user.
    user: from && !message.sender_chat ? { id: `${from.id}`, name: from.first_name } : undefined,
    id: `${delivered.update_id}:${message.message_id}`,
    secret,
    prefix,
    groupPrefix: direct ? groupPrefix : undefined,
    groupUrl: direct && bot ? `https://t.me/${bot}?startgroup=` : undefined,
    whispers: ephemeral,
    terms: () => termsOf(command),
  });
  const parameters: SendMessage = {
    chat_id: chat.id,
    message_thread_id: message.is_topic_message ? message.message_thread_id : undefined,
    text: telegramHtml(withTypedOffers(reply, prefix)),
    parse_mode: "HTML",
    link_preview_options: { is_disabled: true },
    ...recipientOf(message, reply),
  };
  return Response.json({ method: "sendMessage", ...parameters });
}
