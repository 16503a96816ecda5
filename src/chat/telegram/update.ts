import * as z from "zod";
import { LATEST_FORM } from "../buttons.ts";

const sender = z.object({ id: z.number(), first_name: z.string().default("") });

const message = z.object({
  message_id: z.number(),
  /** Set when only the sender and the bot can see the message. */
  ephemeral_message_id: z.number().optional(),
  chat: z.object({ id: z.number(), type: z.string().optional() }),
  from: sender.optional(),
  sender_chat: z.unknown().optional(),
  forward_origin: z.unknown().optional(),
  date: z.number().optional(),
  text: z.string().default(""),
  reply_to_message: z.object({ text: z.string().default("") }).optional(),
  reply_markup: z
    .object({
      inline_keyboard: z.array(z.array(z.object({ text: z.string(), callback_data: z.string().default("") }))),
    })
    .optional(),
  is_topic_message: z.boolean().optional(),
  message_thread_id: z.number().optional(),
  migrate_to_chat_id: z.number().optional(),
  migrate_from_chat_id: z.number().optional(),
});

/** An edit arrives as `edited_message`. It is left out here, because it must not roll again. */
export const update = z.object({
  update_id: z.number(),
  message: message.optional(),
  callback_query: z.object({ id: z.string(), from: sender, message, data: z.string() }).optional(),
});

export type Incoming = z.output<typeof message>;
export type ButtonPress = NonNullable<z.output<typeof update>["callback_query"]>;

const COMMAND = /^\/(downtime|private|menu|start|help)(?:@(\w+))?(?:\s+|$)/i;
/** The last line of a question that we asked. */
const QUESTION = /\/downtime (tap \w+-\d+) and your answer\.$/;

export function addresseeOf({ text }: Incoming): string | undefined {
  return COMMAND.exec(text)?.[2];
}

export function asksForPrivacy({ text }: Incoming): boolean {
  return COMMAND.exec(text)?.[1]?.toLowerCase() === "private";
}

/** Telegram may leave out the message that an ephemeral reply answers. It is then the sender's latest question. */
function answerIn({ text, reply_to_message, ephemeral_message_id }: Incoming): string | undefined {
  const latest = ephemeral_message_id === undefined ? undefined : `tap ${LATEST_FORM}`;
  const question = QUESTION.exec(reply_to_message?.text ?? "")?.[1] ?? latest;
  return question && `${question} ${text}`;
}

/** The text to run as a command, or undefined if the message is not for this bot. */
export function commandIn(incoming: Incoming, bot: string | undefined): string | undefined {
  const { text, chat, forward_origin, ephemeral_message_id } = incoming;
  const isDirect = chat.type === "private";
  const [typed, word = "", addressee] = COMMAND.exec(text) ?? [];
  if (!text || forward_origin || (addressee && addressee.toLowerCase() !== bot?.toLowerCase())) return undefined;
  // In a private chat, every message is meant for the bot.
  if (!typed) return answerIn(incoming) ?? (isDirect ? text : undefined);
  const [name, rest] = [word.toLowerCase(), text.slice(typed.length)];
  if (name === "downtime" || name === "private") return rest;
  // In a group, a bare /menu, /start or /help may be meant for another bot.
  if (!isDirect && !addressee && ephemeral_message_id === undefined) return undefined;
  if (name === "menu") return `menu ${rest}`;
  // A startgroup link sends /start with the campaign's id.
  return name === "start" && rest ? `link ${rest}` : `help ${rest}`;
}
