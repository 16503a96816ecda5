import type { Message } from "./message.ts";
import { escapedAngles, type Markup, written } from "./writing.ts";

const MAX_URL = 2_000;

const MARKUP: Markup = {
  room: 4_096,
  // Telegram makes a mention of any @name outside code.
  escaped: (text) => escapedAngles(text).replace(/@\w+/g, "<code>$&</code>"),
  bold: (text) => `<b>${text}</b>`,
  link: (label, url) => (url.length <= MAX_URL ? `<a href="${escapedAngles(url)}">${label}</a>` : undefined),
};

export function telegramHtml(message: Message): string {
  return written(message, MARKUP);
}
