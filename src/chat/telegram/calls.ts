import type { ApiMethods } from "@grammyjs/types";
import { clipped } from "../../engine/words.ts";
import type { Message } from "../../present/messages/message.ts";
import { telegramHtml } from "../../present/messages/telegram.ts";
import type { ButtonPress, Incoming } from "./update.ts";

type Methods = ApiMethods<never>;
type CallOf<
  Method extends
    | "sendMessage"
    | "editMessageText"
    | "editMessageReplyMarkup"
    | "answerCallbackQuery"
    | "sendChatAction",
> = { method: Method } & Parameters<Methods[Method]>[0];

/** One call to the Bot API. */
export type BotCall = { readonly method: string };

const MAX_CALLBACK_BYTES = 64;
const MAX_ALERT = 200;
const BUTTONS_IN_ROW = 3;

function contentOf(
  reply: Message,
): Pick<CallOf<"editMessageText">, "parse_mode" | "link_preview_options" | "reply_markup"> & { text: string } {
  const buttons = (reply.buttons ?? [])
    .filter(({ command }) => Buffer.byteLength(command) <= MAX_CALLBACK_BYTES)
    .map(({ label, command }) => ({ text: label, callback_data: command }));
  const inline_keyboard = Array.from({ length: Math.ceil(buttons.length / BUTTONS_IN_ROW) }, (_, row) =>
    buttons.slice(row * BUTTONS_IN_ROW, (row + 1) * BUTTONS_IN_ROW),
  );
  return {
    text: telegramHtml(reply),
    parse_mode: "HTML",
    link_preview_options: { is_disabled: true },
    reply_markup: buttons.length > 0 ? { inline_keyboard } : undefined,
  };
}

/** A reply to an ephemeral message must be ephemeral too, so a public answer to one is sent as no reply. */
function recipientOf(
  { message_id, ephemeral_message_id, from }: Incoming,
  reply: Message,
): Partial<CallOf<"sendMessage">> {
  if (ephemeral_message_id === undefined)
    return { reply_parameters: { message_id, allow_sending_without_reply: true } };
  if (!reply.aside) return {};
  return {
    reply_parameters: { ephemeral_message_id },
    ephemeral_message_parameters: from && { receiver_user_id: from.id },
  };
}

function threadOf({ chat, is_topic_message, message_thread_id }: Incoming): {
  chat_id: number;
  message_thread_id?: number;
} {
  return { chat_id: chat.id, message_thread_id: is_topic_message ? message_thread_id : undefined };
}

export function sendMessage(incoming: Incoming, reply: Message): CallOf<"sendMessage"> {
  return { method: "sendMessage", ...threadOf(incoming), ...contentOf(reply), ...recipientOf(incoming, reply) };
}

export function showTyping(incoming: Incoming): CallOf<"sendChatAction"> {
  return { method: "sendChatAction", ...threadOf(incoming), action: "typing" };
}

export function replaceMessage({ chat, message_id }: Incoming, reply: Message): CallOf<"editMessageText"> {
  return { method: "editMessageText", chat_id: chat.id, message_id, ...contentOf(reply) };
}

export function clearButtons({ chat, message_id }: Incoming): CallOf<"editMessageReplyMarkup"> {
  return { method: "editMessageReplyMarkup", chat_id: chat.id, message_id };
}

/** Stops the button's spinner. Any text is shown to the caller alone. */
export function answerPress({ id }: ButtonPress, text?: string): CallOf<"answerCallbackQuery"> {
  return {
    method: "answerCallbackQuery",
    callback_query_id: id,
    text: text && clipped(text, MAX_ALERT),
    show_alert: Boolean(text),
  };
}
