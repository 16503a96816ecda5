import * as z from "zod";
import { listOf } from "../engine/input/fields.ts";
import { read } from "../engine/input/input.ts";
import { LIMITS } from "../engine/limits.ts";
import { malformed, orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import { answer, answerRoll } from "../links/answers.ts";
import { plainText } from "../present/messages/terminal.ts";
import { findRuleset } from "../rules/index.ts";
import { readCommand } from "./command/read.ts";
import { termsOf } from "./command/terms.ts";

export const commandRequest = z.strictObject({
  text: z.string().meta({ description: "One command, as it would be typed in chat." }),
  ruleset: z.string().optional().meta({ description: "The rule set, if the text names none." }),
  character: z.unknown().optional().meta({ description: "A sheet. Stats in the text go over it." }),
  party: listOf(z.unknown(), LIMITS.party).min(1).optional().meta({ description: "Instead of a character." }),
  houseRules: z.unknown().optional(),
});

/** What the JSON route would answer to the same request. Throws a `Refusal`. */
export function answerCommand(body: unknown, origin: string): object {
  const { text, ruleset, ...given } = orThrow(read(commandRequest, body));
  if (given.party && given.character != null) {
    throw malformed("character-and-party", "Send a character or a party, not both.", "party");
  }
  const command = readCommand(termsOf(text), {
    ...given,
    ruleset: ruleset === undefined ? undefined : orThrow(findRuleset(ruleset)),
  });
  switch (command.kind) {
    case "help":
      return { help: plainText(command.help) };
    case "roll":
      return answerRoll(command.request, origin);
    case "odds":
      return orThrow(oddsOf(command.parsed));
    case "activity":
      return answer(command.parsed, origin);
  }
}
