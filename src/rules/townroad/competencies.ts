import { names } from "../../engine/input/fields.ts";
import { fold } from "../../engine/names.ts";
import { ruling } from "../../engine/run/rulings.ts";
import type { TownRoad } from "./sheet.ts";

export const STEMS = { gambling: ["gambl"], forgery: ["forger"], poison: ["poison"], alchemy: ["alchem"] } as const;

const TRADES =
  "Alchemist Artisan Brewer Brewing Calligraph Carpent Cartograph Cobbler Cook Glassblow Jewel Leatherwork Mason Painter Painting Potter Smith Tinker Weaver Weaving Woodcarv Perform Acting Bagpipe Dance Dancing Drum Dulcimer Fiddle Flute Harp Horn Instrument Juggling Lute Lyre Music Oratory Shawm Singing Storytelling Viol";

export const tradeRulings = {
  workTrades: ruling("†", "Words that mark a competency as a trade or a performance", names, TRADES.split(" ")),
};

// Words that contain a trade by accident. Weapons are competencies too, and "Harpoon" contains "Harp".
const LOOKALIKES = /harpoon|sharp|thorn|violen|tracting|guidance|absolute|spotter/g;

function contains(competency: string, stems: readonly string[]): boolean {
  const letters = fold(competency).replace(LOOKALIKES, "");
  return stems.some((stem) => letters.includes(fold(stem)));
}

/** Whether one name, such as "Gambling and poisons", would do the work of several. Alchemy is itself a trade. */
export function countsAsSeveral(competency: string, trades: readonly string[]): boolean {
  const { alchemy, ...others } = STEMS;
  return [...Object.values(others), [...alchemy, ...trades]].filter((stems) => contains(competency, stems)).length > 1;
}

/** The first competency whose name contains one of the stems, so that "Poisoner's kit" counts as "Poison" does. */
export function competencyIn(who: TownRoad, stems: readonly string[]): string | undefined {
  return who.competencies.find((competency) => contains(competency, stems));
}
