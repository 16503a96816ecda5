import { orThrow } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { gainCoins, gainItem, gainRations } from "../../engine/sheet/effects.ts";
import { worth } from "../../engine/sheet/money.ts";
import { capitalised } from "../../engine/words.ts";
import { save } from "../characters/find.ts";
import type { Stash } from "../contract/views.ts";
import type { Call } from "../operation.ts";
import type { CharacterState, PartyRecord } from "../state.ts";
import { partyKey } from "../state.ts";
import type { Store } from "../storage/store.ts";

/** In a request, the stash of a character's party. */
export const STASH = "stash";
/** In a request, the stash of those who are in no party. */
export const PURSE = "purse";

/** A character or a stash. A stash is treated as a sheet, so that the same effects apply to both. */
export interface Holder {
  /** As it reads within a sentence. */
  readonly name: string;
  readonly sheet: Character;
  readonly character?: CharacterState;
  /** Stages a new sheet for it. */
  save(sheet: Character): void;
}

export function partyOf({ state }: Store, character: CharacterState): PartyRecord | undefined {
  return (character.party !== undefined && state.get(partyKey(character.party))) || undefined;
}

/** The party that all of these characters are in. If they are in none or in several, their stash is the campaign's. */
export function sharedPartyOf(store: Store, characters: readonly CharacterState[]): PartyRecord | undefined {
  const [party, ...others] = new Set(characters.map((character) => partyOf(store, character)));
  return others.length === 0 ? party : undefined;
}

export function campaignStash({ state }: Store): Stash {
  return { coins: state.get("purse"), ...(state.get("goods") ?? { items: [], rations: 0 }) };
}

export function stashHolder(store: Store, party: PartyRecord | undefined): Holder {
  const { state, ruleset, house } = store;
  const name = party ? `the stash of ${party.name}` : "the party's stash";
  const stash = party?.stash ?? campaignStash(store);
  return {
    name,
    sheet: { ...orThrow(readSheet(ruleset, house, { name: "Stash" })), ...stash, name: capitalised(name) },
    save({ coins, items, rations }) {
      if (party) return state.set(partyKey(party.id), { ...party, stash: { coins, items, rations } });
      if (coins !== stash.coins) state.set("purse", coins);
      if (items !== stash.items || rations !== stash.rations) state.set("goods", { items, rations });
    },
  };
}

export function characterHolder(call: Call, character: CharacterState): Holder {
  return {
    name: character.sheet.name,
    sheet: character.sheet,
    character,
    save: (sheet) => save(call, { ...character, sheet }),
  };
}

/** The effects that give a sheet everything in a stash, or everything that another sheet carries. */
export function gainAll(who: Character, { coins, items, rations }: Stash): Effect[] {
  return [gainCoins(who, worth(coins)), gainRations(who, rations), ...items.map((item) => gainItem(who, item))];
}
