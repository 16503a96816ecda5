import { fold, hasNamed } from "../../engine/names.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import { ABILITIES, ABILITY_NAMES, type Ability } from "../../engine/sheet/character.ts";
import { namesOf, verbFor } from "../../engine/words.ts";
import { TOOLS } from "./equipment.ts";
import type { FifthEdition } from "./sheet.ts";

/** Each skill, with the ability that it is checked with. */
export const SKILLS: Readonly<Record<string, Ability>> = {
  Acrobatics: "dex",
  "Animal Handling": "wis",
  Arcana: "int",
  Athletics: "str",
  Deception: "cha",
  History: "int",
  Insight: "wis",
  Intimidation: "cha",
  Investigation: "int",
  Medicine: "wis",
  Nature: "int",
  Perception: "wis",
  Performance: "cha",
  Persuasion: "cha",
  Religion: "int",
  "Sleight of Hand": "dex",
  Stealth: "dex",
  Survival: "wis",
};

/** How a sheet lists proficiency in a saving throw. */
export function saveName(ability: Ability): string {
  return `${ABILITY_NAMES[ability]} saves`;
}

/** The ability whose save a name means. "CON", "Con save" and "Constitution saving throws" are all the same. */
export function saveNamed(name: string): Ability | undefined {
  const bare = fold(name).replace(/saves?|savingthrows?|[():]/g, "");
  return ABILITIES.find((ability) => bare === ability || bare === fold(ABILITY_NAMES[ability]));
}

export const PROFICIENCIES = [...Object.keys(SKILLS), ...TOOLS, ...ABILITIES.map(saveName)];

export function isProficient(who: FifthEdition, name: string): boolean {
  return hasNamed(who.proficiencies, name) || hasNamed(who.expertise, name);
}

/** Refuses work for which some of the workers lack a proficiency. */
export function requireProficiency(
  workers: readonly FifthEdition[],
  name: string,
  option?: string,
): Refusal | undefined {
  const lacking = workers.filter((who) => !isProficient(who, name));
  if (lacking.length === 0) return undefined;
  const detail = `This needs proficiency with ${name}, which ${namesOf(lacking)} ${verbFor(lacking, "lack")}. Edit the sheet to add it.`;
  return refuse("not-proficient", detail, option);
}
