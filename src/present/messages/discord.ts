import type { APIEmbed, RESTPostAPIWebhookWithTokenJSONBody } from "discord-api-types/v10";
import type { Message } from "./message.ts";
import { fitted, MAX_FOOTER, MAX_TITLE, type Markup, written } from "./writing.ts";

/** Discord asks every caller for this form. */
export const DISCORD_AGENT = "DiscordBot (https://www.npmjs.com/package/interlude-rpg, 1)";

const AMBER = 0xb8802a;
const MAX_URL = 2_000;

function escaped(text: string): string {
  return text
    .replace(/[\\*_~|`[\]<>]|:(?=\/\/)|@(?=everyone|here)/g, "\\$&")
    .replace(/^(\s*)([-#+])/, "$1\\$2")
    .replace(/^(\s*\d+)\./, "$1\\.");
}

const MARKUP: Markup = {
  room: 4_096,
  escaped,
  bold: (text) => `**${text}**`,
  link: (label, url) => (url.length <= MAX_URL ? `[${label}](${url})` : undefined),
};

/** One embed, where mentions never ping, and `allowed_mentions` to make sure. */
export function discordMessage({
  title,
  footer,
  ...rest
}: Message): Pick<RESTPostAPIWebhookWithTokenJSONBody, "embeds" | "allowed_mentions"> {
  const embed: APIEmbed = { color: AMBER, description: written(rest, MARKUP) || undefined };
  if (title) embed.title = fitted(title, MAX_TITLE, escaped);
  // A footer has no markup.
  if (footer) embed.footer = { text: fitted(footer, MAX_FOOTER, (text) => text) };
  return { embeds: [embed], allowed_mentions: { parse: [] } };
}
