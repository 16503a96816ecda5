import { BAD_CODE, NO_JOURNEY, NOT_JOINED, readCode, readOpenCode } from "../campaign/chat-links/codes.ts";
import { hasNamed } from "../engine/names.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Env } from "../env.ts";
import { originOf } from "../links/answers.ts";
import type { Message } from "../present/messages/message.ts";
import { typedDetail } from "../present/messages/results.ts";
import { RULESETS } from "../rules/index.ts";
import { readCommand } from "./command/read.ts";
import { onlyHelp, subjectsOf, takeImplied, takeWord } from "./command/subject.ts";
import { badCommand, type Term } from "./command/terms.ts";
import { type Delivery, nameIn } from "./delivery.ts";
import { campaignOf } from "./linked/channel-campaign.ts";
import { verbHelp } from "./linked/help.ts";
import { linkedMessage } from "./linked/index.ts";
import { HOW_TO_LINK, linkMessage } from "./linked/link.ts";
import { verbsNamed } from "./linked/verbs/index.ts";
import { unlinkedMessage } from "./unlinked.ts";
import { hmacHex } from "./verify.ts";

const SEED_LENGTH = 20;

function withoutCampaign(delivery: Delivery, terms: readonly Term[], origin: string): Message {
  const { platform, space, channel, id, secret, prefix } = delivery;
  const [isHelp, topic] = takeWord(terms, "help");
  const [{ verb, terms: options = [] } = {}] = verbsNamed(topic);
  const isActivity =
    takeImplied(
      topic,
      RULESETS.flatMap((ruleset) => subjectsOf(ruleset)),
    )[0].length > 0 || takeWord(topic, "downtime")[0];
  if (verb && verb.id !== "roll" && (!isActivity || verb.id === "give")) {
    if (isHelp || onlyHelp(options)) return verbHelp(verb, prefix);
    throw badCommand(`"${verb.id}" needs a campaign. ${HOW_TO_LINK}`);
  }
  const company = terms.find(({ key }) => key !== undefined && hasNamed(["with", "group"], key));
  if (company) throw badCommand(`"${company.key}" needs a campaign. Without one, each further name= adds a character.`);
  // A redelivery gets the same dice with nothing stored, and nobody can tell them beforehand.
  const seed = hmacHex(secret, `dice:${platform}:${space}:${channel}:${id}`).slice(0, SEED_LENGTH);

  const command = readCommand(terms, { seed, name: nameIn(delivery), prefix }, ["link"]);
  const message = unlinkedMessage(command, origin, seed);
  return topic.length === 0 ? { ...message, footer: HOW_TO_LINK } : message;
}

async function messageFor(request: Request, env: Env, delivery: Delivery): Promise<Message> {
  const origin = originOf(request, env);
  const terms = delivery.terms();
  // Whatever comes with a code, it is used at once: others may have seen it.
  const code = terms.map(({ value }) => readCode(value)).find(Boolean);
  if (code) return linkMessage(env, origin, delivery, code);
  const [isLink, more] = takeWord(takeWord(terms, "help")[1], "link");
  const open = isLink && readOpenCode(more[0]?.value ?? "");
  if (open) return linkMessage(env, origin, delivery, open);
  if (isLink && more.length > 0) throw BAD_CODE;
  if (isLink) return { text: HOW_TO_LINK, aside: true };
  const campaign = await campaignOf(env, origin, delivery);
  return campaign ? linkedMessage(campaign, terms) : withoutCampaign(delivery, terms, origin);
}

function refusalMessage(refusal: Refusal): Message {
  const buttons = refusal.code === NOT_JOINED ? [{ label: "Join", command: "join" }] : [];
  // A platform delivered the command again, and it now reads differently because the first delivery was carried out.
  if (refusal.code === "idempotency-key-reused") return { text: 'That has been done already. See "log".', aside: true };
  return {
    text: typedDetail(refusal),
    buttons,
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
