import { clipped } from "../engine/words.ts";

export interface Section {
  readonly heading: string;
  readonly lines: readonly string[];
  /** A link has it in full, so chat shows only its start and end. */
  readonly long?: boolean;
}

/** A next step: a button where a platform has them, else a command to type. */
export interface Offer {
  readonly label: string;
  readonly command: string;
}

/** What is said in chat or a terminal. Every string is plain text, which each platform escapes in its own way. */
export interface Message {
  readonly title?: string;
  readonly text?: string;
  readonly sections?: readonly Section[];
  readonly footer?: string;
  readonly link?: { readonly label: string; readonly url: string };
  readonly offers?: readonly Offer[];
  /** For the caller alone, where the platform can do that. Only there may it hold a secret. */
  readonly aside?: boolean;
}

/** Control characters could forge a line or drive a terminal, and direction marks could reorder what follows. */
export function oneLine(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, " ").replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export type Escape = (text: string) => string;

/** Escaped text of at most `most` characters, cut before escaping so that no escape is cut in half. */
export function fitted(text: string, most: number, escaped: Escape): string {
  const plain = oneLine(clipped(text, most));
  let whole = escaped(plain);
  for (let keep = plain.length; whole.length > most && keep > 1; ) {
    keep = Math.max(Math.min(keep - 1, Math.floor((keep * most) / whole.length)), 1);
    whole = escaped(clipped(plain, keep));
  }
  return whole;
}

const MOST_HEADING = 80;
/** Kept back from each section for its heading's markup and the line that counts what was left out. */
const SECTION_MARGIN = 40;

const ENDS = 6;

function abridged({ heading, lines, long }: Section): Section {
  const skipped = lines.length - 2 * ENDS;
  if (!long || skipped < 2) return { heading, lines };
  return { heading, lines: [...lines.slice(0, ENDS), `… ${skipped} more …`, ...lines.slice(-ENDS)] };
}

function fittedLines(lines: readonly string[], room: number, escaped: Escape): string[] {
  const kept: string[] = [];
  let left = room;
  for (const line of lines) {
    const whole = fitted(line, room, escaped);
    if (whole.length > left) return [...kept, `… and ${lines.length - kept.length} more`];
    kept.push(whole);
    left -= whole.length + 1;
  }
  return kept;
}

/** Escaped sections within `room` characters in all. Short ones are kept whole, and long ones share the rest. */
export function fittedSections(sections: readonly Section[] = [], room: number, escaped: Escape): Section[] {
  const size = ({ lines }: Section): number => lines.reduce((sum, line) => sum + line.length + 1, 0);
  const full = sections.filter(({ lines }) => lines.length > 0).map(abridged);
  const fits = new Map<Section, Section>();
  let left = room;
  for (const section of full.toSorted((a, b) => size(a) - size(b))) {
    const heading = fitted(section.heading, MOST_HEADING, escaped);
    const share = Math.floor(left / (full.length - fits.size)) - heading.length - SECTION_MARGIN;
    const fit = { heading, lines: fittedLines(section.lines, Math.max(share, 1), escaped) };
    fits.set(section, fit);
    left -= size(fit) + heading.length + SECTION_MARGIN / 2;
  }
  return full.map((section) => fits.get(section) as Section);
}

/** For platforms without buttons: the offers become a last section. */
export function withTypedOffers(message: Message, prefix: string): Message {
  const { offers = [], sections = [] } = message;
  const lines = offers.map(({ label, command }) => `${label}: ${prefix}${command}`);
  return { ...message, offers: [], sections: [...sections, { heading: "Next", lines }] };
}

/** How one platform writes a message as a single text. */
export interface Markup {
  /** The most characters in all. */
  readonly room: number;
  readonly escaped: Escape;
  bold(escapedText: string): string;
  /** Nothing, if the address is too long for the platform. */
  link(label: string, url: string): string | undefined;
  /** What a link costs of the room. Default: its length. */
  readonly linkCost?: number;
}

const LINE_ENDS = 8;
const TEXT_SHARE = 0.4;
export const MOST_TITLE = 250;
export const MOST_FOOTER = 400;
export const LINK_TOO_LONG = "The link to this roll is too long to post here.";

export function written(message: Message, { room, escaped, bold, link, linkCost }: Markup): string {
  const title = message.title && bold(fitted(message.title, MOST_TITLE, escaped));
  const footer = message.footer && fitted(message.footer, MOST_FOOTER, escaped);
  const anchor = message.link && (link(message.link.label, message.link.url) ?? LINK_TOO_LONG);
  const left = room - `${title}${footer}`.length - (linkCost ?? anchor?.length ?? 0) - LINE_ENDS;
  const text = message.text && fitted(message.text, Math.floor(left * TEXT_SHARE), escaped);
  const sections = fittedSections(message.sections, left - (text?.length ?? 0), escaped);
  return [[title, text], ...sections.map(({ heading, lines }) => [bold(heading), ...lines]), [footer, anchor]]
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}
