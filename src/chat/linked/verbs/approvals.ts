import * as z from "zod";
import { ownCharacterField } from "../../../campaign/characters/find.ts";
import { entryMessage } from "../../../campaign/chat-links/entry-message.ts";
import type { Entry } from "../../../campaign/contract/entries.ts";
import { entryField, ofEntry } from "../../../campaign/log/ledger.ts";
import * as operations from "../../../campaign/operations.ts";
import { beginningWith } from "../../../engine/names.ts";
import { counted } from "../../../engine/words.ts";
import type { Message } from "../../../present/messages/message.ts";
import { fill } from "../../command/fill.ts";
import { formOf } from "../../command/slots.ts";
import type { Term } from "../../command/terms.ts";
import { badCommand } from "../../command/terms.ts";
import { GM_FIELDS } from "../acting.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted } from "../posting.ts";
import { NO_OPTIONS, verb } from "../verb.ts";
import { logLine } from "./log.ts";

const PAGE = 10;
const { reason } = operations.decline.input.shape;

export async function pendingIn(chat: Chat): Promise<Entry[]> {
  return (await chat.call("log", { status: "pending", limit: 100 })).entries;
}

function listOfWaiting(entries: readonly Entry[], text?: string): Message {
  const shown = entries.slice(0, PAGE);
  return {
    title: "Waiting",
    text: entries.length === 0 ? "Nothing waits." : text,
    sections: [{ heading: "Newest first", lines: shown.map(logLine) }],
    footer: entries.length > PAGE ? "There are more, which the campaign's board lists." : undefined,
    buttons: shown.map(({ id }) => ({ label: `See #${id}`, command: `show ${id}` })),
    aside: true,
  };
}

function waitsForCaller({ you, own }: Chat, { waiting, by }: Entry): boolean {
  return (
    you?.role === "gm" || by.id === you?.id || own.some(({ id }) => waiting?.consent.some((asked) => asked.id === id))
  );
}

/** Settles the entry that was named, or else the only one that waits for the caller. Otherwise it asks which. */
async function settle(
  chat: Chat,
  { entry, character }: { entry?: number; character?: string },
  decide: (entry: number) => Promise<Entry>,
): Promise<Message> {
  if (entry !== undefined) return posted(chat, await decide(entry));
  const concerns = ({ characters, by }: Entry): boolean =>
    character === undefined || beginningWith(character, [...characters, by]).length > 0;
  const entries = (await pendingIn(chat)).filter((each) => waitsForCaller(chat, each) && concerns(each));
  const [only, another] = entries;
  // A chat link gives away a GM's rights, so it has to be named.
  if (only && !another && only.kind !== "people") return posted(chat, await decide(only.id));
  return listOfWaiting(entries, "Say which, by its number.");
}

async function approveWith(chat: Chat, entry: number, rest: readonly Term[]): Promise<Entry> {
  if (rest.length === 0) return chat.call("approve", { entry });
  const { activity: id } = await chat.call("entry", { entry });
  const activity = chat.subjects.find((subject) => subject.activity.id === id)?.activity;
  if (!activity) throw badCommand(`Entry ${entry} is no activity, so it takes no options.`);
  const { options, request } = fill({ ...formOf(activity), request: GM_FIELDS }, rest);
  return chat.call("approve", { entry, options, ...request });
}

async function approveMany(chat: Chat, entries: number[] | undefined): Promise<Message> {
  const { approved, refused } = await chat.call("approveAll", { entries });
  if (approved.length + refused.length === 0) return listOfWaiting([]);
  return {
    title: `${counted(approved.length, "request")} approved`,
    sections: [
      { heading: "Done", lines: approved.map(logLine) },
      { heading: "Still waiting", lines: refused.map(({ entry, detail }) => `#${entry}: ${detail}`) },
    ],
    buttons: approved.flatMap((entry) => entryMessage(entry).buttons ?? []),
  };
}

const whose = ownCharacterField.meta({ description: "Whose request it is, instead of its number." });

export const approve = verb({
  id: "approve",
  synonyms: ["accept", "agree"],
  summary: "Say yes to what waits for you. The GM may add options, or approve all.",
  example: "approve 12",
  options: operations.approveAll.input.extend({
    entry: entryField.optional(),
    character: whose,
    all: z.boolean().optional().meta({ title: "All", description: "GM only: everything that waits." }),
  }),
  main: "character",
  takes: "options",
  phrase(words) {
    const numbers = words.text.match(/\d+/g) ?? [];
    if (numbers.length > 1 && /^(?:#?\d+|and|[, ])+$/.test(words.text) && words.takeText())
      return { entries: numbers.map(Number) };
    return { all: words.takeFirst("all", "everything") && true };
  },
  run(chat, { all, entries, ...which }, rest) {
    if (!all && !entries) return settle(chat, which, (entry) => approveWith(chat, entry, rest));
    if (rest.length > 0 || which.character) throw badCommand("Approve several as they are, or one with changes.");
    return approveMany(chat, entries);
  },
});

export const start = verb({
  id: "start",
  summary: "Start the group activity that you proposed, with whoever has joined.",
  example: "start 12",
  options: ofEntry.partial(),
  async run(chat, { entry }) {
    const open =
      entry === undefined
        ? (await pendingIn(chat)).filter((each) => each.waiting?.open && waitsForCaller(chat, each))
        : [];
    const id = entry ?? (open.length === 1 ? open[0]?.id : undefined);
    return id === undefined
      ? listOfWaiting(open, "Say which, by its number.")
      : posted(chat, await chat.call("approve", { entry: id }));
  },
});

export const decline = verb({
  id: "decline",
  synonyms: ["reject", "deny", "cancel"],
  summary: "Say no to what waits for you, or call off your own request.",
  example: "decline 12 not in this town",
  options: z.strictObject({ entry: entryField.optional(), reason, character: whose }),
  main: "reason",
  phrase(words, { names }) {
    if (words.takeFirst("all")) throw badCommand("Decline requests one at a time.");
    return { character: words.takeName(names.isName) };
  },
  run: (chat, { reason: why, ...which }) =>
    settle(chat, which, (entry) => chat.call("decline", { entry, reason: why })),
});

export const waiting = verb({
  id: "waiting",
  synonyms: ["pending", "requests", "queue"],
  summary: "See what waits for approval.",
  example: "waiting",
  options: NO_OPTIONS,
  gm: true,
  run: async (chat) => listOfWaiting(await pendingIn(chat)),
});
