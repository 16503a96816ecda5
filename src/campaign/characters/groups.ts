import { listOf, name } from "../../engine/input/fields.ts";
import { beginningWith, didYouMean, findNamed, hasNamed } from "../../engine/names.ts";
import { malformed, refuse } from "../../engine/refusal.ts";
import { namesOf, quoted, withoutArticle } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call, Reader } from "../operation.ts";
import { notFound } from "../refusals.ts";
import { type CharacterState, type PartyState, type Ref, refOf } from "../state.ts";
import type { CardFilter } from "../storage/cards.ts";
import type { Store } from "../storage/store.ts";
import { characterField, characterOn, charactersMatching, charactersNamed, findActive } from "./find.ts";

/** In a list of characters, this word stands for all who are active. */
export const EVERYONE = "everyone";
const MAX_NAMES = 6;

export const groupFields = {
  characters: listOf(characterField, CAMPAIGN_LIMITS.characters).min(1).optional().meta({
    title: "Who",
    description: 'Characters, parties or "everyone". Default: everyone, if that is one small group.',
  }),
  party: name.optional().meta({ title: "Party", description: "It stands for its active members." }),
};

export interface GroupRequest {
  readonly characters?: readonly string[];
  readonly party?: string;
}

function partyNamed({ state }: Store, typed: string): PartyState | undefined {
  const parties = state.parties();
  return (
    parties.find(({ id }) => id === typed) ?? findNamed(parties, typed) ?? findNamed(parties, withoutArticle(typed))
  );
}

function partiesMatching(store: Store, typed: string): PartyState[] {
  const exact = partyNamed(store, typed);
  return exact ? [exact] : beginningWith(withoutArticle(typed), store.state.parties());
}

export function findParty(store: Store, typed: string, field: string): PartyState {
  const [found, another] = partiesMatching(store, typed);
  if (found && another)
    throw malformed("ambiguous-party", `${quoted(typed)} could be ${found.name} or ${another.name}.`, field);
  if (!found)
    throw notFound(
      "party",
      `This campaign has no party ${quoted(typed)}.${didYouMean(typed, store.state.parties())}`,
      field,
    );
  return found;
}

/** The party that a name stands for, unless a character fits the name at least as well. */
export function partyMeantBy(call: Call, typed: string): Ref | undefined {
  if (charactersNamed(call, typed).length > 0) return undefined;
  const exact = partyNamed(call.store, typed);
  if (exact || charactersMatching(call, typed).length > 0) return exact;
  const [only, another] = partiesMatching(call.store, typed);
  return another ? undefined : only;
}

/** It reads only the sheets of those whose cards fit the filter. */
export function activeCharacters(reader: Reader, filter: CardFilter = {}): CharacterState[] {
  return reader.store.state.cards({ ...filter, active: 1 }).map((card) => characterOn(reader, card));
}

function membersOf(call: Call, party: Ref): CharacterState[] {
  const members = activeCharacters(call, { party: party.id });
  if (members.length === 0) throw refuse("nobody", `${party.name} has no member in play.`);
  return members;
}

/** Those whom a list of names stands for, in its order. `find` looks up a name that is one character's. */
export function findNamedCharacters(call: Call, typed: readonly string[], find = findActive): CharacterState[] {
  const singled = new Set<string>();
  const found = typed.flatMap((one) => {
    const party = partyMeantBy(call, one);
    if (party) return membersOf(call, party);
    if (hasNamed([EVERYONE, "everybody", "all"], one) && charactersNamed(call, one).length === 0)
      return activeCharacters(call);
    const character = find(call, one, "characters");
    if (singled.has(character.id))
      throw malformed("invalid-value", `${character.sheet.name} is listed twice.`, "characters");
    singled.add(character.id);
    return character;
  });
  return [...new Map(found.map((character) => [character.id, character])).values()];
}

/** Those whom a request names. If it names nobody it is for everyone, unless that might be more than was meant. */
export function findGroup(call: Call, { characters = [], party }: GroupRequest, find = findActive): CharacterState[] {
  const named = party === undefined ? characters : [...characters, findParty(call.store, party, "party").id];
  if (named.length > 0) return findNamedCharacters(call, named, find);

  const everyone = call.store.state.cards({ active: 1 });
  const groups = new Set(everyone.map((character) => character.party)).size;
  if (groups <= 1 && everyone.length <= CAMPAIGN_LIMITS.unnamed) return activeCharacters(call);
  const reach = `${everyone.length} characters${groups > 1 ? ` in ${groups} groups` : ""}`;
  throw malformed(
    "say-who",
    `That would reach ${reach}. Name the characters or a party, or say "everyone".`,
    "characters",
  );
}

/** "Ann and Brim", or "12 characters". */
export function describeGroup(characters: readonly CharacterState[]): string {
  if (characters.length > MAX_NAMES) return `${characters.length} characters`;
  return namesOf(characters.map(refOf)) || "nobody";
}

/** Whether these are exactly the characters of an entry, so that a further sentence need not name them again. */
export function areAll(characters: readonly CharacterState[], named: readonly Ref[]): boolean {
  const ids = new Set(named.map(({ id }) => id));
  return characters.length === ids.size && characters.every(({ id }) => ids.has(id));
}
