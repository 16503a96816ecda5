import { name } from "../../engine/input/fields.ts";
import { didYouMean, fold } from "../../engine/names.ts";
import { malformed, refuse } from "../../engine/refusal.ts";
import { listed, quoted } from "../../engine/words.ts";
import { allPending } from "../approvals/pending.ts";
import type { Member, Ref } from "../contract.ts";
import type { Call } from "../operation.ts";
import { conflict, forbidden, stop, unknown } from "../refusals.ts";
import { type CharacterState, characterKey, ID, refOf } from "../state.ts";
import type { Card } from "../storage/roster.ts";
import { accrued } from "../time/accrual.ts";
import { beginningWith } from "./prefixes.ts";

export const characterField = name.meta({
  title: "Character",
  description: "A character's id, name, or the start of one name.",
  control: "member",
});
export const ownCharacterField = characterField
  .optional()
  .meta({ description: "A character's id or name. Default: your only character." });

/** An exact name beats a prefix. Among namesakes, those in play come first, and then the caller's own. */
function matching({ store: { roster }, member }: Call, typed: string): readonly Card[] {
  const key = fold(typed);
  const exact = roster.all().filter((card) => card.id === typed || fold(card.name) === key);
  if (exact.length === 0) return beginningWith(typed, roster.inPlay());
  const active = exact.filter(({ retired }) => !retired);
  const own = active.filter(({ owner }) => owner === member.id);
  return [own, active, exact].find((some) => some.length > 0) as Card[];
}

function stopIfWaiting({ store, member }: Call, isIt: (id: string, name: string) => boolean, field: string): void {
  for (const { entry } of allPending(store)) {
    const [made] = entry.request?.proposal === "new-character" ? entry.characters : [];
    if (made && (member.role === "gm" || entry.by.id === member.id) && isIt(made.id, made.name)) {
      stop(conflict("awaiting-approval", `${made.name} waits for the GM's approval (entry ${entry.id}).`, field));
    }
  }
}

export function findCard(call: Call, typed: string, field: string): Card {
  const found = matching(call, typed);
  if (found.length === 1) return found[0] as Card;
  if (found.length > 1) {
    const choices = found.slice(0, 10).map((card) => `${card.name} (${card.id})`);
    stop(malformed("ambiguous-character", `${quoted(typed)} could be ${listed(choices, "or")}. Which one?`, field));
  }
  stopIfWaiting(call, (id, made) => id === typed || fold(made) === fold(typed), field);
  const advice = didYouMean(typed, call.store.roster.all());
  stop(unknown("character", `This campaign has no character ${quoted(typed)}.${advice}`, field));
}

/** With their allowance brought up to date. */
export function current({ store, now }: Call, character: CharacterState): CharacterState {
  return accrued(character, store.state.get("policy"), now);
}

export function findCharacter(call: Call, typed: string, field: string): CharacterState {
  const { state } = call.store;
  const held = ID.test(typed) && state.get(characterKey(typed));
  return current(call, held || (state.get(characterKey(findCard(call, typed, field).id)) as CharacterState));
}

export function stopIfRetired(retired: boolean, who: string): void {
  if (retired) stop(refuse("retired", `${who} has retired.`));
}

/** One who is still in play. */
export function findActive(call: Call, typed: string, field: string): CharacterState {
  const character = findCharacter(call, typed, field);
  stopIfRetired(character.retired, character.sheet.name);
  return character;
}

export function stopIfTwice(listing: readonly Ref[]): void {
  const seen = new Set<string>();
  const twice = listing.find(({ id }) => seen.size === seen.add(id).size);
  if (twice) stop(malformed("invalid-value", `${twice.name} is listed twice.`, "characters"));
}

export function findParty(call: Call, typed: readonly string[]): CharacterState[] {
  const party = typed.map((one) => findActive(call, one, "characters"));
  stopIfTwice(party.map(refOf));
  return party;
}

/** For a request that names nobody. */
export function onlyCharacter(call: Call, field: string): CharacterState {
  const own = call.store.roster.all().filter(({ owner, retired }) => owner === call.member.id && !retired);
  if (own.length === 1) return findCharacter(call, (own[0] as Card).id, field);
  if (own.length === 0 && call.member.role === "player") stopIfWaiting(call, () => true, field);
  const names = listed(
    own.slice(0, 10).map((card) => card.name),
    "or",
  );
  stop(
    malformed(
      "missing-field",
      names ? `Say which character: ${names}.` : "Name a character: you have none of your own.",
      field,
    ),
  );
}

export function controls(member: Member, character: Pick<Card, "owner">): boolean {
  return member.role === "gm" || character.owner === member.id;
}

export function checkControl(member: Member, character: CharacterState, field: string): void {
  if (!controls(member, character))
    stop(forbidden("not-your-character", `${character.sheet.name} is not your character.`, field));
}

export function save({ store }: Call, character: CharacterState): void {
  store.state.set(characterKey(character.id), character);
}
