import { sameName } from "../../engine/names.ts";
import { orThrow } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import { amountHeld, amountsOf, EMPTY_STASH, type Stash, stashIn } from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { gainAmount, gainItem } from "../../engine/sheet/effects.ts";
import type { Goods } from "../../engine/sheet/goods.ts";
import { capitalised } from "../../engine/words.ts";
import { characterOn, findCharacter } from "../characters/find.ts";
import { withGoods, withGrants } from "../characters/goods.ts";
import { findParty, partyMeantBy } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import { stashName } from "../log/difference.ts";
import type { Call, Reader } from "../operation.ts";
import { type CharacterState, ID, PURSE, partyKey, type Ref, stashKey } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { inOnePlace } from "../travel/whereabouts.ts";

/** In a request, this word stands for the stash of a character's party. */
export const STASH = "stash";

/** A character or a stash. A stash is treated as a sheet, so that the same effects apply to both. */
export interface Holder {
  /** A character's id, a party's id, or `PURSE`. */
  readonly id: string;
  /** As it reads within a sentence. */
  readonly name: string;
  readonly sheet: Character;
  readonly character?: CharacterState;
  /** Stages a new sheet for it. */
  stage(sheet: Character): void;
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
  const { state, ruleset } = store;
  const name = stashName(store, party ?? PURSE);
  const blank = orThrow(readSheet(ruleset, ruleset.defaultHouse, { name: "Stash" }));
  return {
    id: party ?? PURSE,
    name,
    sheet: { ...blank, ...stashOf(store, party), name: capitalised(name) },
    stage: (sheet) => state.set(stashKey(party), stashIn(ruleset, sheet)),
  };
}

export function characterHolder(reader: Reader, character: CharacterState): Holder {
  return {
    id: character.id,
    name: character.sheet.name,
    sheet: character.sheet,
    character,
    stage: (sheet) => stageCharacter(reader, { ...character, sheet }),
  };
}

/** Finds a character, or the stash of a party. `PURSE` names the stash of those who are in no party. */
export function findHolder(call: Call, typed: string, field: string): Holder {
  if (sameName(typed, PURSE)) return stashHolder(call.store, undefined);
  const party =
    ID.test(typed) && typed.startsWith("p_") ? findParty(call.store, typed, field) : partyMeantBy(call, typed);
  return party ? stashHolder(call.store, party.id) : characterHolder(call, findCharacter(call, typed, field));
}

/** Stages moving all that is in one stash into another, whatever the limits of its counters are. */
export function mergeStash(store: Store, from: string | undefined, to: string | undefined): void {
  const [moved, { sheet, stage }] = [stashOf(store, from), stashHolder(store, to)];
  const held = amountsOf(store.ruleset, store.house).filter((amount) => amountHeld(moved, amount) !== 0);
  const gains = held.flatMap((amount) => gainAmount(sheet, amount, amountHeld(moved, amount)));
  stage(withGrants(store, sheet, [...gains, ...moved.items.map((item) => gainItem(sheet, item))]));
  store.state.set(stashKey(from), EMPTY_STASH);
}

/** The id of a campaign's only party, if everyone in play is in it. */
export function partyOfEveryone({ state }: Store): string | undefined {
  const [party, another] = state.parties();
  return another || state.cards({ party: null, active: 1 }, 1).length > 0 ? undefined : party?.id;
}

/** Once everyone in play has joined a campaign's only party, this moves the campaign's stash into that party's. */
export function takeStashAlong(store: Store): void {
  const party = partyOfEveryone(store);
  if (party && store.state.get(stashKey(undefined))) mergeStash(store, undefined, party);
}

/** Stages gains and losses for a character or a stash. */
export function grantTo(store: Store, holder: Holder, goods: Goods): void {
  holder.stage(withGoods(store, holder.sheet, goods));
}

/** A stash is wherever its party is. Returns a claim if the party has other members, and none is with this character. */
export function claimsOfDistance(reader: Reader, character: CharacterState, party: string | undefined): string[] {
  const others = reader.store.state.cards({ party: party ?? null, active: 1 }).filter(({ id }) => id !== character.id);
  const isAtHand =
    others.length === 0 || others.some((card) => inOnePlace(reader.store, character, characterOn(reader, card)));
  return isAtHand ? [] : ["using a stash that is somewhere else"];
}
