import { didYouMean, findNamed } from "../../engine/names.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import type { TownRoad } from "./sheet.ts";

export function findMember(party: readonly TownRoad[], name: string, option: string): TownRoad | Refusal {
  return (
    findNamed(party, name) ??
    refuse("unknown-member", `Nobody in the party is called ${quoted(name)}.${didYouMean(name, party)}`, option)
  );
}
