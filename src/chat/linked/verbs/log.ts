import { entryMessage, headingOf } from "../../../campaign/chat-links/entry-message.ts";
import type { Entry } from "../../../campaign/contract/entries.ts";
import { ofEntry } from "../../../campaign/log/ledger.ts";
import { isPartOfStory } from "../../../campaign/log/recap.ts";
import * as operations from "../../../campaign/operations.ts";
import { integer } from "../../../engine/input/fields.ts";
import { clipped } from "../../../engine/words.ts";
import { badCommand, typedValue } from "../../command/terms.ts";
import { keywordOf } from "../../command/words.ts";
import { posted } from "../posting.ts";
import { verb } from "../verb.ts";

const PAGE = 10;
const MAX_LINE = 240;
const RECAP = { searched: 500, told: 12 };

export function logLine(entry: Entry): string {
  return clipped(`${headingOf(entry)}: ${entry.summary}`, MAX_LINE);
}

export const log = verb({
  id: "log",
  synonyms: ["history"],
  summary: "See the latest entries, or one character's.",
  example: "log",
  options: operations.log.input.pick({ character: true, before: true }),
  main: "character",
  async run(chat, options) {
    const { entries, next } = await chat.call("log", { ...options, limit: PAGE });
    const whose =
      options.character === undefined
        ? ""
        : ` character=${typedValue(clipped(options.character, 30).replace(/…$/, ""))}`;
    return {
      title: "Log",
      text: entries.length === 0 ? "Nothing yet." : undefined,
      sections: [{ heading: "Newest first", lines: entries.map(logLine) }],
      link: entries[0] && { label: "See the newest", url: entries[0].link },
      buttons: next === undefined ? [] : [{ label: "Older", command: `log before=${next}${whose}` }],
      aside: true,
    };
  },
});

export const show = verb({
  id: "show",
  summary: "See one entry. The GM also gets its secret part, where a reply can be private.",
  example: "show 12",
  fits: ({ text }) => !/^\p{L}/u.test(text) || /^(?:entry|request) /i.test(text),
  options: ofEntry.extend({ part: integer(1).optional().meta({ title: "Part", description: "Of a long request." }) }),
  async run(chat, { entry, part }) {
    return {
      ...entryMessage(await chat.call("entry", { entry }, { secrets: chat.delivery.whispers }), part),
      aside: true,
    };
  },
});

export const recap = verb({
  id: "recap",
  synonyms: ["story", "summary"],
  summary: "Tell the channel what has happened lately.",
  example: "recap",
  options: operations.log.input.pick({ character: true }),
  main: "character",
  phrase(words) {
    words.take("of this week", "of the week", "this week", "last week", "the week");
    return {};
  },
  async run(chat, options) {
    const { entries } = await chat.call("log", { ...options, status: "done", limit: RECAP.searched });
    const told = entries.filter(isPartOfStory).slice(0, RECAP.told).reverse();
    const days = [...new Set(told.map(({ day }) => day))].map((day) => told.filter((entry) => entry.day === day));
    return {
      title: "Recap",
      text: told.length === 0 ? "Nothing has happened yet." : undefined,
      sections: days.map((ofDay) => ({
        heading: ofDay[0]?.date ?? `Day ${ofDay[0]?.day}`,
        lines: ofDay.flatMap(({ summary, note, findings = [] }) => [
          clipped(summary, 2 * MAX_LINE),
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
  example: "undo",
  options: operations.undo.input.partial(),
  main: "reason",
  gm: true,
  phrase(words) {
    words.takeFirst("last", "that");
    if (!words.isEmpty && !/^(?:entry )?#?\d/i.test(words.text))
      throw badCommand('Give the entry\'s number, as in "undo 12". "log" shows the numbers.');
    return {};
  },
  async run(chat, { entry, reason }) {
    const latest = async (): Promise<Entry | undefined> =>
      (await chat.call("log", { status: "done" })).entries.find(({ undoable }) => undoable);
    const id = entry ?? (await latest())?.id;
    if (id === undefined) throw badCommand("There is nothing recent to undo.");
    return posted(chat, await chat.call("undo", { entry: id, reason }));
  },
});

export const findings = verb({
  id: "findings",
  summary: "Write what a piece of research found, with semicolons between the findings.",
  example: "findings 12 The door is dwarven; It opens at dusk",
  options: operations.writeFindings.input,
  gm: true,
  phrase(words) {
    const entry = /^#?\d+$/.test(keywordOf(words.terms[0]))
      ? keywordOf(words.terms.shift()).replace("#", "")
      : undefined;
    const areQuoted = words.terms.every(({ closed }) => closed);
    const lines = areQuoted ? words.terms.splice(0).map(({ value }) => value) : (words.takeText() ?? "").split(/[;|]/);
    return { entry, findings: lines.length > 0 ? lines.filter((line) => line.trim()) : undefined };
  },
  run: async (chat, options) => posted(chat, await chat.call("writeFindings", options)),
});
