import * as z from "zod";

const sender = z.object({ id: z.number(), first_name: z.string().default("") });

const message = z.object({
  message_id: z.number(),
  /** Set when only the sender and the bot can see the message. */
  ephemeral_message_id: z.number().optional(),
  chat: z.object({ id: z.number(), type: z.string().optional() }),
  from: sender.optional(),
  sender_chat: z.unknown().optional(),
  forward_origin: z.unknown().optional(),
  text: z.string().default(""),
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

const COMMAND = /^\/(downtime|private|start|help)(?:@(\w+))?(?:\s+|$)/i;

export function addresseeOf({ text }: Incoming): string | undefined {
  return COMMAND.exec(text)?.[2];
}

/** The text to run as a command, or undefined if the message is not for this bot. */
export function commandIn({ text, chat, forward_origin }: Incoming, bot: string | undefined): string | undefined {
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
