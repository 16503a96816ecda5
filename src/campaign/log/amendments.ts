import { listOf, text } from "../../engine/input/fields.ts";
import { namesOf } from "../../engine/words.ts";
import { stageWithheld } from "../actions/withheld.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import type { EntryWithCode } from "../storage/entries.ts";
import { revealTrail } from "../travel/fog.ts";
import type { StoredEntry } from "./entry.ts";
import { findEntry, ofEntry } from "./find.ts";
import { revise, writeEntry } from "./write.ts";

/** Names an entry by what anyone may know of it. */
export function describeEntry({ id, title, characters }: StoredEntry): string {
  const who = characters.length > 6 ? "" : namesOf(characters);
  return `entry ${id} (${title}${who && `: ${who}`})`;
}

type Amendment = { kind: "reveal" | "findings" } & Pick<StoredEntry, "title" | "summary" | "story">;

/** Changes an old entry, and adds one that says so. Whatever is staged belongs to the new entry. */
function amend(call: Call, stored: EntryWithCode, changes: Partial<StoredEntry>, draft: Amendment): Entry {
  const { id, characters } = stored;
  const amended = revise(call, stored, changes);
  writeEntry(call, { ...draft, characters, about: id });
  return amended;
}

export const reveal = operation({
  who: "gm",
  route: "POST /reveal",
  summary: "Show players an entry's secret rolls, seed and true result, and the trail of a journey",
  answer: "The entry. A secret activity's outcome now takes effect, in a new entry.",
  input: ofEntry,
  example: { entry: 7 },
  run(call, { entry: id }) {
    const stored = findEntry(call.store, id);
    if (!stored.secret || stored.revealed) throw conflict("not-secret", `Entry ${id} hides nothing.`, "entry");
    const summary = `${call.member.name} reveals ${describeEntry(stored)}.`;
    revealTrail(call.store, stored);
    if (stored.withheld) stageWithheld(call, stored.withheld);
    return amend(call, stored, { revealed: true }, { kind: "reveal", title: "Revealed", summary });
  },
});

export const writeFindings = operation({
  who: "gm",
  route: "POST /findings",
  summary: "Write the findings of a piece of research, for the players to read",
  answer: "The entry.",
  input: ofEntry.extend({
    findings: listOf(text.meta({ control: "long-text" }), CAMPAIGN_LIMITS.findings)
      .min(1)
      .meta({ title: "Findings" }),
  }),
  example: { entry: 7, findings: ["The door is dwarven.", "It opens at dusk.", "Its key was melted down."] },
  run(call, { entry: id, findings }) {
    const stored = findEntry(call.store, id);
    if (!stored.findings) throw conflict("no-findings", `Entry ${id} takes no findings.`, "entry");
    const summary = `${call.member.name} writes the findings of ${describeEntry(stored)}.`;
    return amend(call, stored, { findings }, { kind: "findings", title: "Findings", summary, story: findings });
  },
});
