import * as z from "zod";
import { entryMessage, headingOf } from "../../campaign/chat-links/entry-message.ts";
import type { CharacterView, Entry } from "../../campaign/contract.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { capitalised, clipped } from "../../engine/words.ts";
import { sheetSections, vitalsOf } from "../../present/messages/sheet.ts";
import { typedValue } from "../command/terms.ts";
import { character, entry, NOTHING, verb } from "./verb.ts";

const PAGE = 10;
const MOST_LINE = 240;

function standingOf(
  { allowance: { unit } }: Ruleset,
  { character: sheet, place, allowance, travelling }: CharacterView,
): string {
  const where = travelling ? "travelling" : place.town ? `in ${place.town}` : undefined;
  const time = allowance.open ? `${unit} left: ${allowance.left}` : "not in downtime";
  return [vitalsOf(sheet), where, time].filter(Boolean).join(", ");
}

function logLine(logged: Entry): string {
  return clipped(`${headingOf(logged)}: ${logged.summary}`, MOST_LINE);
}

export const sheet = verb({
  id: "sheet",
  summary: "See your character, or another.",
  example: "sheet Mira",
  options: z.strictObject({ character: character.optional() }),
  main: "character",
  async run(table, options) {
    const view = await table.ask("sheetOf", options);
    return {
      title: view.character.name,
      text: `${capitalised(standingOf(table.ruleset, view))}.`,
      sections: sheetSections(table.ruleset, view.character),
      aside: true,
    };
  },
});

export const party = verb({
  id: "party",
  summary: "See every character, the party's purse and its projects.",
  example: "party",
  options: NOTHING,
  async run(table) {
    const { name, day, purse, members, characters, projects } = await table.ask("view", {});
    const players = new Map(members.map((member) => [member.id, member.name]));
    const lines = characters
      .filter(({ retired }) => !retired)
      .map(
        (view) =>
          `${view.character.name} (${players.get(view.owner) ?? "nobody's"}): ${standingOf(table.ruleset, view)}`,
      );
    return {
      title: name,
      text: `Day ${day}. The party's purse holds ${formatMoney(worth(purse))}.`,
      sections: [
        { heading: "Characters", lines },
        {
          heading: "Projects",
          lines: projects.map((project) => `${project.name}: ${project.progress}/${project.goal}`),
        },
      ],
      aside: true,
    };
  },
});

export const log = verb({
  id: "log",
  summary: "See the latest entries, or one character's.",
  example: "log Mira",
  options: z.strictObject({
    character: character.optional(),
    before: entry.optional().meta({ title: "Before", description: "Only entries older than this one." }),
  }),
  main: "character",
  async run(table, options) {
    const { entries, next } = await table.ask("log", { ...options, limit: PAGE });
    const whose =
      options.character === undefined
        ? ""
        : ` character=${typedValue(clipped(options.character, 30).replace(/…$/, ""))}`;
    return {
      title: "Log",
      text: entries.length === 0 ? "Nothing yet." : undefined,
      sections: [{ heading: "Newest first", lines: entries.map(logLine) }],
      link: entries[0] && { label: "See the newest", url: entries[0].link },
      offers: next === undefined ? [] : [{ label: "Older", command: `log before=${next}${whose}` }],
      aside: true,
    };
  },
});

export const waiting = verb({
  id: "waiting",
  summary: "See what waits for approval.",
  example: "waiting",
  options: NOTHING,
  gm: true,
  async run(table) {
    const { entries } = await table.ask("log", { status: "pending", limit: PAGE });
    return {
      title: "Waiting",
      text: entries.length === 0 ? "Nothing waits." : undefined,
      sections: [{ heading: "Newest first", lines: entries.map(logLine) }],
      offers: entries.map(({ id }) => ({ label: `See #${id}`, command: `show ${id}` })),
      aside: true,
    };
  },
});

export const show = verb({
  id: "show",
  summary: "See one entry. The GM also gets its secret part, where a reply can be private.",
  example: "show 12",
  options: z.strictObject({ entry }),
  async run(table, options) {
    return { ...entryMessage(await table.ask("entry", options, { secrets: table.delivery.whispers })), aside: true };
  },
});
