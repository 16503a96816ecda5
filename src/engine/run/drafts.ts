import type { Refusal } from "../refusal.ts";
import { apply } from "../sheet/apply.ts";
import type { Character } from "../sheet/character.ts";
import type { Effect } from "../sheet/effects.ts";
import type { Ruleset } from "./ruleset.ts";
import { type UsedFields, watched } from "./watching.ts";

/** Copies of the sheets for one turn, and what has been done to them so far. */
export interface Drafts {
  readonly ruleset: Ruleset;
  readonly sheets: readonly Character[];
  /** The same sheets, as the rule sees them. */
  readonly party: readonly Character[];
  readonly used: UsedFields | undefined;
  readonly effects: Effect[];
  copied: number;
}

export function draftsOf(ruleset: Ruleset, state: readonly Character[], used: UsedFields | undefined): Drafts {
  const sheets = state.map((sheet) => ({ ...sheet }));
  const party = used ? sheets.map((sheet, index) => watched(sheet, used.sheets[index] as Set<string>)) : sheets;
  return { ruleset, sheets, party, used, effects: [], copied: 0 };
}

export function enact(drafts: Drafts, effect: Effect): Refusal | undefined {
  const index = drafts.party.indexOf(effect.who);
  const sheet = drafts.sheets[index] as Character;
  const held = sheet[effect.field as keyof Character];
  if (Array.isArray(held)) drafts.copied += held.length;
  drafts.effects.push(effect);
  // Gaining an item reads the same whatever else is carried, which keeps packs out of links.
  if (effect.kind !== "item") drafts.used?.sheets[index]?.add(effect.field);
  const refusal = apply(effect, sheet, drafts.ruleset);
  const sequel = drafts.ruleset.follow?.(effect);
  return refusal ?? (sequel && enact(drafts, sequel));
}

export function enactAll(drafts: Drafts, effects: readonly Effect[]): Refusal | undefined {
  for (const effect of effects) {
    const refusal = enact(drafts, effect);
    if (refusal) return refusal;
  }
  return undefined;
}
