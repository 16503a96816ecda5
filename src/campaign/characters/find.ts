import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { allNamed, beginningWith, didYouMean, fold } from "../../engine/names.ts";
import { malformed, refuse } from "../../engine/refusal.ts";
import { listed, quoted } from "../../engine/words.ts";
import type { Ref } from "../contract/entries.ts";
import type { Member } from "../contract/views.ts";
import type { Call, Reader } from "../operation.ts";
import { conflict, forbidden, notFound } from "../refusals.ts";
import { type CharacterState, characterKey, foldedName, ID, lifeOf } from "../state.ts";
import { type Card, cardOf } from "../storage/cards.ts";
import { upToDate } from "../time/accrual.ts";

export const characterField = name.meta({
  title: "Character",
  description: "A character's id, name, or the start of one name.",
  control: "member",
});

export const ownCharacterField = characterField
  .optional()
  .meta({ description: "A character's id or name. Default: your only character." });

export const ofCharacter = z.strictObject({ characterId: characterField });

/** Those who have exactly this id or name. Of namesakes, it prefers the active, and of those the caller's own. */
export function charactersNamed({ store, member }: Call, typed: string): Card[] {
  const byId = ID.test(typed) && store.state.get(characterKey(typed));
  if (byId) return [cardOf(byId)];
  const named = allNamed(store.state.cards({ folded: foldedName(typed) }), typed);
  const active = named.filter((card) => card.active);
  return [active.filter(({ owner }) => owner === member.id), active, named].find((some) => some.length > 0) ?? [];
}

/** Those whom a name could mean. An exact name is preferred to the start of one, and active characters to the others. */
export function charactersMatching(call: Call, typed: string): Card[] {
  const exact = charactersNamed(call, typed);
  if (exact.length > 0) return exact;
  const starting = call.store.state.cards({ start: foldedName(typed) });
  // The index finds only the start of a name, so a later word, such as a surname, is looked for in every card.
  const all = starting.some((card) => card.active) ? starting : call.store.state.cards();
  const active = beginningWith(
    typed,
    all.filter((card) => card.active),
  );
  return active.length > 0 ? active : beginningWith(typed, all);
}

/** The character behind a card, with their allowance brought up to date. */
export function characterOn(reader: Reader, { id }: Card): CharacterState {
  return upToDate(reader, reader.store.state.get(characterKey(id)) as CharacterState);
}

/** Explains that a character is missing only because the GM has not approved them yet. */
function checkNotWaiting({ store, member }: Call, isIt: (made: Ref) => boolean, field: string): void {
  for (const entry of store.entries.pending()) {
    const [made] = entry.request?.proposal === "new-character" ? entry.characters : [];
    if (made && (member.role === "gm" || entry.by.id === member.id) && isIt(made)) {
      throw conflict("awaiting-approval", `${made.name} waits for the GM's approval (entry ${entry.id}).`, field);
    }
  }
}

/** The character comes with their allowance brought up to date. */
export function findCharacter(call: Call, typed: string, field: string): CharacterState {
  const found = charactersMatching(call, typed);
  const [first, another] = found;
  if (first && !another) return characterOn(call, first);
  if (another) {
    const choices = found.slice(0, 10).map((card) => `${card.name} (${card.id})`);
    throw malformed("ambiguous-character", `${quoted(typed)} could be ${listed(choices, "or")}. Which one?`, field);
  }
  checkNotWaiting(call, (made) => made.id === typed || fold(made.name) === fold(typed), field);
  const advice = didYouMean(typed, call.store.state.cards());
  throw notFound("character", `This campaign has no character ${quoted(typed)}.${advice}`, field);
}

export function checkActive(character: CharacterState): void {
  const life = lifeOf(character);
  if (life !== "active") throw refuse(life, `${character.sheet.name} ${life === "dead" ? "is dead" : "has retired"}.`);
}

export function findActive(call: Call, typed: string, field: string): CharacterState {
  const character = findCharacter(call, typed, field);
  checkActive(character);
  return character;
}

/** The caller's active characters, or only the first few of them. */
export function ownCharacters(call: Call, limit?: number): CharacterState[] {
  return call.store.state.cards({ owner: call.member.id, active: 1 }, limit).map((card) => characterOn(call, card));
}

/** The caller's only active character, for a request that names nobody. */
export function onlyCharacter(call: Call, field: string): CharacterState {
  const own = ownCharacters(call, 10);
  const [first, another] = own;
  if (first && !another) return first;
  if (!first && call.member.role === "player") checkNotWaiting(call, () => true, field);
  const names = listed(
    own.map(({ sheet }) => sheet.name),
    "or",
  );
  throw malformed(
    "missing-field",
    names ? `Say which character: ${names}.` : "Name a character: you have none of your own in play.",
    field,
  );
}

export function controls(member: Member, character: CharacterState): boolean {
  return member.role === "gm" || character.owner === member.id;
}

export function checkControl(member: Member, character: CharacterState, field: string): void {
  if (!controls(member, character))
    throw forbidden("not-your-character", `${character.sheet.name} is not your character.`, field);
}
