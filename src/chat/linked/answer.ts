// What happens to a line or a tap inside the campaign's Durable Object.

import { authorize } from "../../campaign/access.ts";
import { Campaign as CampaignObject } from "../../campaign/campaign.ts";
import { NOT_JOINED, NOT_LINKED } from "../../campaign/chat-links/codes.ts";
import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import { pendingLinkOf } from "../../campaign/chat-links/link-request.ts";
import { isChannelLinked, keepHandle, linkAccount, wasEverLinked } from "../../campaign/chat-links/links.ts";
import type { Member } from "../../campaign/contract/views.ts";
import { callFor, checkImported } from "../../campaign/dispatch.ts";
import { hashOf } from "../../campaign/keys.ts";
import { enrol } from "../../campaign/members/membership.ts";
import type { Caller } from "../../campaign/operation.ts";
import { conflict, forbidden } from "../../campaign/refusals.ts";
import { answerOnce, sweepReplies } from "../../campaign/storage/replies.ts";
import type { Store } from "../../campaign/storage/store.ts";
import type { RefusalFields } from "../../engine/refusal.ts";
import type { Message } from "../../present/messages/message.ts";
import type { Term } from "../command/terms.ts";
import type { Tap } from "../delivery.ts";
import { onTap } from "../flow/flow.ts";
import type { Chat, Sender } from "./chat.ts";
import { onLine, onStrangersLine } from "./lines.ts";
import { suggestionsFor, type Unfinished } from "./suggestions.ts";

/** A typed line, with the text of any attached file; a tap; or a value that is still being typed. */
export type Content =
  | { readonly terms: readonly Term[]; readonly file?: string }
  | { readonly tap: Tap }
  | { readonly unfinished: Unfinished };

export type ChatRequest = Content & {
  readonly caller: Caller;
  readonly origin: string;
  readonly sender: Sender;
  /** A request that is delivered again has the same id, and gets the same reply. */
  readonly id?: string;
  /** The same for every press of one button. Once a press has changed the campaign, the others are refused. */
  readonly once?: string;
};

const IF_NAME_TAKEN = `If that is you, get a link code from the campaign's board. If not, type "join" and another name.`;
const MUST_JOIN = forbidden(NOT_JOINED, "Join the campaign first.");
/** Takes the place of a member while the line of someone who has not joined is read. No operation admits it. */
const STRANGER: Member = { id: "", name: "", role: "player" };

function checkLinked(store: Store, channel: ChannelAddress): void {
  if (isChannelLinked(store, channel)) return;
  const entry = pendingLinkOf(store, channel);
  if (entry === undefined) throw conflict(NOT_LINKED, "This channel is no longer linked.");
  throw conflict(
    "awaiting-approval",
    `This channel is linked once a GM approves entry ${entry} on the campaign's board.`,
  );
}

function chatFor(store: Store, { caller, origin, sender }: ChatRequest, member: Member): Chat {
  const now = Date.now();
  const callThat = (isPublic: boolean): Chat["call"] => ({
    ...callFor(store, { caller, origin, public: isPublic }, member, now),
    member,
  });
  return { call: callThat(true), secretCall: callThat(!sender.repliesInPrivate), sender };
}

/** Anyone who is in the channel may join without an invite. */
function strangersReply(store: Store, request: ChatRequest, identity: string | undefined): Message {
  const { address } = request.sender;
  if (!identity || !address) throw MUST_JOIN;
  if (wasEverLinked(store, identity)) throw forbidden("removed", "The GM has removed you from this campaign.");
  const stranger = chatFor(store, request, STRANGER);
  const join = (called = request.sender.name ?? "Player"): Chat => {
    const member = enrol({ ...stranger.call, member: undefined }, called, "player", IF_NAME_TAKEN);
    linkAccount(store, { identity, platform: address.platform, name: request.sender.name ?? called }, member);
    return chatFor(store, request, member);
  };
  const reply = "terms" in request && onStrangersLine(stranger, request, join);
  if (!reply) throw MUST_JOIN;
  return reply;
}

function replyTo(store: Store, request: ChatRequest): Message {
  const { caller, sender } = request;
  if (sender.address) checkLinked(store, sender.address);
  const identity = "identity" in caller ? caller.identity : undefined;
  const member = authorize(store, caller, identity ? "identity" : "member");
  if (!member) return strangersReply(store, request, identity);
  const chat = chatFor(store, request, member);
  if ("unfinished" in request) return suggestionsFor(chat, request.unfinished);
  const reply = "tap" in request ? onTap(chat, request.tap) : onLine(chat, request);
  if (identity && sender.name && store.notices.length > 0) keepHandle(store, identity, sender.name);
  return reply;
}

function replyOnce(store: Store, request: ChatRequest): Message {
  const { caller, sender, id, once } = request;
  checkImported(store);
  if (id === undefined) return replyTo(store, request);
  const now = Date.now();
  sweepReplies(store, now);
  const key = hashOf(JSON.stringify([caller, sender.address?.channel, once ?? id]));
  const digest = hashOf(JSON.stringify([id, "terms" in request && request.terms]));
  return answerOnce(store, { key, digest, now, onlyIfChanged: true }, () => replyTo(store, request));
}

/** A campaign that can also answer chat. */
export class Campaign extends CampaignObject {
  chat(request: ChatRequest): Message | RefusalFields {
    return this.transact(request, (store) => replyOnce(store, request));
  }
}
