import { callPlatform, type Outgoing } from "../../campaign/announce/post.ts";
import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import { sameSecret } from "../../http/secret.ts";
import type { Message } from "../../present/messages/message.ts";
import { lineOf, pressOf, spendsButton } from "../buttons.ts";
import type { Delivery } from "../delivery.ts";
import { moveChannel } from "../linked/link.ts";
import { send } from "../outgoing.ts";
import { respond } from "../respond.ts";
import { answerInTime, unverified, type Webhook } from "../webhook.ts";
import {
  answerMessage,
  answerPress,
  type BotCall,
  fitsAlert,
  removeSpentButtons,
  showTyping,
  stopSpinner,
} from "./calls.ts";
import { addresseeOf, asksForPrivacy, type ButtonPress, commandIn, type Incoming, update } from "./update.ts";

const ADMIN_CHECK_MS = 1_500;

const SENT_IN_PUBLIC: Message = {
  text: "Your Telegram app sent that to the whole group, so nothing was done. Pick /private from the list of commands, or update the app.",
};

function keptPrivate(reply: Message): Message {
  if (reply.aside) return reply;
  const footer = [reply.footer, "The group has not been shown this."].filter(Boolean).join(" ");
  return { ...reply, footer, mentions: [], aside: true };
}

/** Telegram has no servers or workspaces. */
function addressOf(chat: number): ChannelAddress {
  return { platform: "telegram", space: "", channel: `${chat}` };
}

function outgoing({ env }: Webhook, { method, ...body }: BotCall): Outgoing {
  return { method: "POST", url: `https://api.telegram.org/bot${env.TELEGRAM_BOT_TOKEN}/${method}`, body };
}

function callBot(webhook: Webhook, { chat }: Incoming, ...calls: BotCall[]): Promise<boolean> {
  return send(webhook.env, addressOf(chat.id), ...calls.map((call) => outgoing(webhook, call)));
}

async function isAdmin(webhook: Webhook, chat_id: number, user_id: number): Promise<boolean> {
  const response = await callPlatform(outgoing(webhook, { method: "getChatMember", chat_id, user_id }), ADMIN_CHECK_MS);
  const { result } = await response.json<{ result?: { status?: string } }>();
  return result?.status === "creator" || result?.status === "administrator";
}

/** The part of a delivery that says who sent it, and where. */
function senderOf(
  webhook: Webhook,
  { chat, from, sender_chat }: Incoming,
  bot: string | undefined,
): Omit<Delivery, "id" | "repliesInPrivate" | keyof ReturnType<typeof lineOf>> {
  const isDirect = chat.type === "private";
  const groupPrefix = `/downtime${bot ? `@${bot}` : ""} `;
  // Anonymous admins and channels all share one placeholder user.
  const user = sender_chat ? undefined : from;
  const canCheck = user && !isDirect && webhook.env.TELEGRAM_BOT_TOKEN;
  return {
    ...addressOf(chat.id),
    user: user && { id: `${user.id}`, name: user.first_name },
    secret: webhook.secret,
    prefix: isDirect ? "/downtime " : groupPrefix,
    groupPrefix: isDirect ? groupPrefix : undefined,
    groupUrl: isDirect && bot ? `https://t.me/${bot}?startgroup=` : undefined,
    mayManage: canCheck ? () => isAdmin(webhook, chat.id, user.id) : undefined,
  };
}

async function onPress(webhook: Webhook, press: ButtonPress, bot: string | undefined): Promise<Response> {
  const { env } = webhook;
  const { message, from } = press;
  // Telegram reuses the id of an ephemeral message, but not its date.
  const pressed = `${message.message_id}:${message.ephemeral_message_id}:${message.date}`;
  const answer = respond(webhook, {
    ...senderOf(webhook, { ...message, from, sender_chat: undefined }, bot),
    ...pressOf(pressed, press.data),
    id: `press:${press.id}`,
    repliesInPrivate: true,
  });
  // A response holds only one call. Without the bot's token, the spent button stays and its spinner runs out.
  if (!env.TELEGRAM_BOT_TOKEN) {
    const reply = await answer;
    return Response.json(fitsAlert(reply) ? stopSpinner(press, reply.text) : answerPress(press, reply));
  }
  const tidying = (reply: Message): BotCall[] =>
    spendsButton(reply) && !reply.isNextScreen ? [removeSpentButtons(press)] : [];
  const later = (reply: Message): Promise<boolean> =>
    callBot(webhook, message, answerPress(press, reply), ...tidying(reply));
  return answerInTime(webhook, answer, {
    now(reply) {
      webhook.background(fitsAlert(reply) ? callBot(webhook, message, ...tidying(reply)) : later(reply));
      return Response.json(stopSpinner(press, fitsAlert(reply) ? reply.text : undefined));
    },
    acknowledge: () => Response.json(stopSpinner(press)),
    later,
  });
}

async function onMessage(webhook: Webhook, message: Incoming, id: string, bot: string | undefined): Promise<Response> {
  const { env } = webhook;
  const { chat, migrate_from_chat_id: before = chat.id, migrate_to_chat_id: after = chat.id } = message;
  if (before !== after) await moveChannel(env, addressOf(before), `${after}`);
  const command = commandIn(message, bot);
  if (command === undefined) return new Response();

  const repliesInPrivate = message.ephemeral_message_id !== undefined;
  const wantsPrivacy = asksForPrivacy(message) && chat.type !== "private";
  if (wantsPrivacy && !repliesInPrivate) return Response.json(answerMessage(message, SENT_IN_PUBLIC));
  const delivery = { ...senderOf(webhook, message, bot), ...lineOf(command), id, repliesInPrivate, wantsPrivacy };
  const answer = respond(webhook, delivery).then((reply) => (wantsPrivacy ? keptPrivate(reply) : reply));
  // Telegram shows no error for a slow answer, so without the token it is safe to wait.
  if (!env.TELEGRAM_BOT_TOKEN) return Response.json(answerMessage(message, await answer));
  const later = (reply: Message): Promise<boolean> => callBot(webhook, message, answerMessage(message, reply));
  return answerInTime(webhook, answer, {
    // Telegram never says what became of a call in a response, so a result goes through the API, which does.
    now: async (reply) =>
      !reply.aside && (await later(reply)) ? new Response() : Response.json(answerMessage(message, reply)),
    acknowledge: () => Response.json(showTyping(message)),
    later,
  });
}

export async function telegram(webhook: Webhook): Promise<Response> {
  const { request, body, secret } = webhook;
  if (!sameSecret(request.headers.get("x-telegram-bot-api-secret-token"), secret)) throw unverified();
  // An update that we ignore still gets a 200. Otherwise Telegram would retry it and hold up the chat.
  const delivered = update.safeParse(await new Response(body).json().catch(() => undefined)).data;
  const { message, callback_query: press } = delivered ?? {};
  // An update does not name its bot, so `interlude setup` puts the name in the webhook's address.
  const bot = new URL(request.url).searchParams.get("bot") ?? (message && addresseeOf(message));
  if (press) return onPress(webhook, press, bot);
  return message ? onMessage(webhook, message, `${delivered?.update_id}:${message.message_id}`, bot) : new Response();
}
