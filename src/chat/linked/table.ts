import { NOT_LINKED } from "../../campaign/chat-links/codes.ts";
import type { ChannelAddress, ChatQuestions } from "../../campaign/chat-links/contract.ts";
import { channelName } from "../../campaign/chat-links/links.ts";
import { callCampaign } from "../../campaign/client.ts";
import type { AnswerOf, OperationName, RequestOf } from "../../campaign/contract.ts";
import { conflict, NO_CAMPAIGN } from "../../campaign/refusals.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Env } from "../../env.ts";
import { findRuleset } from "../../rules/index.ts";
import type { Channel } from "../channel.ts";
import { badCommand } from "../command/terms.ts";
import { addressOf, type Delivery } from "../delivery.ts";

type Questions = ChatQuestions & { [Name in OperationName]: [RequestOf<Name>, AnswerOf<Name>] };

interface Asking {
  /** The answer goes to the caller alone, so a GM may get what is secret. */
  readonly secrets?: boolean;
  /** A caller who is no member joins under this name. */
  readonly joinAs?: string;
}

/** A linked channel's campaign, as one command meets it. */
export interface Table {
  readonly delivery: Delivery;
  readonly campaign: string;
  readonly ruleset: Ruleset;
  /** Throws a `Refusal`. A command writes at most once: its delivery's id makes that write happen once. */
  ask<Name extends keyof Questions>(
    question: Name,
    input: Questions[Name][0],
    how?: Asking,
  ): Promise<Questions[Name][1]>;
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

export async function tableFor(env: Env, origin: string, delivery: Delivery): Promise<Table | undefined> {
  const address = addressOf(delivery);
  const channel = channelOf(env, address);
  const link = await channel.link();
  if (!link) return undefined;
  const { campaign } = link;
  return {
    delivery,
    campaign,
    ruleset: orThrow(findRuleset(link.ruleset)),
    async ask(question, input, { secrets, joinAs } = {}) {
      try {
        return await callCampaign<never>(env, campaign, {
          caller: callerOf(delivery),
          operation: operationNamed(question).reads ? "chatRead" : "chatWrite",
          input: { address, joinAs, question, input },
          idempotencyKey: `${address.channel}:${delivery.id}`,
          origin,
          public: !secrets,
        });
      } catch (error) {
        if (!(error instanceof Refusal && [NOT_LINKED, NO_CAMPAIGN.code].includes(error.code))) throw error;
        await channel.forget(campaign);
        throw conflict(NOT_LINKED, "This channel is no longer linked to a campaign, so nothing was done.");
      }
    },
  };
}
