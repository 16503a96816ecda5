import { ALREADY_LINKED, BAD_CODE, type Code, NOT_LINKED } from "../../campaign/chat-links/codes.ts";
import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import { callCampaign } from "../../campaign/client.ts";
import { forbidden, NO_CAMPAIGN } from "../../campaign/refusals.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Env } from "../../env.ts";
import { fitsEverywhere, type Message } from "../../present/messages/message.ts";
import { RULESETS } from "../../rules/index.ts";
import { readLine } from "../command/line.ts";
import { NO_NAMES } from "../command/read.ts";
import { badCommand, type Term, withoutEnding } from "../command/terms.ts";
import { addressOf, type Delivery, nameIn, type Server } from "../delivery.ts";
import { channelOf } from "../outgoing.ts";
import { ANONYMOUS, callerOf, campaignOf, sendFromChannel } from "./channel-campaign.ts";
import { newCampaign, newCampaignOptions } from "./verbs/members.ts";

export const HOW_TO_LINK =
  'To start a campaign here, type "new", a rule set and a name, as in: new shadowdark The Weir Marches. To play one that you already have, type the link command from its board.';

/** Whether the channel still has a campaign. Any harmless line shows if that has been deleted or has unlinked the channel. */
async function isLinked(server: Server, delivery: Delivery): Promise<boolean> {
  return sendFromChannel(server, delivery, () => ({ terms: [{ value: "help" }] })).then(
    Boolean,
    (error) => !(error instanceof Refusal && error.code === NOT_LINKED),
  );
}

/** Refuses a sender who may not create a campaign in this channel now. */
async function admitFounder(server: Server, delivery: Delivery): Promise<void> {
  const { env } = server;
  const { identity } = callerOf(delivery);
  if (await isLinked(server, delivery)) throw ALREADY_LINKED;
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
async function createCampaign(server: Server, delivery: Delivery, ruleset: Ruleset, name: string): Promise<Message> {
  await admitFounder(server, delivery);
  const { env, origin } = server;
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
  await channelOf(env, address).point(id);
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

/** Starts a campaign, or asks for what the line leaves out. */
export async function newCampaignMessage(server: Server, delivery: Delivery, typed: readonly Term[]): Promise<Message> {
  const [terms, isQuestion] = withoutEnding(typed);
  const slots = { title: "new", options: newCampaignOptions.shape };
  const line = readLine({ ...newCampaign, patterns: [...newCampaign.patterns, "new"], slots }, terms, NO_NAMES);
  const { ruleset: id, name } = line ? orThrow(read(newCampaignOptions, line.fill().options)) : {};
  const ruleset = RULESETS.find((each) => each.id === id);
  if (!ruleset) {
    const buttons = RULESETS.map(({ id, title }) => ({ label: title, command: `new ${id}` }));
    return { text: "To start a campaign in this channel, choose its rules.", buttons, aside: true };
  }
  if (name === undefined) {
    const example = `${delivery.prefix}new ${ruleset.id} The Weir Marches`;
    return { text: `Now give the campaign a name, as in: ${example}`, aside: true };
  }
  if (!isQuestion) return createCampaign(server, delivery, ruleset, name);
  const text = `That would start a campaign of ${ruleset.title} in this channel. Type it without the question mark to do so.`;
  const command = `new ${ruleset.id} ${name.replace(/[?!？]+$/, "")}`;
  return { text, buttons: [{ label: "Start it", command }].filter(fitsEverywhere), aside: true };
}

/** Uses a link code. The reply is always private, because Slack would otherwise show everyone the code. */
export async function linkMessage(server: Server, delivery: Delivery, { secret, campaignId }: Code): Promise<Message> {
  const { env, origin } = server;
  const address = addressOf(delivery);
  const current = await campaignOf(env, address);
  const anonymous = !delivery.user;
  const isPrivateChat = !anonymous && delivery.groupPrefix !== undefined;
  const isChannelFree = !anonymous && (!current || current === campaignId || !(await isLinked(server, delivery)));
  const { name, member, linked, waitsAs } = await callCampaign(env, campaignId, {
    caller: anonymous ? { identity: delivery.platform } : callerOf(delivery),
    operation: "redeemCode",
    input: { secret, address, name: nameIn(delivery) ?? "Someone", isChannelFree, isPrivateChat },
    idempotencyKey: `${address.channel}:${delivery.id}`,
    origin,
    public: true,
  }).catch((error) => {
    throw error instanceof Refusal && error.code === NO_CAMPAIGN.code ? BAD_CODE : error;
  });
  if (linked) await channelOf(env, address).point(campaignId);
  const approval = waitsAs && `A GM's code needs approval. Approve entry ${waitsAs} on the campaign's board.`;
  if (isPrivateChat) {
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
    const why = isChannelFree ? "Only a GM's code links a channel." : taken;
    return { text: secret ? `${why} That code is now spent.` : why, aside: true };
  }
  const start = approval ? `${approval} Then this` : "This";
  const next = member.role === "gm" ? ` Players type: ${delivery.prefix}join` : "";
  return { text: `${start} channel plays ${name}, and here you are ${member.name}.${next}`, aside: true };
}

/** Follows a group to its new id. Each step is safe to repeat, because the platform reports the move at least twice. */
export async function moveChannel(env: Env, from: ChannelAddress, channel: string): Promise<void> {
  const campaign = await campaignOf(env, from);
  if (!campaign) return;
  const to = { ...from, channel };
  const caller = { identity: from.platform };
  await callCampaign(env, campaign, { caller, operation: "moveChannel", input: { from, to }, origin: "" }).catch(
    (error) => {
      if (!(error instanceof Refusal)) throw error;
    },
  );
  await channelOf(env, to).point(campaign);
  await channelOf(env, from).forget(campaign);
}
