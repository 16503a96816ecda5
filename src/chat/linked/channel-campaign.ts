import { NOT_LINKED } from "../../campaign/chat-links/codes.ts";
import type { ChatContext } from "../../campaign/chat-links/context.ts";
import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import { channelName } from "../../campaign/chat-links/links.ts";
import { callCampaign } from "../../campaign/client.ts";
import { conflict, NO_CAMPAIGN } from "../../campaign/refusals.ts";
import type { AnswerOf, OperationName, RequestOf } from "../../campaign/registry.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { callObject } from "../../campaign/retry.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import { activitiesOf, houseOf } from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Env } from "../../env.ts";
import { findRuleset } from "../../rules/index.ts";
import type { Channel } from "../channel.ts";
import { Names } from "../command/names.ts";
import type { Subject } from "../command/subject.ts";
import { subjectsOf } from "../command/subject.ts";
import { badCommand } from "../command/terms.ts";
import type { Delivery } from "../delivery.ts";
import { addressOf, nameIn } from "../delivery.ts";

interface Asking {
  /** The answer goes to the caller alone, so a GM may get what is secret. */
  readonly secrets?: boolean;
  /** A caller who is no member joins under this name. */
  readonly joinAs?: string;
}

/** The campaign that a channel is linked to, as the sender of one command reaches it. */
export interface ChannelCampaign {
  readonly delivery: Delivery;
  readonly id: string;
  readonly ruleset: Ruleset;
  /** Throws a `Refusal`. A command may write only once, because its delivery's id is the idempotency key. */
  call<Name extends OperationName>(operation: Name, input: RequestOf<Name>, how?: Asking): Promise<AnswerOf<Name>>;
}

/** The same, with what it takes to understand a line. */
export interface Chat extends ChannelCampaign, ChatContext {
  readonly names: Names;
  /** The rule set's activities, and the campaign's own. */
  readonly subjects: readonly Subject[];
  /** The caller's active characters. */
  readonly own: ChatContext["characters"];
}

export const ANONYMOUS = "A campaign must know who you are. Send this from your own account, not anonymously.";

export function channelOf(env: Env, address: ChannelAddress): DurableObjectStub<Channel> {
  return env.CHANNELS.getByName(channelName(address));
}

/** A user's id counts only within its own server or workspace. */
export function callerOf({ platform, space, user }: Delivery): { identity: string } {
  if (!user) throw badCommand(ANONYMOUS);
  return { identity: `${platform}:${space}:${user.id}` };
}

export async function campaignOf(env: Env, origin: string, delivery: Delivery): Promise<ChannelCampaign | undefined> {
  const address = addressOf(delivery);
  const link = await callObject(async () => await channelOf(env, address).link(), { idempotent: true });
  if (!link) return undefined;
  return {
    delivery,
    id: link.campaign,
    ruleset: orThrow(findRuleset(link.ruleset)),
    async call(operation, input, { secrets, joinAs } = {}) {
      const { reads } = operationNamed(operation);
      try {
        const answer = await callCampaign(env, link.campaign, {
          caller: callerOf(delivery),
          operation: reads ? "chatRead" : "chatWrite",
          input: { address, joinAs, handle: reads ? undefined : nameIn(delivery), operation, input },
          idempotencyKey: `${address.channel}:${delivery.id}`,
          origin,
          public: !secrets,
        });
        return answer as never;
      } catch (error) {
        if (!(error instanceof Refusal && [NOT_LINKED, NO_CAMPAIGN.code].includes(error.code))) throw error;
        await channelOf(env, address).forget(link.campaign);
        throw conflict(NOT_LINKED, "This channel is no longer linked to a campaign, so nothing was done.");
      }
    },
  };
}

export async function chatIn(campaign: ChannelCampaign): Promise<Chat> {
  const { ruleset } = campaign;
  const context = await campaign.call("chatContext", {});
  const { you, characters, parties, houseRules } = context;
  const own = characters.filter(({ owner, life }) => owner === you?.id && life === "active");
  const ownParty = own.length === 1 ? own[0]?.party : parties.length === 1 ? parties[0]?.id : undefined;
  return {
    ...campaign,
    ...context,
    own,
    names: new Names([...characters, ...parties], ownParty ?? (parties.length > 1 ? "party" : undefined)),
    subjects: subjectsOf(ruleset, activitiesOf(ruleset, houseOf(ruleset, houseRules))),
  };
}
