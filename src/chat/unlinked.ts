import { hasNamed } from "../engine/names.ts";
import { orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import type { ParsedRequest } from "../engine/run/request.ts";
import { play } from "../engine/run/run.ts";
import { answer, answerRoll, type WithLink } from "../links/answers.ts";
import type { Message } from "../present/messages/message.ts";
import { oddsMessage, resultMessage, rollMessage, titleOf } from "../present/messages/results.ts";
import { RULESETS } from "../rules/index.ts";
import { type Command, readCommand } from "./command/read.ts";
import { onlyHelp, takeNamed, takeWord } from "./command/subject.ts";
import { badCommand, type Term } from "./command/terms.ts";
import { type Delivery, nameIn, type Server } from "./delivery.ts";
import { verbHelp } from "./linked/help.ts";
import { HOW_TO_LINK } from "./linked/link.ts";
import { verbNamed } from "./linked/verbs/index.ts";
import { hmacHex } from "./webhook.ts";

const SEED_LENGTH = 20;
const ACTIVITIES = RULESETS.flatMap(({ activities }) => activities);
const START = { label: "Start a campaign", command: "new" };

/** Says if the player chose the dice, because the other players could not tell otherwise. */
function whoChoseDice({ seed }: { seed?: string }, ourSeed: string): string | undefined {
  if (seed === ourSeed) return undefined;
  return seed === undefined ? "The player typed these dice." : "The player chose the seed.";
}

function linkOf({ link }: WithLink<object>, label: string): Message["link"] {
  return link ? { label, url: link } : undefined;
}

function activityMessage(parsed: ParsedRequest, origin: string, seed: string): Message {
  const result = answer(parsed, origin);
  const footer = whoChoseDice(result, seed) ?? result.linkReason;
  const rolls = result.rolls.filter((roll) => !roll.secret);
  if (rolls.length === result.rolls.length) {
    const hasMap = parsed.activity.journey && result.link;
    const picture = hasMap ? { url: `${result.link}/map.png`, description: "Map of the journey" } : undefined;
    return { ...resultMessage(titleOf(parsed), result), footer, picture, link: linkOf(result, "See the roll") };
  }
  const veiled = orThrow(play(parsed, parsed.diceInput)).veiled() ?? result;
  const told = { ...result, summary: veiled.summary, story: veiled.story, rolls };
  return { ...resultMessage(titleOf(parsed), told), footer, link: linkOf(result, "For the GM: the secret rolls") };
}

/** `seed` is the one that the server chose, which the line may have replaced. */
function commandMessage(command: Command, origin: string, seed: string): Message {
  switch (command.kind) {
    case "help":
      return { ...command.help, aside: true };
    case "odds":
      return oddsMessage(titleOf(command.parsed), orThrow(oddsOf(command.parsed)));
    case "activity":
      return activityMessage(command.parsed, origin, seed);
    case "roll": {
      const rolled = answerRoll(command.request, origin);
      return { ...rollMessage(rolled), footer: whoChoseDice(rolled, seed), link: linkOf(rolled, "See the roll") };
    }
  }
}

/** Answers a line in a channel that has no campaign. Throws a `Refusal`. */
export function unlinkedMessage({ origin }: Server, delivery: Delivery, terms: readonly Term[]): Message {
  const { platform, space, channel, id, secret, prefix, repliesInPrivate } = delivery;
  const [isHelp, topic] = takeWord(terms, "help");
  const [verb, rest] = verbNamed(topic);
  const [activities] = takeNamed(topic, ACTIVITIES, (activity) => activity);
  if (verb && activities.length === 0 && !["roll", "buy", "sell", "travel"].includes(verb.id)) {
    if (isHelp || onlyHelp(rest)) return verbHelp(verb, prefix);
    return { text: `"${verb.id}" needs a campaign. ${HOW_TO_LINK}`, buttons: [START], aside: true };
  }
  const company = terms.find(({ key }) => key !== undefined && hasNamed(["with", "group"], key));
  if (company) throw badCommand(`"${company.key}" needs a campaign. Without one, each further name= adds a character.`);
  // With this seed a redelivery gets the same dice, although nothing is stored, and nobody can predict them.
  const seed = hmacHex(secret, `dice:${platform}:${space}:${channel}:${id}`).slice(0, SEED_LENGTH);

  const command = readCommand(terms, { seed, name: nameIn(delivery), prefix }, ["link"]);
  const isSecret = command.kind === "roll" && command.isSecret;
  if (isSecret && !repliesInPrivate)
    throw badCommand("Everyone here would see that roll. To roll in private, use /private.");
  const message = commandMessage(command, origin, seed);
  if (isSecret) return { ...message, aside: true };
  return topic.length === 0 ? { ...message, footer: HOW_TO_LINK, buttons: [START] } : message;
}
