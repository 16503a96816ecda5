import * as z from "zod";
import { count, integer, listOf } from "../../engine/input/fields.ts";
import { declareFor } from "../../engine/run/activity.ts";
import { ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { dc, type Shadowdark } from "./sheet.ts";

export const rulings = {
  averageScore: ruling("‡", "Score whose modifier is 0", integer(0, 100), 10),
  pointsPerModifier: ruling("‡", "Points of a score for each +1", integer(1, 100), 2),
  modifierCap: ruling("‡", "Largest modifier, up or down", integer(0, 50), 4),
  dcSteps: ruling("‡", "DC steps", listOf(dc, 20).min(1), [9, 12, 15, 18]),
  naturals: ruling("†", "A natural 20 succeeds and a natural 1 fails", z.boolean(), true),
  luckRerolls: ruling("‡", "A luck token can reroll a failed check", z.boolean(), true),
  townHeals: ruling("†", "In a campaign, downtime in a town restores HP and CON and ends hunger", z.boolean(), true),
  xpPerLevel: ruling("‡", "XP needed for the next level, for each level already held", integer(1, 1_000_000), 10),
  highestLevel: ruling("‡", "Highest level", integer(1, 100), 10),
  levelXp: ruling(
    "",
    "XP needed to leave each level, starting at level 1 (replaces the two rules above)",
    listOf(count, 99),
    [],
  ),
  keepSurplusXp: ruling("‡", "XP beyond what a level takes is kept", z.boolean(), false),
};

export type House = ValuesOf<typeof rulings>;

export const activity = declareFor<Shadowdark, House>();

export function magicItems(quantity: number): Item {
  return { name: "Magic item (for the GM to name)", quantity, kind: "magic" };
}
