import type { Message } from "./message.ts";
import { escapedAngles, fitted, type Markup, writeMessage } from "./writing.ts";

const MAX_URL = 2_000;
/** A suggested command runs to the end of its line, or to its closing quotation mark if it is quoted. */
const COMMAND_OR_MENTION = /(?<=")\/(?:downtime|private)\b[^"]*|\/(?:downtime|private)\b.*|@\w+/g;

const MARKUP: Markup = {
  room: 4_096,
  // A tap on code copies it, and an @name in code mentions nobody.
  escaped: (text) => escapedAngles(text).replace(COMMAND_OR_MENTION, "<code>$&</code>"),
  bold: (text) => `<b>${text}</b>`,
  mention: ({ user, handle }) =>
    `<a href="tg://user?id=${Number(user)}">${fitted(handle ?? "player", 40, escapedAngles)}</a>`,
  link: (label, url) => (url.length <= MAX_URL ? `<a href="${escapedAngles(url)}">${label}</a>` : undefined),
};

export function telegramHtml(message: Message): string {
  return writeMessage(message, MARKUP);
}
