import { untoldStory } from "../../present/story.ts";
import type { Entry, EntryKind } from "../contract.ts";

/** A recap tells the story, and leaves out the bookkeeping. */
const TOLD: ReadonlySet<EntryKind> = new Set(["action", "session", "life", "party", "project", "downtime", "place"]);
const MAX_STORY_LINES = 16;

export function isPartOfStory({ status, kind, secret, revealed }: Entry): boolean {
  // A secret entry about a project is about a hidden one.
  return status === "done" && TOLD.has(kind) && !(kind === "project" && secret && !revealed);
}

/** On one line, with no markup, link or ping. */
function literal(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#|~&!@$]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

export function recapStart(campaign: string): string {
  return `# ${literal(campaign)}\n`;
}

/** `day` is that of the last heading so far. */
export function recapOf(entries: readonly Entry[], day: number | undefined): { text: string; day: number | undefined } {
  let text = "";
  let headed = day;
  for (const entry of entries) {
    if (!isPartOfStory(entry)) continue;
    if (entry.day !== headed) text += `\n## ${literal(entry.date ?? `Day ${entry.day}`)}\n\n`;
    headed = entry.day;
    const dice = entry.dice === "table" ? " Dice rolled at the table." : "";
    text += `- **${literal(entry.title)}.** ${literal(entry.summary)}${dice} ([${entry.id}](${entry.link}))\n`;
    const story = untoldStory(entry);
    if (story.length <= MAX_STORY_LINES) for (const line of story) text += `  - ${literal(line)}\n`;
    if (entry.note) text += `  - Note: ${literal(entry.note)}\n`;
    for (const finding of entry.findings ?? []) text += `  - Finding: ${literal(finding)}\n`;
  }
  return { text, day: headed };
}
