import type { Buffer } from "node:buffer";
import * as z from "zod";
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import type { Env } from "../../env.ts";
import { sameSecret } from "../../http/secret.ts";
import { withTypedOffers } from "../../present/messages/message.ts";
import { telegramHtml } from "../../present/messages/telegram.ts";
import { jsonIn } from "../body.ts";
import { termsOf } from "../command/terms.ts";
import { moveChannel } from "../linked/link.ts";
import { respond } from "../respond.ts";
import { unverified } from "../verify.ts";

// Only `message` is read: an edit comes as `edited_message`, and must not roll again.
const update = z.object({
  update_id: z.number(),
  message: z.object({
    message_id: z.number(),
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

const COMMAND = /^\/(downtime|start|help)(?:@(\w+))?(?:\s+|$)/i;
const SPACE = "";

export async function telegram(request: Request, body: Buffer, env: Env): Promise<Response> {
  const secret = env.TELEGRAM_SECRET_TOKEN;
  if (!secret || !sameSecret(request.headers.get("x-telegram-bot-api-secret-token"), secret)) throw unverified();
  // Whatever is ignored still gets a 200, or Telegram would retry it and hold up the chat.
  const delivered = orRefusal(() => jsonIn(update, body));
  if (delivered instanceof Refusal) return new Response();

  const { chat, from, text, ...message } = delivered.message;
  const { migrate_from_chat_id: before = chat.id, migrate_to_chat_id: after = chat.id } = message;
  if (before !== after)
    await moveChannel(env, { platform: "telegram", space: SPACE, channel: `${before}` }, `${after}`);

  const [typed, name = "", addressee] = COMMAND.exec(text) ?? [];
  // An update does not name its bot, so `interlude setup` puts the name in the webhook's address.
  const bot = new URL(request.url).searchParams.get("bot");
  const forAnother = addressee && bot && addressee.toLowerCase() !== bot.toLowerCase();
  const isMain = name.toLowerCase() === "downtime";
  const direct = chat.type === "private";
  if (!typed || forAnother || message.forward_origin || !(isMain || direct || addressee)) return new Response();

  const addressed = (bot ?? addressee) ? `/downtime@${bot ?? addressee} ` : "/downtime ";
  const prefix = direct ? "/downtime " : addressed;
  const reply = await respond(request, env, {
    platform: "telegram",
    space: SPACE,
    channel: `${chat.id}`,
    // Anonymous admins and channels all share one placeholder user.
    user: from && !message.sender_chat ? { id: `${from.id}`, name: from.first_name } : undefined,
    id: `${delivered.update_id}:${message.message_id}`,
    secret,
    prefix,
    groupPrefix: direct ? addressed : undefined,
    whispers: false,
    terms: () => termsOf(isMain ? text.slice(typed.length) : "help"),
  });
  return Response.json({
    method: "sendMessage",
    chat_id: chat.id,
    message_thread_id: message.is_topic_message ? message.message_thread_id : undefined,
    reply_parameters: { message_id: message.message_id, allow_sending_without_reply: true },
    text: telegramHtml(withTypedOffers(reply, prefix)),
    parse_mode: "HTML",
    link_preview_options: { is_disabled: true },
  });
}
