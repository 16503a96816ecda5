import { listed } from "../../../engine/words.ts";
import type { SheetReader } from "../reader.ts";

// What the formats of fourth edition share.

/** An astral diamond is `ad`. */
export const COINS_4E = { ad: [10_000, "gp"], pp: [100, "gp"] } as const;

/** Each skill of 4e, with its id in Foundry and, where it differs, its name in Town & Road†. */
export const SKILLS_4E: readonly { readonly name: string; readonly id: string; readonly renamed?: string }[] = [
  { name: "Acrobatics", id: "acr" },
  { name: "Arcana", id: "arc" },
  { name: "Athletics", id: "ath" },
  { name: "Bluff", id: "blu", renamed: "Debate" },
  { name: "Diplomacy", id: "dip", renamed: "Appeal" },
  { name: "Dungeoneering", id: "dun", renamed: "Repair" },
  { name: "Endurance", id: "end" },
  { name: "Heal", id: "hea", renamed: "Medicine" },
  { name: "History", id: "his", renamed: "Research" },
  { name: "Insight", id: "ins" },
  { name: "Intimidate", id: "itm", renamed: "Impress" },
  { name: "Nature", id: "nat", renamed: "Survival" },
  { name: "Perception", id: "prc" },
  { name: "Religion", id: "rel" },
  { name: "Stealth", id: "stl" },
  { name: "Streetwise", id: "stw", renamed: "Socialize" },
  { name: "Thievery", id: "thi", renamed: "Sleight of Hand" },
];

export interface SkillRating {
  readonly total: number;
  readonly isTrained: boolean;
}

/** The fields `skills` and `trained`. `rate` gives nothing for a skill that the file lacks. */
export function skillFields(
  reader: SheetReader,
  rate: (skill: (typeof SKILLS_4E)[number]) => SkillRating | undefined,
): { skills: Record<string, number>; trained: string[] } {
  const renamings = SKILLS_4E.flatMap(({ name, renamed }) => (renamed ? `${name} is ${renamed}` : []));
  reader.warn(`Town & Road has other names for some skills: ${listed(renamings)}.`);
  const rated = SKILLS_4E.flatMap((skill) => {
    const rating = rate(skill);
    if (!rating) reader.warn(`The file gives no ${skill.name}, so that skill is left out.`);
    return rating ? { ...rating, name: skill.renamed ?? skill.name } : [];
  });
  return {
    skills: Object.fromEntries(rated.map(({ name, total }) => [name, reader.within(name, total, -100, 100)])),
    trained: rated.filter(({ isTrained }) => isTrained).map(({ name }) => name),
  };
}
