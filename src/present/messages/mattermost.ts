import type { Message } from "./message.ts";
import { type Markup, written } from "./writing.ts";

/** Mattermost looks for mentions after it has undone escapes, so only a break after the @ stops a ping. */
function escaped(text: string): string {
  return text
    .replace(/[\\*_~|`[\]<>&#$]|:(?=\S)/g, "\\$&")
    .replace(/^\s+/, "")
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2")
    .replaceAll("@", "@\u200b");
}

const MARKUP: Markup = {
  // Of 16,383: a link may take 8,000, and nobody wants more than this of the rest.
  room: 4_000,
  linkCost: 0,
  escaped,
  bold: (text) => `**${text}**`,
  mention: ({ handle }) =>
    handle && /^(?!(?:all|channel|here)[._-]*$)[a-z][\w.-]*$/i.test(handle) ? `@${handle}` : undefined,
  link: (label, url) => `[${label}](${url})`,
};

export function mattermostMarkdown(message: Message): string {
  return written(message, MARKUP);
}
