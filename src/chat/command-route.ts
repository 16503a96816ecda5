import * as z from "zod";
import { KEY } from "../campaign/keys.ts";
import { NO_KEY } from "../campaign/refusals.ts";
import { listOf } from "../engine/input/fields.ts";
import { read } from "../engine/input/input.ts";
import { LIMITS } from "../engine/limits.ts";
import { malformed, orThrow } from "../engine/refusal.ts";
import { oddsOf } from "../engine/run/odds.ts";
import type { Env } from "../env.ts";
import { jsonOf } from "../http/body.ts";
import { answer, answerRoll, originOf } from "../links/answers.ts";
import { MESSAGE_LIMITS, withTypedButtons } from "../present/messages/message.ts";
import { plainText } from "../present/messages/terminal.ts";
import { findRuleset } from "../rules/index.ts";
import { lineOf } from "./buttons.ts";
import { readCommand } from "./command/read.ts";
import { termsOf } from "./command/terms.ts";
import { COMMAND_LIMITS } from "./limits.ts";
import { sendToCampaign } from "./linked/channel-campaign.ts";

export const commandRequest = z.strictObject({
  text: z.string().meta({ description: "One command, as it would be typed in chat." }),
  ruleset: z.string().optional().meta({ description: "The rule set, if the text names none." }),
  character: z.unknown().optional().meta({ description: "A sheet. Stats in the text go over it." }),
  party: listOf(z.unknown(), LIMITS.party).min(1).optional().meta({ description: "Instead of a character." }),
  houseRules: z.unknown().optional(),
});

/** Answers as the JSON route would answer the same request. Throws a `Refusal`. */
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

export const campaignCommandRequest = z.strictObject({
  text: z.string().meta({ description: "One command, as it would be typed in chat, or the `command` of a button." }),
  answers: listOf(z.string().max(COMMAND_LIMITS.text), MESSAGE_LIMITS.fields)
    .optional()
    .meta({ description: "For the `command` of a form: a text for each of its fields." }),
});

/** Answers a bot that plays a campaign with a member's key. Throws a `Refusal`. */
export async function answerCampaignCommand(request: Request, env: Env, campaign: string): Promise<object> {
  const body = await jsonOf(request);
  const [key] = KEY.exec(request.headers.get("authorization") ?? "") ?? [];
  if (!key) throw NO_KEY;
  const { text, answers } = orThrow(read(campaignCommandRequest, body));
  const { tap, terms } = lineOf(text, answers);
  const message = await sendToCampaign(env, campaign, {
    caller: { key },
    origin: originOf(request, env),
    // The reply goes to that member alone.
    sender: { prefix: "", repliesInPrivate: true },
    id: request.headers.get("idempotency-key") ?? undefined,
    ...(tap ? { tap } : { terms: terms() }),
  });
  return { text: plainText(withTypedButtons(message, "")), message };
}
