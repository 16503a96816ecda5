import type { KnownBlock, MessageAttachment, PlainTextElement, RichTextBlock, RichTextSection } from "@slack/types";
import { MESSAGE_LIMITS, type Message, type Section } from "./message.ts";
import { escapedAngles, fitted, fittedSections, LINK_TOO_LONG, MAX_FOOTER } from "./writing.ts";

const MAX_HEADER = 150;
const MAX_SECTION = 3_000;
const MAX_FALLBACK = 300;

interface SlackMessage {
  readonly text: string;
  readonly mrkdwn: false;
  readonly blocks: KnownBlock[];
  readonly attachments: MessageAttachment[];
}

function plain(text: string): PlainTextElement {
  return { type: "plain_text", text, emoji: false };
}

/** Slack shows the text of `rich_text` literally, so it takes no escapes. */
function listBlock({ heading, lines }: Section): RichTextBlock {
  const paragraph = (text: string, bold = false): RichTextSection => ({
    type: "rich_text_section",
    elements: [{ type: "text", text, style: { bold } }],
  });
  const items = lines.map((line) => paragraph(line));
  return {
    type: "rich_text",
    elements: [paragraph(heading, true), { type: "rich_text_list", style: "bullet", elements: items }],
  };
}

/** Users' text goes only in `plain_text` and `rich_text`, because Slack's markup has no escape for its asterisks. */
export function slackMessage({ title, text, sections, footer, link, picture, mentions = [] }: Message): SlackMessage {
  const blocks: KnownBlock[] = [];
  if (title) blocks.push({ type: "header", text: plain(fitted(title, MAX_HEADER, escapedAngles)) });
  if (text) blocks.push({ type: "section", text: plain(fitted(text, MAX_SECTION, escapedAngles)) });
  if (mentions.length > 0) {
    const line = mentions
      .slice(0, MESSAGE_LIMITS.mentions)
      .map(({ user }) => `<@${escapedAngles(user)}>`)
      .join(" ");
    blocks.push({ type: "section", text: { type: "mrkdwn", text: line, verbatim: true } });
  }
  blocks.push(...fittedSections(sections, MAX_SECTION, (line) => line).map(listBlock));
  if (footer) blocks.push({ type: "context", elements: [plain(fitted(footer, MAX_FOOTER, escapedAngles))] });
  if (link) {
    const anchor = `<${escapedAngles(link.url)}|${link.label}>`;
    const line = anchor.length <= MAX_SECTION ? anchor : LINK_TOO_LONG;
    blocks.push({ type: "section", text: { type: "mrkdwn", text: line, verbatim: true } });
  }
  // An image block whose picture can't be fetched would make the whole message fail.
  const attachments = picture ? [{ image_url: picture.url, fallback: escapedAngles(picture.description) }] : [];
  return { text: fitted(text ?? title ?? "", MAX_FALLBACK, escapedAngles), mrkdwn: false, blocks, attachments };
}
