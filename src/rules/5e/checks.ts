import { hasNamed, lookUp } from "../../engine/names.ts";
import { type Ability, abilityNamed } from "../../engine/sheet/character.ts";
import { isProficient, SKILLS, saveNamed } from "./proficiencies.ts";
import type { FifthEdition } from "./sheet.ts";

export function modifierOf(score: number): number {
  return Math.floor((score - 10) / 2);
}

/** +2 at levels 1 to 4, and one more for each four levels after. */
export function proficiencyBonus({ level }: FifthEdition): number {
  return 1 + Math.ceil(Math.max(level, 1) / 4);
}

/** For an ability check, to which any of these skills or tools may apply. The bonus counts once. */
export function checkModifier(who: FifthEdition, ability: Ability, applicable: readonly string[] = []): number {
  const multiples = applicable.map((name) => (hasNamed(who.expertise, name) ? 2 : Number(isProficient(who, name))));
  return modifierOf(who.stats[ability]) + Math.max(0, ...multiples) * proficiencyBonus(who);
}

export function saveModifier(who: FifthEdition, ability: Ability): number {
  const proficient = who.proficiencies.some((name) => saveNamed(name) === ability);
  return modifierOf(who.stats[ability]) + (proficient ? proficiencyBonus(who) : 0);
}

/** For "int", "dex save" or "Stealth". */
export function modifierNamed(who: FifthEdition, name: string): number | undefined {
  const save = saveNamed(name);
  if (save) return saveModifier(who, save);
  const ability = abilityNamed(name) ?? lookUp(SKILLS, name);
  return ability && checkModifier(who, ability, [name]);
}
