import { orThrow } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { gainCoins, gainItem, gainRations } from "../../engine/sheet/effects.ts";
import { worth } from "../../engine/sheet/money.ts";
import { capitalised } from "../../engine/words.ts";
import { withEffects } from "../characters/effects.ts";
import { save } from "../characters/find.ts";
import type { Stash } from "../contract/views.ts";
import { stashName } from "../log/difference.ts";
import type { Reader } from "../operation.ts";
import type { CharacterState, Ref } from "../state.ts";
import { EMPTY_STASH, PURSE, partyKey, stashKey } from "../state.ts";
import type { Store } from "../storage/store.ts";

/** In a request, the stash of a character's party. */
export const STASH = "stash";

/** A character or a stash. A stash is treated as a sheet, so that the same effects apply to both. */
export interface Holder {
  /** As it reads within a sentence. */
  readonly name: string;
  readonly sheet: Character;
  readonly character?: CharacterState;
  /** Stages a new sheet for it. */
  save(sheet: Character): void;
}

export function partyOf({ state }: Store, character: CharacterState): Ref | undefined {
  return (character.party !== undefined && state.get(partyKey(character.party))) || undefined;
}

/** The party that all of these characters are in. If they are in none or in several, their stash is the campaign's. */
export function sharedPartyOf(store: Store, characters: readonly CharacterState[]): Ref | undefined {
  const [party, ...others] = new Set(characters.map((character) => partyOf(store, character)));
  return others.length === 0 ? party : undefined;
}

/** `party` is a party's id. Without one, it is the stash of those who are in no party. */
export function stashOf({ state }: Store, party: string | undefined): Stash {
  return state.get(stashKey(party)) ?? EMPTY_STASH;
}

export function stashHolder(store: Store, party: string | undefined): Holder {
  const { state, ruleset, house } = store;
  const name = stashName(store, party ?? PURSE);
  const blank = orThrow(readSheet(ruleset, house, { name: "Stash" }));
  return {
    name,
    sheet: { ...blank, ...stashOf(store, party), name: capitalised(name) },
    save: ({ coins, items, rations }) => state.set(stashKey(party), { coins, items, rations }),
  };
}

/** Stages moving all that is in one stash into another. */
export function mergeStash(store: Store, from: string | undefined, to: string | undefined): void {
  const holder = stashHolder(store, to);
  holder.save(withEffects(store.ruleset, holder.sheet, gainAll(holder.sheet, stashOf(store, from))));
  store.state.set(stashKey(from), EMPTY_STASH);
}

export function characterHolder(reader: Reader, character: CharacterState): Holder {
  return {
    name: character.sheet.name,
    sheet: character.sheet,
    character,
    save: (sheet) => save(reader, { ...character, sheet }),
  };
}

/** The effects that give a sheet everything in a stash, or everything that another sheet carries. */
export function gainAll(who: Character, { coins, items, rations }: Stash): Effect[] {
  return [gainCoins(who, worth(coins)), gainRations(who, rations), ...items.map((item) => gainItem(who, item))];
}
