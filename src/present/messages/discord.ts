import type { RESTPostAPIWebhookWithTokenJSONBody } from "discord-api-types/v10";
import { MESSAGE_LIMITS, type Message } from "./message.ts";
import { type Markup, writeMessage } from "./writing.ts";

/** Discord requires a User-Agent in this form. */
export const DISCORD_AGENT = "DiscordBot (https://www.npmjs.com/package/interlude-rpg, 1)";

const AMBER = 0xb8802a;
const MAX_CONTENT = 2_000;
const MAX_URL = 2_000;
const REST_IN_EMBED = "If nothing shows below, turn on embeds in Discord's chat settings.";

type DiscordMessage = Pick<RESTPostAPIWebhookWithTokenJSONBody, "content" | "embeds" | "allowed_mentions">;

function escaped(text: string): string {
  return text
    .replace(/[\\*_~|`[\]<>]|:(?=\/\/)|@(?=everyone|here)/g, "\\$&")
    .replace(/^(\s*)([-#+])(?!\d)/, "$1\\$2")
    .replace(/^(\s*\d+)\./, "$1\\.");
}

const MARKUP: Markup = {
  room: 4_096,
  escaped,
  bold: (text) => `**${text}**`,
  mention: ({ user }) => `<@${user}>`,
  // The angle brackets stop Discord from adding a preview of the link.
  link: (label, url) => (url.length <= MAX_URL ? `[${label}](<${url}>)` : undefined),
};

/** Users can turn embeds off, so an embed holds only what is too long for the message's own text. */
function contentAndEmbed(message: Message): [content: string, embed?: string] {
  const whole = writeMessage(message, MARKUP);
  if (whole.length <= MAX_CONTENT) return [whole];
  const { title, text, link, mentions, ...rest } = message;
  const withoutLink = writeMessage({ title, text, mentions, ...rest }, MARKUP);
  if (withoutLink.length <= MAX_CONTENT) return [withoutLink, writeMessage({ link }, MARKUP)];
  const opening = writeMessage({ title, text, mentions, footer: REST_IN_EMBED }, { ...MARKUP, room: MAX_CONTENT });
  return [opening, writeMessage({ ...rest, link }, MARKUP)];
}

/** `allowed_mentions` makes sure that nobody is pinged but those who are waited for. */
export function discordMessage(message: Message): DiscordMessage {
  const [content, description] = contentAndEmbed(message);
  const image = message.picture && { url: message.picture.url };
  const users = (message.mentions ?? []).slice(0, MESSAGE_LIMITS.mentions).map(({ user }) => user);
  return {
    content,
    embeds: description || image ? [{ color: AMBER, description, image }] : [],
    allowed_mentions: { parse: [], ...(users.length > 0 && { users }) },
  };
}
