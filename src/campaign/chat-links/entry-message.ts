import { clipped, namesOf } from "../../engine/words.ts";
import type { Button, Message, Section } from "../../present/messages/message.ts";
import { resultMessage } from "../../present/messages/results.ts";
import { RULESETS } from "../../rules/index.ts";
import { describeCost } from "../approvals/costs.ts";
import type { Entry, Waiting } from "../contract.ts";

const STATUS_SUFFIX = { done: "", pending: " (waiting)", declined: " (declined)", undone: " (undone)" };

/** The characters of a request that one message shows. Every platform has room for this much, even once escaped. */
const PART_SIZE = 1_600;
const MAX_WAITING_SUMMARY = 400;

/** The outcomes of a journey that is not over. */
const HALTS = ["encounter", "stopped", "travelling"];

function isJourney({ ruleset, activity }: Entry): boolean {
  return RULESETS.some(
    ({ id, activities }) => id === ruleset && activities.some((each) => each.id === activity && each.journey),
  );
}

export function statusSuffix({ status, lapsed }: Pick<Entry, "status" | "lapsed">): string {
  return lapsed ? " (lapsed)" : STATUS_SUFFIX[status];
}

export function headingOf(entry: Entry): string {
  return `#${entry.id} ${entry.title}${statusSuffix(entry)}`;
}

function waitingLines({ gm, consent, open }: Waiting): string[] {
  return [
    ...(open ? ["Others to join, until whoever proposed it starts it"] : []),
    ...(consent.length > 0 ? [`A yes from whoever plays ${namesOf(consent)}`] : []),
    ...gm.map((reason) => `The GM: ${reason}`),
  ];
}

function decisionButtons(id: number, { open, consent, gm }: Waiting): Button[] {
  const button = (label: string, verb: string): Button => ({ label, command: `${verb} ${id}` });
  if (!open) return [button(gm.length > 0 ? "Approve" : "Agree", "approve"), button("Decline", "decline")];
  const agree = consent.length > 0 ? [button("Agree", "approve")] : [];
  return [button("Join", "join"), ...agree, button("Start", "start"), button("Leave or call off", "decline")];
}

/** Divides sections into parts that each fit in one message, without dropping any text. */
function inParts(sections: readonly Section[]): Section[][] {
  const parts: Map<string, string[]>[] = [];
  let part = new Map<string, string[]>();
  let room = 0;
  for (const { heading, lines } of sections) {
    for (const piece of lines.flatMap((line) => line.match(/.{1,600}/gsu) ?? [])) {
      if (piece.length >= room) {
        part = new Map();
        parts.push(part);
        room = PART_SIZE;
      }
      part.set(heading, [...(part.get(heading) ?? []), piece]);
      room -= piece.length + 1;
    }
  }
  return parts.map((each) => [...each].map(([heading, lines]) => ({ heading, lines })));
}

/** A request is never cut short. A long one comes in parts, and only the last part offers to approve it. */
function waitingMessage(entry: Entry, waiting: Waiting, wanted: number): Message {
  const { id, summary, note, changes, requested = [] } = entry;
  const parts = inParts([
    { heading: "Not possible now", lines: waiting.blocked ? [waiting.blocked] : [] },
    { heading: "Costs", lines: (waiting.costs ?? []).filter(({ cp }) => cp > 0).map(describeCost) },
    { heading: "Requested", lines: requested },
    { heading: "Changes", lines: changes.map(({ by, text }) => (entry.kind === "gift" ? `${by}: ${text}` : text)) },
    { heading: "Note", lines: note ? [note] : [] },
    { heading: "Waiting for", lines: waitingLines(waiting) },
  ]);
  const part = Math.min(wanted, parts.length);
  return {
    title: headingOf(entry),
    text: clipped(summary, MAX_WAITING_SUMMARY),
    sections: parts[part - 1],
    footer: parts.length > 1 ? `This is part ${part} of ${parts.length} of the request.` : undefined,
    link: { label: "See the entry", url: entry.link },
    buttons:
      part < parts.length
        ? [{ label: "Read on", command: `show ${id} part=${part + 1}` }]
        : decisionButtons(id, waiting),
  };
}

/** Writes an entry as a chat message. Pass an entry from which the campaign has already removed any secrets. */
export function entryMessage(entry: Entry, part = 1): Message {
  if (entry.waiting) return waitingMessage(entry, entry.waiting, part);
  const { sections = [], ...result } = resultMessage(headingOf(entry), entry);
  const remarks = [
    entry.note,
    entry.settled?.reason,
    entry.dice === "table" && "The GM typed these dice.",
    entry.secret && !entry.revealed && "Part of this is secret: the GM can see it on the campaign's board.",
  ];
  return {
    ...result,
    sections: [
      ...sections,
      { heading: "Requested", lines: entry.requested ?? [], long: true },
      { heading: "Changed by the GM", lines: entry.amended ?? [] },
      { heading: "Findings", lines: entry.findings ?? [] },
    ],
    footer: remarks.filter(Boolean).join(" ") || undefined,
    picture: entry.picture ? { url: entry.picture, description: "Map of the journey" } : undefined,
    link: { label: "See the entry", url: entry.link },
    buttons:
      entry.status === "done" && HALTS.includes(entry.outcome ?? "") && isJourney(entry)
        ? [{ label: "Continue", command: `continue #${entry.id}` }]
        : [],
  };
}
