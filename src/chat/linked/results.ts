// Carries out what a typed line or a tap asks for, and describes the result.

import { entryMessage, headingOf } from "../../campaign/chat-links/entry-message.ts";
import { accountsInSpaceOf } from "../../campaign/chat-links/links.ts";
import type { Entry } from "../../campaign/contract/entries.ts";
import { findEntry } from "../../campaign/log/find.ts";
import type { Taken } from "../../campaign/menu/contract.ts";
import { priceJobs } from "../../campaign/menu/entry-jobs.ts";
import { takeRequest } from "../../campaign/menu/take.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { clipped, counted, namesOf } from "../../engine/words.ts";
import type { Button, Mention, Message } from "../../present/messages/message.ts";
import { typedValue } from "../command/terms.ts";
import { type Chat, type Intent, perform } from "./chat.ts";

const MAX_LINE = 240;

export function logLine(entry: Entry): string {
  return clipped(`${headingOf(entry)}: ${entry.summary}`, MAX_LINE);
}

/** The accounts of those whom an entry waits for. The sender is left out, because they know. */
function mentionsFor({ call }: Chat, { waiting }: Entry): Mention[] {
  if (!waiting || !("identity" in call.caller)) return [];
  const owners = waiting.consent.map(({ id }) => perform(call, "character", { characterId: id }).owner);
  return accountsInSpaceOf(call.store, call.caller.identity).filter(
    ({ member, role }) =>
      member !== call.member.id && (owners.includes(member) || (role === "gm" && waiting.gm.length > 0)),
  );
}

function priceButtons({ call }: Chat, entry: Entry): Button[] {
  return priceJobs(call, entry).map(({ title, input }) => {
    const pairs = Object.entries(input).map(([key, value]) => `${key}=${typedValue(String(value))}`);
    return { label: `GM: ${title}`, command: `price ${pairs.join(" ")}` };
  });
}

/** An entry as a message for the whole channel. If it has a secret part, a button shows that to the GM. */
function channelMessage(chat: Chat, entry: Entry): Message {
  const told = entryMessage(entry);
  const message = {
    ...told,
    buttons: [...(told.buttons ?? []), ...priceButtons(chat, entry)],
    mentions: mentionsFor(chat, entry),
  };
  if (!entry.secret || entry.revealed) return message;
  return {
    ...message,
    // The line that was typed holds the secret dice. The channel's view of the entry doesn't say who rolled them.
    aside: chat.sender.echoesLine && findEntry(chat.call.store, entry.id).dice === "table",
    buttons: [...(message.buttons ?? []), { label: "GM: see the secret", command: `show ${entry.id}` }],
  };
}

/** The entries must have been read with `chat.call`, because the channel sees this. */
export function resultFor(chat: Chat, { entries, notes }: Taken): Message {
  const noted = { heading: "Take note", lines: notes };
  // An undo or a reveal is told as the entry that it is about. A declined entry may only have lapsed because of another.
  const told = entries.filter(({ about }) => !entries.some(({ id }) => id === about));
  const main = told.find(({ status }) => status !== "declined") ?? told[0];
  if (!main) return { text: "Nothing was changed.", sections: [noted], aside: true };
  const approved = told.filter(({ status, settled }) => status === "done" && settled);
  const isBulk = approved.length > 1;
  const others = told.filter((entry) => (isBulk ? !approved.includes(entry) : entry !== main));
  const undo = entries.find(({ kind, about }) => kind === "undo" && about === main.id);
  const message: Message = isBulk
    ? {
        title: `${counted(approved.length, "request")} approved`,
        sections: [{ heading: "Done", lines: approved.map(logLine) }],
        buttons: approved.flatMap((entry) =>
          (entryMessage(entry).buttons ?? []).map((button) => ({ ...button, hint: namesOf(entry.characters) })),
        ),
      }
    : channelMessage(chat, { ...main, changes: (undo ?? main).changes });
  return {
    ...message,
    sections: [...(message.sections ?? []), { heading: "Also", lines: others.map(logLine) }, noted],
  };
}

/** Carries out the operation, and describes its result for the channel. Throws a `Refusal`. */
export function runIntent(chat: Chat, { operation, input, next, isPrivate, notes = [] }: Intent): Message {
  return chat.call.store.atomically(() => {
    const taken = takeRequest(chat.call, operationNamed(operation), input);
    if (next) return runIntent(chat, next);
    return { ...resultFor(chat, { ...taken, notes: [...notes, ...taken.notes] }), ...(isPrivate && { aside: true }) };
  });
}
