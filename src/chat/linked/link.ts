import { ALREADY_LINKED, BAD_CODE, type Code, NOT_LINKED } from "../../campaign/chat-links/codes.ts";
import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import { callCampaign } from "../../campaign/client.ts";
import { forbidden, NO_CAMPAIGN } from "../../campaign/refusals.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Env } from "../../env.ts";
import type { Message } from "../../present/messages/message.ts";
import { badCommand } from "../command/terms.ts";
import { addressOf, type Delivery, nameIn } from "../delivery.ts";
import { channelOf } from "../outgoing.ts";
import { ANONYMOUS, callerOf, campaignOf, sendFromChannel } from "./channel-campaign.ts";

export const HOW_TO_LINK =
  'To start a campaign here, type "new", a rule set and a name, as in: new shadowdark The Weir Marches. To play one that you already have, type the link command from its board.';

/** A campaign that was deleted, or that let the channel go, no longer holds it. */
async function isHeld(env: Env, origin: string, delivery: Delivery): Promise<boolean> {
  return sendFromChannel(env, origin, delivery, () => ({ terms: [{ value: "help" }] })).then(
    Boolean,
    (error) => !(error instanceof Refusal && error.code === NOT_LINKED),
  );
}

/** Refuses a sender who may not create a campaign in this channel now. */
async function admitFounder(env: Env, origin: string, delivery: Delivery): Promise<void> {
  const { identity } = callerOf(delivery);
  if (await isHeld(env, origin, delivery)) throw ALREADY_LINKED;
  if (env.CREATE_SECRET?.trim()) {
    throw forbidden(
      "secret-needed",
      "On this server, starting a campaign takes a secret, so it can't be done in chat. Start it on the site, and then type the link command from its board.",
    );
  }
  if (delivery.groupPrefix !== undefined) throw badCommand("Type that in the group in which you will play.");
  if ((await delivery.mayManage?.()) === false) {
    throw forbidden("not-a-manager", "Only someone who may manage this channel can start a campaign in it.");
  }
  const limiter = env.RATE_LIMIT === "off" ? undefined : env.NEW_CAMPAIGNS;
  if ((await limiter?.limit({ key: identity }))?.success === false) {
    throw new Refusal(429, "rate-limit", "You have started too many campaigns. Wait a minute.");
  }
}

/** Creates a campaign, links the channel to it, and makes the sender its GM. */
export async function createCampaign(
  env: Env,
  origin: string,
  delivery: Delivery,
  ruleset: Ruleset,
  name: string,
): Promise<Message> {
  await admitFounder(env, origin, delivery);
  const address = addressOf(delivery);
  const gmName = nameIn(delivery) ?? "GM";
  const { id, gmKey } = await callCampaign(env, env.CAMPAIGNS.newUniqueId().toString(), {
    caller: { stranger: true },
    operation: "create",
    input: { name, ruleset: ruleset.id, gmName },
    origin,
  });
  // The first key is used only here. The GM gets another by typing "board".
  const input = { ...callerOf(delivery), address, name: gmName };
  await callCampaign(env, id, { caller: { key: gmKey }, operation: "linkFounder", input, origin });
  await channelOf(env, address).point(id, ruleset.id);
  return {
    title: name,
    text: `This channel now plays ${ruleset.title}, and ${gmName} is the GM. Everyone else can join.`,
    buttons: [
      { label: "Join", command: "join" },
      { label: "Menu", command: "menu" },
      { label: "My link to the board", command: "board" },
    ],
  };
}

/** Uses a link code. The reply is always private, because Slack would otherwise show everyone the code. */
export async function linkMessage(
  env: Env,
  origin: string,
  delivery: Delivery,
  { secret, campaignId }: Code,
): Promise<Message> {
  const address = addressOf(delivery);
  const current = await campaignOf(env, address);
  const anonymous = !delivery.user;
  const alone = !anonymous && delivery.groupPrefix !== undefined;
  const vacant = !anonymous && (!current || current === campaignId || !(await isHeld(env, origin, delivery)));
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

/** Follows a group to its new id. Each step is safe to repeat, because the platform reports the move at least twice. */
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
