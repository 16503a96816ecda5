import type { Reader } from "../reader.ts";

// What the formats of fifth edition share.

export const COINS_5E = { pp: [10, "gp"], ep: [5, "sp"] } as const;

export interface ClassLevels {
  readonly name: string;
  readonly levels: number;
}

export function totalLevel(reader: Reader, classes: readonly ClassLevels[]): number {
  const level = classes.reduce((sum, { levels }) => sum + levels, 0);
  if (level === 0) reader.warn("The file gives no class, so level 1 is used.");
  return reader.within("The level", level || 1, 1, 100);
}

/** "Rogue", or "Fighter 3 / Wizard 2". */
export function describeClasses(classes: readonly ClassLevels[]): string {
  return classes.map(({ name, levels }) => (classes.length > 1 ? `${name} ${levels}` : name)).join(" / ");
}
