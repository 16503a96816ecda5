import * as z from "zod";
import { entryMessage, headingOf, statusSuffix } from "../../../campaign/chat-links/entry-message.ts";
import type { Entry } from "../../../campaign/contract/entries.ts";
import { ofEntry } from "../../../campaign/log/find.ts";
import { isPartOfStory } from "../../../campaign/log/recap.ts";
import * as operations from "../../../campaign/operations.ts";
import { integer, text } from "../../../engine/input/fields.ts";
import { clipped } from "../../../engine/words.ts";
import type { Message } from "../../../present/messages/message.ts";
import { blank } from "../../command/blanks.ts";
import { badCommand } from "../../command/terms.ts";
import { spelt } from "../../command/tokens.ts";
import { intent, perform } from "../chat.ts";
import { characterOf } from "../names.ts";
import { logLine } from "../results.ts";
import { listing, verb } from "../verb.ts";

const PAGE = 10;
/** How many of the latest entries are looked through for a recap, or for research without findings. */
const SEARCHED = 500;
const RECAP = { told: 12, line: 480 };

/** Lists entries. With a `command`, each is also a choice that stands for that command and the entry's number. */
function listOfEntries(entries: readonly Entry[], ifEmpty: string, command?: string): Message {
  const choices = entries.map((entry) => ({ label: headingOf(entry), command: `${command} ${entry.id}` }));
  const list = command && choices.length > 0 ? { label: "Choose an entry", choices } : undefined;
  return { ...listing("Newest first", entries.map(logLine), ifEmpty), list };
}

export const log = verb({
  id: "log",
  summary: "See the latest entries, or one character's.",
  patterns: ["log [<character>]"],
  options: operations.log.input.pick({ character: true, before: true }),
  run({ call, secretCall }, options) {
    const { entries, next } = perform(secretCall, "log", { ...options, limit: PAGE });
    const whose = options.character === undefined ? "" : ` character=${characterOf(call, options.character).id}`;
    return {
      title: "Log",
      // The menu of an entry lets the GM undo or reveal it.
      ...listOfEntries(entries, "Nothing yet.", call.member.role === "gm" ? "menu" : undefined),
      link: entries[0] && { label: "See the newest", url: entries[0].link },
      buttons: next === undefined ? [] : [{ label: "Older", command: `log before=${next}${whose}` }],
    };
  },
});

export const search = verb({
  id: "search",
  summary: "Find the entries of the log that have all of these words.",
  patterns: ["search [for] <text:words>"],
  example: "search idol",
  options: z.strictObject({ words: text.meta({ title: "Words" }) }),
  run({ secretCall }, { words }) {
    const { entries, next } = perform(secretCall, "log", { q: words, limit: PAGE });
    return {
      title: "Search",
      ...listOfEntries(entries, "No entry has those words."),
      footer: next === undefined ? undefined : "There may be older ones. Add a word, or search on the board.",
    };
  },
});

export const news = verb({
  id: "news",
  summary: "See what has happened to your characters and requests since you last looked.",
  run({ call }) {
    const { items, more, upTo } = perform(call, "news", {});
    perform(call, "markSeen", { upTo });
    const lines = items.map(({ entry, summary, note, changes, ...item }) =>
      [`#${entry}${statusSuffix(item)} ${summary}`, note, ...changes.map((change) => `${change.text}.`)]
        .filter(Boolean)
        .join(" "),
    );
    return {
      ...listing("Since you were here", lines, "Nothing has happened since you last looked."),
      footer: more ? 'Earlier ones are in the "log".' : undefined,
    };
  },
});

export const show = verb({
  id: "show",
  summary: "See one entry. The GM also gets its secret part, where a reply can be private.",
  patterns: ["show [<entry>]"],
  example: "show 12",
  options: ofEntry
    .partial()
    .extend({ part: integer(1).optional().meta({ title: "Part", description: "Of a long request." }) }),
  run({ secretCall: call }, { entry: id, part }) {
    if (id === undefined) return listOfEntries(perform(call, "log", { limit: PAGE }).entries, "Nothing yet.", "show");
    const entry = perform(call, "entry", { entry: id });
    const hasGmPicture = call.seesSecrets && entry.picture && call.store.map;
    const { picture } = hasGmPicture
      ? perform(call, "mapLink", { secret: true, character: entry.characters[0]?.id })
      : entry;
    return { ...entryMessage({ ...entry, picture }, part), aside: true };
  },
});

export const recap = verb({
  id: "recap",
  summary: "Tell the channel what has happened lately.",
  patterns: ["recap [<character>]"],
  options: operations.log.input.pick({ character: true }),
  run({ call }, options) {
    const { entries } = perform(call, "log", { ...options, status: "done", limit: SEARCHED });
    const told = entries.filter(isPartOfStory).slice(0, RECAP.told).reverse();
    const days = [...new Set(told.map(({ day }) => day))].map((day) => told.filter((entry) => entry.day === day));
    return {
      title: "Recap",
      text: told.length === 0 ? "Nothing has happened yet." : undefined,
      sections: days.map((ofDay) => ({
        heading: ofDay[0]?.date ?? `Day ${ofDay[0]?.day}`,
        lines: ofDay.flatMap(({ summary, note, findings = [] }) => [
          clipped(summary, RECAP.line),
          ...(note ? [note] : []),
          ...findings,
        ]),
      })),
    };
  },
});

export const undo = verb({
  id: "undo",
  summary: "Undo an entry, or the latest one. It stays in the log.",
  patterns: ["undo [<entry> [: <text:reason>|<note:reason>]]"],
  options: operations.undo.input.partial(),
  gm: true,
  run({ call }, { entry: named, ...rest }) {
    const entry = named ?? perform(call, "log", { status: "done" }).entries.find(({ undoable }) => undoable)?.id;
    if (entry === undefined) throw badCommand("There is nothing recent to undo.");
    return intent("undo", { entry, ...rest });
  },
});

export const findings = verb({
  id: "findings",
  summary: "Write what a piece of research found, with semicolons between the findings.",
  patterns: ["findings [<entry> [[:] <findings>]]"],
  blanks: {
    findings: blank(Number.POSITIVE_INFINITY, (tokens) =>
      tokens.every(({ kind }) => kind === "quoted")
        ? tokens.map(({ text }) => text)
        : `${spelt(tokens)}${tokens.at(-1)?.ending ?? ""}`.split(/[;|]/).filter((line) => line.trim()),
    ),
  },
  example: "findings 12 It is dwarven; It opens at dusk",
  options: operations.writeFindings.input.partial(),
  gm: true,
  run({ call }, { entry, findings: lines }) {
    if (entry !== undefined)
      return lines ? intent("writeFindings", { entry, findings: lines }) : { offer: `findings@${entry}` };
    const { entries } = perform(call, "log", { status: "done", limit: SEARCHED });
    const unwritten = entries.filter((each) => each.findings?.length === 0).slice(0, PAGE);
    return listOfEntries(unwritten, "No recent research waits for its findings.", "findings");
  },
});
