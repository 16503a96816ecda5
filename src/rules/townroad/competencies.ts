import { fold } from "../../engine/names.ts";
import type { TownRoad } from "./sheet.ts";

// Weapons are competencies too, and "Harpoon" holds "Harp".
const LOOKALIKES = /harpoon|sharp|thorn|violen|tracting|guidance|absolute|spotter/g;

/** The first competency whose name holds one of the stems, so that "Poisoner's kit" counts as "Poison" does. */
export function competencyIn(who: TownRoad, stems: readonly string[]): string | undefined {
  return who.competencies.find((competency) => {
    const letters = fold(competency).replace(LOOKALIKES, "");
    return stems.some((stem) => letters.includes(fold(stem)));
  });
}
