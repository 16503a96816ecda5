import { BAD_CODE, NO_JOURNEY, NOT_JOINED, readCode, readOpenCode } from "../campaign/chat-links/codes.ts";
import { read } from "../engine/input/input.ts";
import { hasNamed } from "../engine/names.ts";
import { orThrow, Refusal } from "../engine/refusal.ts";
import type { Env } from "../env.ts";
import { originOf } from "../links/answers.ts";
import { fitsEverywhere, type Message } from "../present/messages/message.ts";
import { typedDetail } from "../present/messages/results.ts";
import { RULESETS } from "../rules/index.ts";
import { readLine } from "./command/line.ts";
import { NO_NAMES, readCommand } from "./command/read.ts";
import { onlyHelp, takeNamed, takeWord } from "./command/subject.ts";
import { badCommand, type Term, withoutEnding } from "./command/terms.ts";
import { type Delivery, nameIn } from "./delivery.ts";
import { sendFromChannel } from "./linked/channel-campaign.ts";
import { verbHelp } from "./linked/help.ts";
import { createCampaign, HOW_TO_LINK, linkMessage } from "./linked/link.ts";
import { verbNamed } from "./linked/verbs/index.ts";
import { newCampaign, newCampaignOptions } from "./linked/verbs/members.ts";
import { unlinkedMessage } from "./unlinked.ts";
import { hmacHex } from "./webhook.ts";

const SEED_LENGTH = 20;
const ACTIVITIES = RULESETS.flatMap(({ activities }) => activities);
const START = { label: "Start a campaign", command: "new" };

/** Starts a campaign, or asks for what the line leaves out. */
async function newMessage(env: Env, origin: string, delivery: Delivery, typed: readonly Term[]): Promise<Message> {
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
  if (!isQuestion) return createCampaign(env, origin, delivery, ruleset, name);
  const text = `That would start a campaign of ${ruleset.title} in this channel. Type it without the question mark to do so.`;
  const command = `new ${ruleset.id} ${name.replace(/[?!？]+$/, "")}`;
  return { text, buttons: [{ label: "Start it", command }].filter(fitsEverywhere), aside: true };
}

function withoutCampaign(delivery: Delivery, terms: readonly Term[], origin: string): Message {
  const { platform, space, channel, id, secret, prefix, whispers } = delivery;
  const [isHelp, topic] = takeWord(terms, "help");
  const [verb, rest] = verbNamed(topic);
  const [activities] = takeNamed(topic, ACTIVITIES, (activity) => activity);
  if (verb && activities.length === 0 && !["roll", "buy", "sell", "travel"].includes(verb.id)) {
    if (isHelp || onlyHelp(rest)) return verbHelp(verb, prefix);
    return { text: `"${verb.id}" needs a campaign. ${HOW_TO_LINK}`, buttons: [START], aside: true };
  }
  const company = terms.find(({ key }) => key !== undefined && hasNamed(["with", "group"], key));
  if (company) throw badCommand(`"${company.key}" needs a campaign. Without one, each further name= adds a character.`);
  // A redelivery gets the same dice with nothing stored, and nobody can tell them beforehand.
  const seed = hmacHex(secret, `dice:${platform}:${space}:${channel}:${id}`).slice(0, SEED_LENGTH);

  const command = readCommand(terms, { seed, name: nameIn(delivery), prefix }, ["link"]);
  const isSecret = command.kind === "roll" && command.isSecret;
  if (isSecret && !whispers) throw badCommand("Everyone here would see that roll. To roll in private, use /private.");
  const message = unlinkedMessage(command, origin, seed);
  if (isSecret) return { ...message, aside: true };
  return topic.length === 0 ? { ...message, footer: HOW_TO_LINK, buttons: [START] } : message;
}

async function messageFor(request: Request, env: Env, delivery: Delivery): Promise<Message> {
  const origin = originOf(request, env);
  const { tap } = delivery;
  if (tap) {
    const reply = await sendFromChannel(env, origin, delivery, () => ({ tap }));
    return reply ?? { text: "This channel is no longer linked to a campaign.", aside: true, isStale: true };
  }
  const terms = delivery.terms();
  // A code is used at once, whatever else the line says, because others may have seen it.
  const code = terms.map(({ value }) => readCode(value)).find(Boolean);
  if (code) return linkMessage(env, origin, delivery, code);
  const [isLink, more] = takeWord(takeWord(terms, "help")[1], "link");
  const open = isLink && readOpenCode(more[0]?.value ?? "");
  if (open) return linkMessage(env, origin, delivery, open);
  if (isLink && more.length > 0) throw BAD_CODE;
  if (isLink) return { text: HOW_TO_LINK, aside: true };
  const reply = await sendFromChannel(env, origin, delivery, async () => ({ terms, file: await delivery.file?.() }));
  if (reply) return reply;
  const [isNew, rest] = takeWord(withoutEnding(terms)[0], "new");
  return isNew && !onlyHelp(rest) ? newMessage(env, origin, delivery, terms) : withoutCampaign(delivery, terms, origin);
}

function refusalMessage(refusal: Refusal): Message {
  if (refusal.code === "idempotency-key-reused")
    return { text: "That has been done already.", aside: true, isStale: true };
  return {
    text: typedDetail(refusal),
    buttons: refusal.code === NOT_JOINED ? [{ label: "Join", command: "join" }] : [],
    aside: true,
    isStale: ["not-pending", NO_JOURNEY].includes(refusal.code),
  };
}

/** Never throws: platforms hide an error status from the player, and Telegram would retry it for a day. */
export async function respond(request: Request, env: Env, delivery: Delivery): Promise<Message> {
  try {
    return await messageFor(request, env, delivery);
  } catch (error) {
    if (error instanceof Refusal) return refusalMessage(error);
    console.error(error);
    return { text: 'Interlude failed on this command. In a campaign, see "log" before you try again.', aside: true };
  }
}
