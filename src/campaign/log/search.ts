import { malformed } from "../../engine/refusal.ts";
import type { Entry, LogPage } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Reader } from "../operation.ts";
import type { PageQuery } from "../storage/entries.ts";
import type { StoredEntry } from "./entry.ts";
import { entryFor } from "./entry-view.ts";

/** A page of large entries ends early, at about this length. */
const MOST_CHARACTERS = 512 * 1024;

function plain(text: string): string {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
}

/** Each word must start a word of the text, so that "ring" finds "Rings" and not "during". */
function patternsOf(words: string): RegExp[] {
  const found = plain(words).match(/[\p{L}\p{N}]+/gu);
  if (!found) throw malformed("invalid-value", "Search for at least one word or number.", "q");
  return found.map((word) => new RegExp(`(?<![a-z0-9])${word}`));
}

function textOf({ title, summary, story = [], note, findings = [], changes, settled }: StoredEntry | Entry): string {
  const changed = changes.map(({ by, text }) => `${by} ${text}`);
  return plain([title, summary, ...story, note, ...findings, ...changed, settled?.reason].join("\n"));
}

/**
 * A page of the entries whose text, as the reader sees it, has all of the words. One request reads only so many
 * entries, so a page may be short, or empty, and still have a `next`.
 */
export function searchLog(reader: Reader, words: string, { limit, ...query }: PageQuery): LogPage {
  const patterns = patternsOf(words);
  const matches = (entry: StoredEntry | Entry): boolean => {
    const text = textOf(entry);
    return patterns.every((pattern) => pattern.test(text));
  };
  const entries: Entry[] = [];
  let [read, size, next] = [0, 0, 0];
  for (const stored of reader.store.entries.latestFirst(query)) {
    if (entries.length === limit || read++ === CAMPAIGN_LIMITS.searched || size > MOST_CHARACTERS)
      return { entries, next };
    next = stored.id;
    // Most entries read the same for everyone, so the reader's view is made only of those that may match.
    const shown = (stored.secret || matches(stored)) && entryFor(reader, stored);
    if (!shown || !matches(shown)) continue;
    entries.push(shown);
    size += JSON.stringify(shown).length;
  }
  return { entries };
}
