import * as z from "zod";
import { characterOn, charactersNamed, controls } from "../../../campaign/characters/find.ts";
import { conflict } from "../../../campaign/refusals.ts";
import { isActive } from "../../../campaign/state.ts";
import { name } from "../../../engine/input/fields.ts";
import { overlaid } from "../../../engine/input/overlay.ts";
import { orThrow } from "../../../engine/refusal.ts";
import { ABILITIES } from "../../../engine/sheet/character.ts";
import { capitalised, quoted } from "../../../engine/words.ts";
import { importCharacter } from "../../../importers/characters/import.ts";
import { blank } from "../../command/blanks.ts";
import type { Blank } from "../../command/patterns.ts";
import { answersUnder, intent } from "../chat.ts";
import { verb } from "../verb.ts";

const CLASSES =
  "artificer barbarian bard cleric druid fighter knight mage monk paladin priest ranger rogue sorcerer thief warlock warlord witch wizard";
const ANCESTRIES = "dragonborn dwarf eladrin elf gnome goblin half-elf half-orc halfling human kobold orc tiefling";
const NAME_PARTICLES = /^(?:the|of|von|van|de|da|di|du|la|le|al|bin|ibn)$/;

function oneOf(words: string): Blank {
  return blank(1, ([{ word }]) => (words.split(" ").includes(word) ? capitalised(word) : undefined));
}

/** "int 14" or "hp 9". */
const stat: Blank = {
  most: 2,
  read: ([{ word }, value]) =>
    [...ABILITIES, "hp", "xp"].includes(word) && value?.kind === "number"
      ? { values: { [word]: value.text } }
      : undefined,
};

/** "create chaos" is talk, and in "create Pell necromancer" the second word is probably not part of the name. */
function doubtAbout(typed: string, hasStats: boolean): string | undefined {
  const words = typed.split(" ").filter((word) => !NAME_PARTICLES.test(word));
  const small = words.filter((word) => /^[\p{Ll}\d]/u.test(word));
  if (small.length === 0 || (hasStats && small.length === words.length)) return undefined;
  return `Is ${quoted(typed)} the character's whole name? A class that Interlude doesn't know is typed as class=Name.`;
}

export const create = verb({
  id: "create",
  summary: "Make your character, from typed stats or from a file.",
  patterns: ["create <name> {<class>|<ancestry>|(level|lvl) <number:level>|<stat>|<amount>|in <party>|,|with|and}"],
  blanks: { class: oneOf(CLASSES), ancestry: oneOf(ANCESTRIES), stat },
  example: "create Pell thief level 2 80gp",
  options: z.strictObject({
    name: name.optional().meta({ title: "Name", description: "The character's." }),
    class: name.optional().meta({ title: "Class" }),
    party: name.optional().meta({ title: "Party" }),
  }),
  takes: "sheet",
  joins: true,
  run({ call }, { class: calling, party, ...named }, { sheet, file, unquoted }) {
    const { ruleset } = call.store;
    const classes = ruleset.fields.class ? { class: calling } : { classes: { [`${calling}`]: sheet.level ?? 1 } };
    const stats = { ...sheet, ...(calling && classes) };
    if (file === undefined && named.name === undefined) return { offer: "add-character" };
    const imported = file === undefined ? undefined : orThrow(importCharacter(file, { ruleset: ruleset.id }));
    const character = overlaid(imported?.character ?? {}, { ...named, ...stats });
    const notes = imported?.warnings;
    const namesake = charactersNamed(call, `${character.name}`)
      .map((card) => characterOn(call, card))
      .find(isActive);
    if (!namesake) {
      const doubt = unquoted[0] && doubtAbout(unquoted[0], Object.keys(stats).length > 0);
      const ifIncomplete = { offer: "add-character", answers: answersUnder("character", character) };
      return { ...intent("addCharacter", { character, party }), notes, doubt, ifIncomplete };
    }
    if (imported && controls(call.member, namesake)) {
      return { ...intent("importCharacter", { characterId: namesake.id, character }), notes };
    }
    // Commands name characters, so two characters with the same name could not be told apart.
    throw conflict(
      "name-taken",
      `The campaign already has ${namesake.sheet.name}. Use "claim" or "edit", or another name.`,
    );
  },
});
