import * as operations from "../../../campaign/operations.ts";
import { houseOf } from "../../../engine/run/request.ts";
import type { Ability } from "../../../engine/sheet/character.ts";
import { ABILITY_NAMES, abilityNamed } from "../../../engine/sheet/character.ts";
import { quoted, signed } from "../../../engine/words.ts";
import { badCommand, termsOf } from "../../command/terms.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted } from "../posting.ts";
import { answerTo } from "../questions.ts";
import { OF_CHARACTER, verb } from "../verb.ts";

/** "int", "stealth check", "dex save +2" or "wis adv": a name, and then what may follow a d20. */
const CHECK =
  /^(?:(?:an?|for) )?(\p{L}[\p{L} ']*?)(?: (?:check|test|roll))?((?: ?[-+] ?\d+)?(?: (?:with )?(?:adv|dis)\w*)?)$/iu;

/** Turns the name of an ability or a skill into a d20 with the character's modifier. */
async function notationFor(chat: Chat, typed: string, character: string | undefined): Promise<string> {
  const [, name, more = ""] = (!/^d\d/i.test(typed) && CHECK.exec(typed)) || [];
  if (!name) return typed;
  if (/^(?:adv|dis)/i.test(name)) return `1d20 ${name}`;
  const { ruleset, houseRules } = chat;
  const sheet = (await chat.call("sheetOf", { character })).character;
  const modifier = ruleset.modifierNamed(sheet, name, houseOf(ruleset, houseRules));
  if (modifier === undefined)
    throw badCommand(
      `${sheet.name} has no ability or skill ${quoted(name)}. Give the dice, as in: roll 1d20+2 ${name}`,
    );
  return `1d20${signed(modifier)}${more} # ${sheet.name}, ${ABILITY_NAMES[abilityNamed(name) as Ability] ?? name}`;
}

export const roll = verb({
  id: "roll",
  synonyms: ["r", "check"],
  summary: "Roll dice, or a check of an ability or a skill.",
  example: "roll d20 adv",
  options: operations.roll.input.omit({ seed: true }).extend(OF_CHARACTER.shape),
  main: "notation",
  // "check my gold" is a question.
  fits: ({ text }, chat, word) => word !== "check" || !answerTo(chat, termsOf(`check ${text}`)),
  phrase(words, { names }) {
    const isSecret = words.takeFirst("secret", "secretly") ?? words.takeLast("secret", "secretly");
    const isCheck = !/^[-+(\d]|^d[\d%]/i.test(words.text);
    const character = isCheck
      ? words.takeClause(["for", "as"], { accepts: ({ text }) => names.isName(text) })?.text
      : undefined;
    return { secret: isSecret && true, character, notation: words.takeText() };
  },
  async run(chat, { character, notation, ...options }) {
    return posted(
      chat,
      await chat.call("roll", { ...options, notation: await notationFor(chat, notation, character) }),
    );
  },
});
