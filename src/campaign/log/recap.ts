import { integer } from "../../engine/input/fields.ts";
import { untoldStory } from "../../present/story.ts";
import type { Entry, EntryKind } from "../contract.ts";
import { type Call, type Chunk, operation } from "../operation.ts";
import { pageOf, type Span, spanFields, spanOf } from "./span.ts";

/** A recap tells the story, and leaves out the bookkeeping. */
const TOLD: readonly EntryKind[] = ["action", "session", "life", "party", "project", "downtime", "place", "gift"];
const MAX_STORY_LINES = 16;

export function isPartOfStory({ status, kind, title, secret, revealed }: Entry): boolean {
  // A secret entry about a project is about a hidden one.
  if (status !== "done" || (kind === "project" && secret && !revealed)) return false;
  // Edits to a sheet are of the same kind as a character's arrival, and only the title tells them apart.
  return TOLD.includes(kind) || (kind === "character" && title === "New character");
}

export interface RecapItem extends Pick<Entry, "kind" | "day" | "title" | "summary" | "note" | "dice" | "link"> {
  entry: number;
  /** In the campaign's calendar, or such as "Day 14". */
  date: string;
  /** The lines that the summary does not tell, unless they are very many. */
  story: string[];
  findings: readonly string[];
}

export interface Recap {
  /** Oldest first. */
  items: RecapItem[];
  /** Send it as `after` for the next page. Absent on the last. */
  next?: number;
}

function itemsOf(entries: readonly Entry[]): RecapItem[] {
  return entries.filter(isPartOfStory).map((entry) => {
    const { id, kind, day, date = `Day ${day}`, title, summary, note, dice, link, findings = [] } = entry;
    const lines = untoldStory(entry);
    const story = lines.length <= MAX_STORY_LINES ? lines : [];
    return { entry: id, kind, day, date, title, summary, story, note, findings, dice, link };
  });
}

/** A recap is made to be shown to the table, so the GM's has no secrets either. */
function publicPageOf(call: Call, span: Span): ReturnType<typeof pageOf> {
  return pageOf({ ...call, seesSecrets: false }, span);
}

export const recap = operation({
  who: "member",
  route: "GET /recap",
  summary: "Read a recap, which holds only what players may read",
  answer: "`items`, oldest first, and `next` if there are more.",
  input: spanFields.extend({ after: integer(0).default(0).meta({ description: "The `next` of the page before." }) }),
  reads: true,
  run(call, { after, ...input }): Recap {
    const span = spanOf(call, input);
    const { entries, rest } = publicPageOf(call, { ...span, after: Math.max(span.after, after) });
    return { items: itemsOf(entries), next: rest?.after };
  },
});

/** Escapes a text, so that Markdown shows it on one line and finds no markup, link or mention in it. */
function literal(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#|~&!@$]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

/** `day` is that of the last heading so far. */
export function recapOf(entries: readonly Entry[], day: number | undefined): { text: string; day: number | undefined } {
  let text = "";
  let headed = day;
  for (const item of itemsOf(entries)) {
    if (item.day !== headed) text += `\n## ${literal(item.date)}\n\n`;
    headed = item.day;
    const dice = item.dice === "table" ? " Dice rolled at the table." : "";
    text += `- **${literal(item.title)}.** ${literal(item.summary)}${dice} ([${item.entry}](${item.link}))\n`;
    for (const line of item.story) text += `  - ${literal(line)}\n`;
    if (item.note) text += `  - Note: ${literal(item.note)}\n`;
    for (const finding of item.findings) text += `  - Finding: ${literal(finding)}\n`;
  }
  return { text, day: headed };
}

interface RecapCursor {
  readonly span: Span;
  /** The day of the last heading sent. */
  readonly day: number | undefined;
}

export const recapFile = operation({
  who: "member",
  route: "GET /recap.md",
  summary: "Download a recap, which holds only what players may read",
  answer: "A Markdown file.",
  input: spanFields,
  reads: true,
  download: { type: "text/markdown; charset=utf-8", fileName: "recap.md" },
  run(call, input, cursor?: RecapCursor): Chunk<RecapCursor> {
    const { entries, rest } = publicPageOf(call, cursor?.span ?? spanOf(call, input));
    const { text, day } = recapOf(entries, cursor?.day);
    const start = cursor ? "" : `# ${literal(call.store.state.get("policy").name)}\n`;
    return { text: start + text, next: rest && { span: rest, day } };
  },
});
