import type { Message } from "./message.ts";
import { type Markup, writeMessage } from "./writing.ts";

/** A zero-width space. */
const BREAK = "\u200b";
/** What would start a mention, an emoji or an address. A backslash stops none of these, but a break after it does. */
const STARTS_TOKEN = /@|:(?=[^\s\d]|\d\w*:)|\bwww\d*(?=\.)|\.(?=[a-z]{2,4}\/)/gi;
/**
 * What would start an entity, a tag or a formula. Mattermost shows a backslash before these, so they become entities.
 */
const STARTS_MARKUP = /&(?=\w+;)|<(?=\S)|\$(?=.*\$)/g;

function escaped(text: string): string {
  return text
    .replace(/[\\*_~|`[\]>#]/g, "\\$&")
    .replace(STARTS_MARKUP, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(STARTS_TOKEN, `$&${BREAK}`)
    .replace(/^\s+/, "")
    .replace(/^[-+]/, "\\$&")
    .replace(/^=/, `${BREAK}=`)
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

const MARKUP: Markup = {
  // A post holds 16,383 characters, of which a link may take 8,000. More text than this would not be read.
  room: 4_000,
  linkCost: 0,
  escaped,
  bold: (text) => `**${text}**`,
  mention: ({ handle }) =>
    handle && /^(?!(?:all|channel|here)[._-]*$)[a-z][\w.-]*$/i.test(handle) ? `@${handle}` : undefined,
  link: (label, url) => `[${label}](${url})`,
};

export function mattermostMarkdown(message: Message): string {
  return writeMessage(message, MARKUP);
}
