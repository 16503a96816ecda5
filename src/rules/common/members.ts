import { didYouMean, findNamed } from "../../engine/names.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { quoted } from "../../engine/words.ts";

export function findMember<S extends Character>(party: readonly S[], name: string, option: string): S | Refusal {
  return (
    findNamed(party, name) ??
    refuse("unknown-member", `Nobody in the party is called ${quoted(name)}.${didYouMean(name, party)}`, option)
  );
}
