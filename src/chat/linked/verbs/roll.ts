import * as operations from "../../../campaign/operations.ts";
import { parseLine } from "../../../engine/dice/line.ts";
import { name } from "../../../engine/input/fields.ts";
import { orThrow } from "../../../engine/refusal.ts";
import { freeRoll } from "../../../engine/run/free-roll.ts";
import { ABILITY_NAMES, abilityNamed } from "../../../engine/sheet/character.ts";
import { quoted, signed } from "../../../engine/words.ts";
import { rollMessage } from "../../../present/messages/results.ts";
import { blank } from "../../command/blanks.ts";
import { SECRET_ROLLS } from "../../command/read.ts";
import { badCommand } from "../../command/terms.ts";
import { soundsLikeTalk, spelt, tokensOfText } from "../../command/tokens.ts";
import { type Chat, intent } from "../chat.ts";
import { characterOf } from "../names.ts";
import { characterOption, verb } from "../verb.ts";

const CHECK = "<name:check> [check|test] [<modifiers>] [(for|as) <character>]";

/** A d20 with the character's modifier for an ability or a skill. */
function checkOf({ call }: Chat, check: string, modifiers: string, character: string | undefined): string {
  const { ruleset, house } = call.store;
  const sheet = characterOf(call, character).character;
  const modifier = ruleset.modifierNamed(sheet, check, house);
  if (modifier === undefined) {
    throw badCommand(
      `${sheet.name} has no ability or skill ${quoted(check)}. Give the dice, as in: roll 1d20+2 ${check}`,
    );
  }
  const ability = abilityNamed(check);
  return `1d20${signed(modifier)} ${modifiers} # ${sheet.name}, ${ability ? ABILITY_NAMES[ability] : check}`;
}

/** A comment after the dice is free text, but it may have been meant to hide the roll, or the line may be talk. */
function doubtAbout(notation: string, isSecret: boolean): string | undefined {
  const [said = ""] = notation.split("#");
  const { comment = "" } = orThrow(parseLine(notation));
  if (!isSecret && /\b(?:secret|private|hid|whisper|blind|quiet|gm\b|dm\b)/i.test(comment)) {
    return 'This roll would be public. To hide it, put "secretly" straight after the dice.';
  }
  const words = said.includes(comment) ? tokensOfText(comment) : [];
  return soundsLikeTalk(words.slice(/^(?:for|to)$/.test(words[0]?.word ?? "") ? 1 : 0))
    ? `${quoted(comment)} could be talk, so nothing has been rolled yet.`
    : undefined;
}

export const roll = verb({
  id: "roll",
  summary: "Roll dice, or a check of an ability or a skill.",
  patterns: [
    ...SECRET_ROLLS,
    "roll (<dice:notation>|<modifiers>)",
    `roll [<secret>] ${CHECK} [<secret>]`,
    "<formula:notation>",
  ],
  blanks: {
    modifiers: blank(
      4,
      (tokens) => /^(?:[-+] ?\d+ ?)?(?:(?:with )?(?:adv|dis)(?:antage|advantage)?)?$/i.exec(spelt(tokens))?.[0],
    ),
    /** Dice with no comment, which need no "roll" before them. */
    formula: blank(40, (tokens) => {
      const line = tokens.some(({ kind }) => kind === "dice") && parseLine(spelt(tokens));
      return line && "formula" in line && !line.comment ? spelt(tokens) : undefined;
    }),
  },
  example: "roll d20 adv",
  options: operations.roll.input
    .omit({ seed: true })
    .partial()
    .extend({
      check: name.optional().meta({ title: "Check", description: "An ability or a skill, instead of dice." }),
      modifiers: name.optional().meta({ title: "Added to the check", description: "Such as +2 or adv." }),
      ...characterOption.shape,
    }),
  run(chat, { character, check, modifiers = "", notation: typed, ...options }) {
    // On Discord, dice and the name of a check are typed into the same field.
    const named = check ?? (typed !== undefined && !/\d|%/.test(typed) ? typed : undefined);
    const notation =
      named === undefined
        ? (typed ?? (modifiers ? `1d20 ${modifiers}` : undefined))
        : checkOf(chat, named, modifiers, character);
    if (notation === undefined) throw badCommand('Say what to roll, as in "roll 1d20+5" or "roll int".');
    // The log is open to every player, so a roll that is for the sender alone is kept out of it.
    if (chat.sender.wantsPrivacy)
      return { ...rollMessage(orThrow(freeRoll({ notation }))), footer: "This roll is not in the log.", aside: true };
    return {
      ...intent("roll", { ...options, notation }),
      isPrivate: chat.sender.echoesLine && options.secret && options.note !== undefined,
      doubt: doubtAbout(notation, options.secret === true),
    };
  },
});
