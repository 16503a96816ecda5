import * as z from "zod";
import { name } from "../../../engine/input/fields.ts";
import { overlaid } from "../../../engine/input/overlay.ts";
import { orThrow } from "../../../engine/refusal.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { ABILITIES } from "../../../engine/sheet/character.ts";
import { capitalised, quoted } from "../../../engine/words.ts";
import { importCharacter } from "../../../importers/characters/import.ts";
import { takeAmounts } from "../../command/amounts.ts";
import { badCommand } from "../../command/terms.ts";
import type { Words } from "../../command/words.ts";
import { keywordOf } from "../../command/words.ts";
import type { Chat } from "../channel-campaign.ts";
import { postedById } from "../posting.ts";
import { verb } from "../verb.ts";
import { sheetFieldsIn } from "./edit.ts";
import { joining } from "./members.ts";

const CLASSES =
  "artificer barbarian bard cleric druid fighter knight mage monk paladin priest ranger rogue sorcerer thief warlock warlord witch wizard".split(
    " ",
  );
const ANCESTRIES =
  "dragonborn dwarf eladrin elf gnome goblin half-elf half-orc halfling human kobold orc tiefling".split(" ");
const NAME_PARTICLES = ["the", "of", "von", "van", "de", "da", "di", "du", "la", "le", "al", "bin", "ibn"];

/** A known word after the name. The first word is always the name's, and so is the Bard in "Tom the Bard". */
function takeTrait(words: Words, known: readonly string[]): string | undefined {
  const isTitle = (index: number): boolean =>
    words.keywords[index - 1] === "the" && /^\p{Lu}/u.test(words.terms[index]?.value ?? "");
  const at = words.keywords.findIndex((word, index) => index > 0 && known.includes(word) && !isTitle(index));
  return at < 0 ? undefined : capitalised(keywordOf(words.terms.splice(at, 1)[0]));
}

function takeLevel(words: Words): string | undefined {
  const ordinal = words.keywords.find(
    (word, index) => /^\d+(?:st|nd|rd|th)$/.test(word) && words.keywords[index + 1] === "level",
  );
  const joined = words.keywords.find((word) => /^(?:lvl|lv|level)\d+$/.test(word));
  const typed = (ordinal && words.take(`${ordinal} level`)) ?? (joined && words.take(joined));
  return typed?.replace(/\D/g, "") ?? words.takeLabelled("level", "lvl", "lv");
}

/** Reads "Mira thief level 2 80gp int 14". */
function takeSheet(words: Words, { ruleset }: Chat): Fields {
  if (words.terms.length > 1) words.takeFirst("character");
  const level = takeLevel(words);
  const abilities = Object.fromEntries(ABILITIES.map((ability) => [ability, words.takeLabelled(ability)]));
  const labelled = { hp: words.copy().takeLabelled("hp"), xp: words.copy().takeLabelled("xp") };
  const isLabelFirst = /^\D*\b(?:hp|xp) \d/i.test(words.text);
  if (isLabelFirst) for (const label of ["hp", "xp"]) words.takeLabelled(label);
  const amounts = { ...(isLabelFirst && labelled), ...takeAmounts(words, ["coins", "xp", "hp", "rations"]) };
  const [calling, ancestry] = [takeTrait(words, CLASSES), takeTrait(words, ANCESTRIES)];
  const classFields = ruleset.fields.class
    ? { class: calling }
    : { classes: calling && { [calling]: Number(level ?? 1) } };
  const fields = { level, ...abilities, ...amounts, ...classFields, ancestry };
  if (Object.values(fields).every((value) => value === undefined)) return {};

  while (words.terms.length > 1 && words.takeLast("the", "a", "an", "with", "and", "at"));
  const [first, ...others] = words.terms;
  const stray = others.find((term) => /^[\p{Ll}\d]/u.test(term.value) && !NAME_PARTICLES.includes(keywordOf(term)));
  if (stray && /^\p{Lu}/u.test(first?.value ?? "")) {
    throw badCommand(
      `Is ${quoted(stray.value)} part of the name? If so, put the name in quotes. If it is a class, write class=${stray.value}.`,
    );
  }
  return { name: words.takeText(), ...fields };
}

export const create = verb({
  id: "create",
  synonyms: ["new character", "new", "import"],
  summary: "Make your character, from typed stats or from a file.",
  example: "create Mira thief level 2 80gp",
  options: z.strictObject({ name: name.optional().meta({ title: "Name", description: "The character's." }) }),
  main: "name",
  takes: "sheet",
  phrase: takeSheet,
  async run(chat, options, rest) {
    const typed = { ...options, ...sheetFieldsIn(chat, "create", rest) };
    const text = await chat.delivery.file?.();
    const file = text === undefined ? undefined : orThrow(importCharacter(text, { ruleset: chat.ruleset.id }));
    const character = file ? (overlaid(file.character, typed) as Fields) : typed;
    const { entry, warnings = [] } = await chat.call(
      "saveSheet",
      { character, isFile: file !== undefined },
      joining(chat),
    );
    return postedById(chat, entry, [...(file?.warnings ?? []), ...warnings]);
  },
});
