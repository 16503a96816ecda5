import { BAD_CODE, NO_JOURNEY, NOT_JOINED, readCode, readOpenCode } from "../campaign/chat-links/codes.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Message } from "../present/messages/message.ts";
import { typedDetail } from "../present/messages/results.ts";
import { DONE_ALREADY } from "./buttons.ts";
import { onlyHelp, takeWord } from "./command/subject.ts";
import { withoutEnding } from "./command/terms.ts";
import type { Delivery, Server } from "./delivery.ts";
import { sendFromChannel } from "./linked/channel-campaign.ts";
import { HOW_TO_LINK, linkMessage, newCampaignMessage } from "./linked/link.ts";
import { unlinkedMessage } from "./unlinked.ts";

async function messageFor(server: Server, delivery: Delivery): Promise<Message> {
  const { tap } = delivery;
  if (tap) {
    const reply = await sendFromChannel(server, delivery, () => ({ tap }));
    return reply ?? { text: "This channel is no longer linked to a campaign.", aside: true, isStale: true };
  }
  const terms = delivery.terms();
  // A code is used at once, whatever else the line says, because others may have seen it.
  const code = terms.map(({ value }) => readCode(value)).find(Boolean);
  if (code) return linkMessage(server, delivery, code);
  const [isLink, more] = takeWord(takeWord(terms, "help")[1], "link");
  const open = isLink && readOpenCode(more[0]?.value ?? "");
  if (open) return linkMessage(server, delivery, open);
  if (isLink && more.length > 0) throw BAD_CODE;
  if (isLink) return { text: HOW_TO_LINK, aside: true };
  const reply = await sendFromChannel(server, delivery, async () => ({ terms, file: await delivery.file?.() }));
  if (reply) return reply;
  const [isNew, rest] = takeWord(withoutEnding(terms)[0], "new");
  return isNew && !onlyHelp(rest)
    ? newCampaignMessage(server, delivery, terms)
    : unlinkedMessage(server, delivery, terms);
}

function refusalMessage(refusal: Refusal): Message {
  if (refusal.code === "idempotency-key-reused") return DONE_ALREADY;
  return {
    text: typedDetail(refusal),
    buttons: refusal.code === NOT_JOINED ? [{ label: "Join", command: "join" }] : [],
    aside: true,
    isStale: ["not-pending", NO_JOURNEY].includes(refusal.code),
  };
}

/** Never throws: platforms hide an error status from the player, and Telegram would retry it for a day. */
export async function respond(server: Server, delivery: Delivery): Promise<Message> {
  try {
    return await messageFor(server, delivery);
  } catch (error) {
    if (error instanceof Refusal) return refusalMessage(error);
    console.error(error);
    return { text: 'Interlude failed on this command. In a campaign, see "log" before you try again.', aside: true };
  }
}
