import type { Entry, EntryKind } from "../contract.ts";

/** A recap tells the story, and leaves out the bookkeeping. */
const TOLD: ReadonlySet<EntryKind> = new Set(["action", "roll", "character", "gift", "project", "downtime", "place"]);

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
    if (entry.status !== "done" || !TOLD.has(entry.kind)) continue;
    if (entry.day !== headed) text += `\n## Day ${entry.day}\n\n`;
    headed = entry.day;
    const dice = entry.dice === "table" ? " Dice rolled at the table." : "";
    text += `- **${literal(entry.title)}.** ${literal(entry.summary)}${dice} ([${entry.id}](${entry.link}))\n`;
    if (entry.note) text += `  - Note: ${literal(entry.note)}\n`;
    for (const finding of entry.findings ?? []) text += `  - Finding: ${literal(finding)}\n`;
  }
  return { text, day: headed };
}
