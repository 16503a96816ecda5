import { BAD_CODE, type Code, NOT_LINKED } from "../../campaign/chat-links/codes.ts";
import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import { callCampaign } from "../../campaign/client.ts";
import { NO_CAMPAIGN } from "../../campaign/refusals.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Env } from "../../env.ts";
import type { Message } from "../../present/messages/message.ts";
import { addressOf, type Delivery, nameIn } from "../delivery.ts";
import type { ChannelCampaign } from "./channel-campaign.ts";
import { ANONYMOUS, callerOf, campaignOf, channelOf } from "./channel-campaign.ts";

export const HOW_TO_LINK = "To play a campaign here, its GM types the link command from the campaign's board.";

/** A campaign that was deleted, or that let the channel go, no longer holds it. */
async function holds(campaign: ChannelCampaign): Promise<boolean> {
  return campaign.call("chatContext", {}).then(
    () => true,
    (error) => !(error instanceof Refusal && error.code === NOT_LINKED),
  );
}

/** Always answered aside, since Slack would otherwise show everyone the code. */
export async function linkMessage(
  env: Env,
  origin: string,
  delivery: Delivery,
  { secret, campaignId }: Code,
): Promise<Message> {
  const address = addressOf(delivery);
  const current = await campaignOf(env, origin, delivery);
  const anonymous = !delivery.user;
  const alone = !anonymous && delivery.groupPrefix !== undefined;
  const vacant = !anonymous && (!current || current.id === campaignId || !(await holds(current)));
  const { name, ruleset, member, linked, waitsAs } = await callCampaign(env, campaignId, {
    caller: anonymous ? { identity: delivery.platform } : callerOf(delivery),
    operation: "redeemCode",
    input: { secret, address, name: nameIn(delivery) ?? "Someone", vacant, alone },
    idempotencyKey: `${address.channel}:${delivery.id}`,
    origin,
    public: true,
  }).catch((error) => {
    throw error instanceof Refusal && error.code === NO_CAMPAIGN.code ? BAD_CODE : error;
  });
  if (linked) await channelOf(env, address).point(campaignId, ruleset);
  const approval = waitsAs && `A GM's code needs approval. Approve entry ${waitsAs} on the campaign's board.`;
  if (alone) {
    const link =
      member.role === "gm" && delivery.groupUrl
        ? { label: "Or pick the group here", url: delivery.groupUrl + campaignId }
        : undefined;
    const next = member.role === "gm" ? ` To link a group, type there: ${delivery.groupPrefix}link ${campaignId}` : "";
    return {
      text: `${approval ? `${approval} Then you` : "You"} are ${member.name} in ${name}.${next}`,
      link,
      aside: true,
    };
  }
  if (!linked) {
    const taken = anonymous ? ANONYMOUS : "This channel has another campaign, whose GM can unlink it.";
    const why = vacant ? "Only a GM's code links a channel." : taken;
    return { text: secret ? `${why} That code is now spent.` : why, aside: true };
  }
  const start = approval ? `${approval} Then this` : "This";
  const next = member.role === "gm" ? ` Players type: ${delivery.prefix}join` : "";
  return { text: `${start} channel plays ${name}, and here you are ${member.name}.${next}`, aside: true };
}

/** Each step can be repeated, as the platform says it twice and may redeliver. */
export async function moveChannel(env: Env, from: ChannelAddress, channel: string): Promise<void> {
  const link = await channelOf(env, from).link();
  if (!link) return;
  const to = { ...from, channel };
  const request = {
    caller: { identity: from.platform },
    operation: "moveChannel",
    input: { from, to },
    origin: "",
  } as const;
  await callCampaign(env, link.campaign, request).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  await channelOf(env, to).point(link.campaign, link.ruleset);
  await channelOf(env, from).forget(link.campaign);
}
