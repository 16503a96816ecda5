import { clipped } from "../../engine/words.ts";
import { MESSAGE_LIMITS, type Mention, type Message, oneLine, type Section } from "./message.ts";

type Escape = (text: string) => string;

/** Slack's text and Telegram's HTML need only these characters escaped. */
export function escapedAngles(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Escaped text of at most `max` characters, cut before escaping so that no escape is cut in half. */
export function fitted(text: string, max: number, escaped: Escape): string {
  const plain = oneLine(clipped(text, max));
  let whole = escaped(plain);
  for (let keep = plain.length; whole.length > max && keep > 1; ) {
    keep = Math.max(Math.min(keep - 1, Math.floor((keep * max) / whole.length)), 1);
    whole = escaped(clipped(plain, keep));
  }
  return whole;
}

const MAX_HEADING = 80;
/** Kept back from each section for its heading's markup and the line that counts what was left out. */
const SECTION_MARGIN = 40;

/** How many lines are kept at each end of a long section. */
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
  const shortestFirst = [...full.entries()].sort(([, a], [, b]) => size(a) - size(b));
  const fits: Section[] = [];
  let left = room;
  for (const [done, [place, section]] of shortestFirst.entries()) {
    const heading = fitted(section.heading, MAX_HEADING, escaped);
    const share = Math.floor(left / (full.length - done)) - heading.length - SECTION_MARGIN;
    const fit = { heading, lines: fittedLines(section.lines, Math.max(share, 1), escaped) };
    fits[place] = fit;
    left -= size(fit) + heading.length + SECTION_MARGIN / 2;
  }
  return fits;
}

/** How one platform writes a message as a single text. */
export interface Markup {
  /** The most characters in all. */
  readonly room: number;
  readonly escaped: Escape;
  bold(escapedText: string): string;
  /** Gives undefined if the address is too long for the platform. */
  link(label: string, url: string): string | undefined;
  /** Gives undefined if this account can't be mentioned safely. */
  mention?(who: Mention): string | undefined;
  /** How many characters a link counts for. Default: its length. */
  readonly linkCost?: number;
}

const LINE_ENDS = 8;
const TEXT_SHARE = 0.4;
const MAX_TITLE = 250;
export const MAX_FOOTER = 400;
export const LINK_TOO_LONG = "The link to this roll is too long to post here.";

export function writeMessage(message: Message, { room, escaped, bold, link, linkCost, mention }: Markup): string {
  const mentions = (message.mentions ?? [])
    .slice(0, MESSAGE_LIMITS.mentions)
    .flatMap((who) => mention?.(who) ?? [])
    .join(" ");
  const title = message.title && bold(fitted(message.title, MAX_TITLE, escaped));
  const footer = message.footer && fitted(message.footer, MAX_FOOTER, escaped);
  const anchor = message.link && (link(message.link.label, message.link.url) ?? LINK_TOO_LONG);
  const left = room - `${title}${footer}${mentions}`.length - (linkCost ?? anchor?.length ?? 0) - LINE_ENDS;
  const text = message.text && fitted(message.text, Math.floor(message.sections ? left * TEXT_SHARE : left), escaped);
  const sections = fittedSections(message.sections, left - (text?.length ?? 0), escaped);
  return [[title, text, mentions], ...sections.map(({ heading, lines }) => [bold(heading), ...lines]), [footer, anchor]]
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}
