import { namesOf } from "../../engine/words.ts";
import type { Message, Offer } from "../../present/messages/message.ts";
import { resultMessage } from "../../present/messages/results.ts";
import type { Entry, Waiting } from "../contract.ts";

const STANDING = { done: "", pending: " (waiting)", declined: " (declined)", undone: " (undone)" };

export function headingOf({ id, title, status }: Entry): string {
  return `#${id} ${title}${STANDING[status]}`;
}

function waitingLines({ gm, consent, open }: Waiting): string[] {
  return [
    ...(open ? ["Others to join, until whoever proposed it starts it"] : []),
    ...(consent.length > 0 ? [`A yes from whoever plays ${namesOf(consent)}`] : []),
    ...gm.map((reason) => `The GM: ${reason}`),
  ];
}

function offersOf({ id, waiting }: Entry): Offer[] {
  if (!waiting) return [];
  const offer = (label: string, verb: string): Offer => ({ label, command: `${verb} ${id}` });
  return waiting.open
    ? [offer("Join", "join"), offer("Start", "start"), offer("Call off", "decline")]
    : [offer("Approve", "approve"), offer("Decline", "decline")];
}

/** An entry as its reader was given it: hiding what is secret is the campaign's work, not this one's. */
export function entryMessage(entry: Entry): Message {
  const { sections = [], ...result } = resultMessage(headingOf(entry), entry);
  const asides = [
    entry.note,
    entry.settled?.reason,
    entry.dice === "table" && "The GM typed these dice.",
    entry.secret && !entry.revealed && "Part of this is secret: the GM can see it on the campaign's board.",
  ];
  return {
    ...result,
    sections: [
      ...sections,
      { heading: "Findings", lines: entry.findings ?? [] },
      { heading: "Waiting for", lines: entry.waiting ? waitingLines(entry.waiting) : [] },
    ],
    footer: asides.filter(Boolean).join(" ") || undefined,
    link: { label: "See the entry", url: entry.link },
    offers: offersOf(entry),
  };
}
