import { entryMessage } from "../../campaign/chat-links/entry-message.ts";
import type { Entry } from "../../campaign/contract/entries.ts";
import type { Mention, Message } from "../../present/messages/message.ts";
import type { Chat } from "./channel-campaign.ts";

/** The accounts of those whom an entry waits for. The caller is left out, because they know. */
function mentionsFor({ you, people, characters }: Chat, { waiting }: Entry): Mention[] {
  if (!waiting) return [];
  const owners = characters
    .filter(({ id }) => waiting.consent.some((asked) => asked.id === id))
    .map(({ owner }) => owner);
  return people.filter(
    ({ member, role }) => member !== you?.id && (owners.includes(member) || (role === "gm" && waiting.gm.length > 0)),
  );
}

/** An entry for the whole channel. Where a reply can be private, the GM is offered its secret part. */
export function posted(chat: Chat, entry: Entry): Message {
  const { whispers, echoes } = chat.delivery;
  const message = { ...entryMessage(entry), mentions: mentionsFor(chat, entry) };
  if (!entry.secret || entry.revealed || !whispers) return message;
  return {
    ...message,
    // The line that was typed holds the secret dice.
    aside: echoes && entry.dice === "table",
    buttons: [...(message.buttons ?? []), { label: "GM: see the secret", command: `show ${entry.id}` }],
  };
}

/** For an operation that answers with only the id of its entry. */
export async function postedById(chat: Chat, entry: number, warnings: readonly string[] = []): Promise<Message> {
  const { sections = [], ...message } = posted(chat, await chat.call("entry", { entry }));
  return { ...message, sections: [...sections, { heading: "Take note", lines: warnings }] };
}
