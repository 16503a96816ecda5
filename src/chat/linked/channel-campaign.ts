// How the Worker reaches the campaign that a channel is linked to.

import { NOT_LINKED } from "../../campaign/chat-links/codes.ts";
import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import { refusalOf, stubOf } from "../../campaign/client.ts";
import { conflict, NO_CAMPAIGN } from "../../campaign/refusals.ts";
import { callObject } from "../../campaign/retry.ts";
import { Refusal, type RefusalFields } from "../../engine/refusal.ts";
import type { Env } from "../../env.ts";
import type { Message } from "../../present/messages/message.ts";
import { badCommand } from "../command/terms.ts";
import { addressOf, type Delivery, nameIn, type Server } from "../delivery.ts";
import { channelOf } from "../outgoing.ts";
import type { ChatRequest, Content } from "./answer.ts";

export const ANONYMOUS = "A campaign must know who you are. Send this from your own account, not anonymously.";

/** A user's id counts only within its own server or workspace. */
export function callerOf({ platform, space, user }: Delivery): { identity: string } {
  if (!user) throw badCommand(ANONYMOUS);
  return { identity: `${platform}:${space}:${user.id}` };
}

/** The id of the campaign that the channel points to. */
export function campaignOf(env: Env, address: ChannelAddress): Promise<string | undefined> {
  return callObject(async () => await channelOf(env, address).link(), { idempotent: true });
}

/** The one call to a campaign that a line or a tap takes. Throws a `Refusal`. */
export async function sendToCampaign(env: Env, campaign: string, request: ChatRequest): Promise<Message> {
  const reply = await callObject(async () => (await stubOf(env, campaign).chat(request)) as Message | RefusalFields, {
    idempotent: request.id !== undefined,
  });
  if ("code" in reply) throw refusalOf(reply);
  return reply;
}

/** Sends a line or a tap to the campaign of its channel. It gives undefined if the channel is not linked. */
export async function sendFromChannel(
  { env, origin }: Server,
  delivery: Delivery,
  content: () => Content | Promise<Content>,
): Promise<Message | undefined> {
  const address = addressOf(delivery);
  const campaign = await campaignOf(env, address);
  if (!campaign) return undefined;
  const { prefix, repliesInPrivate, echoesLine, wantsPrivacy, id, once } = delivery;
  const sender = { address, name: nameIn(delivery), prefix, repliesInPrivate, echoesLine, wantsPrivacy };
  try {
    return await sendToCampaign(env, campaign, {
      caller: callerOf(delivery),
      origin,
      sender,
      id,
      once,
      ...(await content()),
    });
  } catch (error) {
    if (!(error instanceof Refusal && [NOT_LINKED, NO_CAMPAIGN.code].includes(error.code))) throw error;
    await channelOf(env, address).forget(campaign);
    throw conflict(NOT_LINKED, "This channel is no longer linked to a campaign, so nothing was done.");
  }
}
