import { fold } from "../../../engine/names.ts";
import { TOOLS } from "../../../rules/5e/equipment.ts";
import { SKILLS } from "../../../rules/5e/proficiencies.ts";
import type { SheetReader } from "../reader.ts";

// What the formats of fifth edition share.

export const COINS_5E = { pp: [10, "gp"], ep: [5, "sp"] } as const;

/** In the order of their ids in D&D Beyond. */
export const CONDITIONS_5E =
  "blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed petrified poisoned prone restrained stunned unconscious diseased".split(
    " ",
  );

/** Our names for skills and tools, by their folded names in either edition of the rules. */
const NAMES = new Map([
  ...[...Object.keys(SKILLS), ...TOOLS].map((name) => [fold(name), name] as const),
  ...["Dice", "Dragonchess", "Three-Dragon Ante"].map((name) => [fold(`${name} set`), name] as const),
  ["playingcardset", "Playing Cards"],
]);

export function skillOrToolNamed(name: string): string | undefined {
  return NAMES.get(fold(name));
}

/** The warning for bonuses that our sheet can't hold. It has only scores, proficiency and expertise. */
export function unappliedBonuses(names: string): string {
  return `Checks and saves here don't include ${names}. The GM can add a bonus to any check.`;
}

export interface ClassLevels {
  readonly name: string;
  readonly levels: number;
}

export function totalLevel(reader: SheetReader, classes: readonly ClassLevels[]): number {
  const level = classes.reduce((sum, { levels }) => sum + levels, 0);
  if (level === 0) reader.warn("The file gives no class, so level 1 is used.");
  return reader.within("The level", level || 1, 1, 100);
}

/** "Rogue", or "Fighter 3 / Wizard 2". */
export function describeClasses(classes: readonly ClassLevels[]): string {
  return classes.map(({ name, levels }) => (classes.length > 1 ? `${name} ${levels}` : name)).join(" / ");
}
