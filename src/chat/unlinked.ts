import { orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import type { ParsedRequest } from "../engine/run/request.ts";
import { play } from "../engine/run/run.ts";
import { answer, answerRoll, type WithLink } from "../links/answers.ts";
import type { Message } from "../present/messages/message.ts";
import { oddsMessage, resultMessage, rollMessage, titleOf } from "../present/messages/results.ts";
import type { Command } from "./command/read.ts";

/** Says if the player chose the dice, because the other players could not tell otherwise. */
function provenance({ seed }: { seed?: string }, ourSeed: string): string | undefined {
  if (seed === ourSeed) return undefined;
  return seed === undefined ? "The player typed these dice." : "The player chose the seed.";
}

function linkOf({ link }: WithLink<object>, label: string): Message["link"] {
  return link ? { label, url: link } : undefined;
}

function activityMessage(parsed: ParsedRequest, origin: string, seed: string): Message {
  const result = answer(parsed, origin);
  const footer = provenance(result, seed) ?? result.linkReason;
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

/** Carries out a command that touches no campaign. `seed` is the one that it was offered. */
export function unlinkedMessage(command: Command, origin: string, seed: string): Message {
  switch (command.kind) {
    case "help":
      return { ...command.help, aside: true };
    case "odds":
      return oddsMessage(titleOf(command.parsed), orThrow(oddsOf(command.parsed)));
    case "activity":
      return activityMessage(command.parsed, origin, seed);
    case "roll": {
      const rolled = answerRoll(command.request, origin);
      return { ...rollMessage(rolled), footer: provenance(rolled, seed), link: linkOf(rolled, "See the roll") };
    }
  }
}
