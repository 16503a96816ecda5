import { sameSecret } from "../../http/secret.ts";
import type { Message } from "../../present/messages/message.ts";
import { termsOf } from "../command/terms.ts";
import type { Webhook } from "../deadline.ts";
import { answerInTime, sendJson, spendsButtons } from "../deadline.ts";
import type { Delivery } from "../delivery.ts";
import { moveChannel } from "../linked/link.ts";
import { respond } from "../respond.ts";
import type { BotCall } from "../telegram/calls.ts";
import { answerPress, clearButtons, replaceMessage, sendMessage, showTyping } from "../telegram/calls.ts";
import type { ButtonPress, Incoming } from "../telegram/update.ts";
import { addresseeOf, commandIn, update } from "../telegram/update.ts";
import { unverified } from "../verify.ts";

/** Telegram has no servers or workspaces. */
const SPACE = "";

function deliveryOf(
  { secret }: Webhook,
  message: Incoming,
  bot: string | undefined,
  { id, command }: { id: string; command: string },
): Delivery {
  const { chat, from } = message;
  const direct = chat.type === "private";
  const ephemeral = message.ephemeral_message_id !== undefined;
  const groupPrefix = `/${ephemeral ? "private" : "downtime"}${bot ? `@${bot}` : ""} `;
  return {
    platform: "telegram",
    space: SPACE,
    channel: `${chat.id}`,
    // Anonymous admins and channels all share one placeholder user.
    user: from && !message.sender_chat ? { id: `${from.id}`, name: from.first_name } : undefined,
    id,
    secret,
    prefix: direct ? "/downtime " : groupPrefix,
    groupPrefix: direct ? groupPrefix : undefined,
    groupUrl: direct && bot ? `https://t.me/${bot}?startgroup=` : undefined,
    whispers: ephemeral,
    terms: () => termsOf(command),
  };
}

function callBot({ env }: Webhook, { method, ...parameters }: BotCall): Promise<boolean> {
  return sendJson("POST", `https://api.telegram.org/bot${env.TELEGRAM_BOT_TOKEN}/${method}`, parameters);
}

/** A response holds only one call. With the bot's token we can make more, and otherwise the result replaces the request. */
async function answerButton(webhook: Webhook, press: ButtonPress, bot: string | undefined): Promise<Response> {
  const { request, env } = webhook;
  const message = { ...press.message, from: press.from, sender_chat: undefined };
  const answer = respond(
    request,
    env,
    deliveryOf(webhook, message, bot, { id: `press:${press.id}`, command: press.data }),
  );
  const isAlert = ({ aside, title, sections, buttons = [] }: Message): boolean =>
    Boolean(aside) && !title && !sections && buttons.length === 0;
  if (!env.TELEGRAM_BOT_TOKEN) {
    const reply = await answer;
    if (isAlert(reply)) return Response.json(answerPress(press, reply.text));
    const isNew = reply.aside || message.ephemeral_message_id !== undefined;
    return Response.json(isNew ? sendMessage(message, reply) : replaceMessage(message, reply));
  }
  const finish = async (reply: Message, isShown: boolean): Promise<void> => {
    if (!isShown) await callBot(webhook, sendMessage(message, reply));
    if (spendsButtons(reply)) await callBot(webhook, clearButtons(message));
  };
  return answerInTime(webhook, answer, {
    now(reply) {
      webhook.background(finish(reply, isAlert(reply)));
      return Response.json(answerPress(press, isAlert(reply) ? reply.text : undefined));
    },
    acknowledge: () => Response.json(answerPress(press)),
    later: (reply) => finish(reply, false),
  });
}

export async function telegram(webhook: Webhook): Promise<Response> {
  const { request, body, env, secret } = webhook;
  if (!sameSecret(request.headers.get("x-telegram-bot-api-secret-token"), secret)) throw unverified();
  // An update that we ignore still gets a 200. Otherwise Telegram would retry it and hold up the chat.
  const delivered = update.safeParse(await new Response(body).json().catch(() => undefined)).data;
  const { message, callback_query: press } = delivered ?? {};
  // An update does not name its bot, so `interlude setup` puts the name in the webhook's address.
  const bot = new URL(request.url).searchParams.get("bot") ?? (message && addresseeOf(message));
  if (press) return answerButton(webhook, press, bot);
  if (!message) return new Response();

  const { chat, migrate_from_chat_id: before = chat.id, migrate_to_chat_id: after = chat.id } = message;
  if (before !== after)
    await moveChannel(env, { platform: "telegram", space: SPACE, channel: `${before}` }, `${after}`);
  const command = commandIn(message, bot);
  if (command === undefined) return new Response();

  const answer = respond(
    request,
    env,
    deliveryOf(webhook, message, bot, { id: `${delivered?.update_id}:${message.message_id}`, command }),
  );
  // Telegram shows no error for a slow answer, so without the token it is safe to wait.
  if (!env.TELEGRAM_BOT_TOKEN) return Response.json(sendMessage(message, await answer));
  return answerInTime(webhook, answer, {
    now: (reply) => Response.json(sendMessage(message, reply)),
    acknowledge: () => Response.json(showTyping(message)),
    later: (reply) => callBot(webhook, sendMessage(message, reply)),
  });
}
