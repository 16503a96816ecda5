import type { ApiMethods, ForceReply, InlineKeyboardMarkup } from "@grammyjs/types";
import { clipped } from "../../engine/words.ts";
import {
  type Button,
  buttonsOf,
  type Form,
  fitsEverywhere,
  labelWithHint,
  type Message,
} from "../../present/messages/message.ts";
import { telegramHtml } from "../../present/messages/telegram.ts";
import { inGroupsOf, outlives } from "../buttons.ts";
import type { ButtonPress, Incoming } from "./update.ts";

type Methods = ApiMethods<never>;
type Parameter<Method extends keyof Methods> = Methods[Method] extends (given: infer Given) => unknown ? Given : never;

/** One call to the Bot API. */
export type BotCall = { [Method in keyof Methods]: { method: Method } & Parameter<Method> }[
  | "sendMessage"
  | "editMessageText"
  | "editMessageReplyMarkup"
  | "editEphemeralMessageText"
  | "editEphemeralMessageReplyMarkup"
  | "answerCallbackQuery"
  | "getChatMember"
  | "sendChatAction"];

type Content = Pick<Parameter<"sendMessage">, "text" | "parse_mode" | "link_preview_options">;

const MAX_ALERT = 200;
const MAX_LABEL = 60;
/** About this many characters fit across a phone. Telegram cuts a label that is too wide for its button. */
const ROW_WIDTH = 42;
const MAX_IN_ROW = 3;

function rowsOf(buttons: readonly Button[]): InlineKeyboardMarkup["inline_keyboard"] {
  const keys = buttons
    .filter(fitsEverywhere)
    .map((button) => ({ text: clipped(labelWithHint(button), MAX_LABEL), callback_data: button.command }));
  const widest = Math.max(...keys.map(({ text }) => text.length), ROW_WIDTH / MAX_IN_ROW);
  return inGroupsOf(Math.max(Math.floor(ROW_WIDTH / widest), 1), keys);
}

function keyboardOf(reply: Message): InlineKeyboardMarkup | undefined {
  const inline_keyboard = [...rowsOf(buttonsOf(reply)), ...rowsOf(reply.list?.choices ?? [])];
  return inline_keyboard.length > 0 ? { inline_keyboard } : undefined;
}

/** Telegram has no forms, so the first field becomes a question. The command in it says what a reply is for. */
function questionOf(reply: Message, { fields: [field, ...more], command }: Form): Message {
  const further = more.map(({ label }, at) => `Line ${at + 2}: ${label}`);
  const lines = [
    ...(field.hint ? [field.hint] : []),
    "Reply to this message with your answer.",
    ...(further.length > 0 ? ["You can add these on further lines, or leave a line empty:", ...further] : []),
  ];
  const sections = [...(reply.sections ?? []), { heading: field.label, lines }];
  return { ...reply, sections, footer: `If you can't reply, type /downtime ${command} and your answer.` };
}

/** A picture is a link's preview, because a photo's caption holds only a quarter of what a message does. */
function contentOf(reply: Message): Content {
  const { picture, form } = reply;
  return {
    text: telegramHtml(form ? questionOf(reply, form) : reply),
    parse_mode: "HTML",
    link_preview_options: picture ? { url: picture.url, prefer_large_media: true } : { is_disabled: true },
  };
}

function threadOf({
  chat,
  is_topic_message,
  message_thread_id,
}: Incoming): Omit<Parameter<"sendChatAction">, "action"> {
  return { chat_id: chat.id, message_thread_id: is_topic_message ? message_thread_id : undefined };
}

function sendMessage(where: Incoming, reply: Message, to: Partial<Parameter<"sendMessage">>): BotCall {
  // A private message has one reader. In a group, `selective` asks only whoever is being replied to.
  const askForReply: ForceReply = { force_reply: true, selective: !to.ephemeral_message_parameters };
  const reply_markup = reply.form ? askForReply : keyboardOf(reply);
  return { method: "sendMessage", ...threadOf(where), ...contentOf(reply), reply_markup, ...to };
}

/** A reply to an ephemeral message must be ephemeral too, so a public answer to one is sent as no reply. */
export function answerMessage(incoming: Incoming, reply: Message): BotCall {
  const { message_id, ephemeral_message_id, from } = incoming;
  if (ephemeral_message_id === undefined)
    return sendMessage(incoming, reply, { reply_parameters: { message_id, allow_sending_without_reply: true } });
  if (!reply.aside) return sendMessage(incoming, reply, {});
  const ephemeral_message_parameters = from && { receiver_user_id: from.id };
  return sendMessage(incoming, reply, { reply_parameters: { ephemeral_message_id }, ephemeral_message_parameters });
}

/** Names the pressed message in a call that edits it, if it is ephemeral. */
function ephemeralOf({ message, from }: ButtonPress): Parameter<"editEphemeralMessageReplyMarkup"> | undefined {
  const { chat, ephemeral_message_id } = message;
  if (ephemeral_message_id === undefined) return undefined;
  return { chat_id: chat.id, receiver_user_id: from.id, ephemeral_message_id };
}

/** A bot that is not an admin can send an ephemeral message only by citing the press that it answers. */
export function answerPress(press: ButtonPress, reply: Message): BotCall {
  const { message, from, id } = press;
  const ephemeral = ephemeralOf(press);
  if (ephemeral && reply.isNextScreen && !reply.form)
    return { method: "editEphemeralMessageText", ...ephemeral, ...contentOf(reply), reply_markup: keyboardOf(reply) };
  if (!reply.aside || message.chat.type === "private") return sendMessage(message, reply, {});
  const ephemeral_message_parameters = { receiver_user_id: from.id, callback_query_id: id };
  return sendMessage(message, reply, { ephemeral_message_parameters });
}

export function removeSpentButtons(press: ButtonPress): BotCall {
  const { chat, message_id, reply_markup: before } = press.message;
  const rows = before?.inline_keyboard.map((row) => row.filter((key) => outlives(key.callback_data, press.data)));
  const reply_markup = { inline_keyboard: rows?.filter((row) => row.length > 0) ?? [] };
  const ephemeral = ephemeralOf(press);
  if (ephemeral) return { method: "editEphemeralMessageReplyMarkup", ...ephemeral, reply_markup };
  return { method: "editMessageReplyMarkup", chat_id: chat.id, message_id, reply_markup };
}

export function showTyping(incoming: Incoming): BotCall {
  return { method: "sendChatAction", ...threadOf(incoming), action: "typing" };
}

/** Whether a reply is short and plain enough to pop up over the chat, for the presser alone. */
export function fitsAlert({ aside, text = "", title, sections, link, picture, buttons = [], form }: Message): boolean {
  const isOnlyText = !title && !sections && !link && !picture && !form && buttons.length === 0;
  return aside === true && isOnlyText && text.length <= MAX_ALERT;
}

export function stopSpinner({ id }: ButtonPress, alert?: string): BotCall {
  return { method: "answerCallbackQuery", callback_query_id: id, text: alert, show_alert: alert !== undefined };
}
