import { listOf, name } from "../engine/fields.ts";
import { didYouMean, fold } from "../engine/names.ts";
import { malformed, refuse } from "../engine/refusal.ts";
import { listed, quoted } from "../engine/words.ts";
import { accrued } from "./accrual.ts";
import type { Member } from "./contract.ts";
import { CAMPAIGN_LIMITS } from "./limits.ts";
import type { Call } from "./operation.ts";
import { beginningWith } from "./prefixes.ts";
import { conflict, forbidden, stop, unknown } from "./refusals.ts";
import { type CharacterState, characterKey } from "./state.ts";

export const characterField = name.meta({ description: "A character's id, name, or the start of one name." });
export const everyoneField = listOf(characterField, CAMPAIGN_LIMITS.characters)
  .min(1)
  .optional()
  .meta({ description: "Default: all who are not retired." });

/** An exact name beats a prefix. Among namesakes, those in play come first, and then the caller's own. */
function matching({ store, member }: Call, typed: string): CharacterState[] {
  const exact = store.state.charactersWith(`name:${fold(typed)}`);
  if (exact.length === 0) {
    const inPlay = store.state.all("character").filter(({ retired }) => !retired);
    return beginningWith(typed, inPlay, ({ sheet }) => sheet.name);
  }
  const active = exact.filter(({ retired }) => !retired);
  const own = active.filter(({ owner }) => owner === member.id);
  return [own, active, exact].find((some) => some.length > 0) as CharacterState[];
}

function stopIfWaiting({ store, member }: Call, isIt: (id: string, name: string) => boolean, field: string): void {
  const { filed } = store.entries.page({ status: "pending", limit: CAMPAIGN_LIMITS.logPage });
  for (const { entry } of filed) {
    const [made] = entry.request?.proposal === "new-character" ? entry.characters : [];
    if (made && (member.role === "gm" || entry.by.id === member.id) && isIt(made.id, made.name)) {
      stop(conflict("awaiting-approval", `${made.name} waits for the GM's approval (entry ${entry.id}).`, field));
    }
  }
}

function named(call: Call, typed: string, field: string): CharacterState {
  const found = matching(call, typed);
  if (found.length === 1) return found[0] as CharacterState;
  if (found.length > 1) {
    const choices = found.slice(0, 10).map(({ id, sheet }) => `${sheet.name} (${id})`);
    stop(malformed("ambiguous-character", `${quoted(typed)} could be ${listed(choices, "or")}. Which one?`, field));
  }
  stopIfWaiting(call, (id, made) => id === typed || fold(made) === fold(typed), field);
  const sheets = call.store.state.all("character").map(({ sheet }) => sheet);
  stop(unknown("character", `This campaign has no character ${quoted(typed)}.${didYouMean(typed, sheets)}`, field));
}

/** With their allowance brought up to date. */
export function current({ store, now }: Call, character: CharacterState): CharacterState {
  return accrued(character, store.state.get("policy"), now);
}

export function findCharacter(call: Call, typed: string, field: string): CharacterState {
  return current(call, call.store.state.get(characterKey(typed)) ?? named(call, typed, field));
}

/** One who is still in play. */
export function findActive(call: Call, typed: string, field: string): CharacterState {
  const character = findCharacter(call, typed, field);
  if (character.retired) stop(refuse("retired", `${character.sheet.name} has retired.`));
  return character;
}

export function findParty(call: Call, typed: readonly string[]): CharacterState[] {
  const seen = new Set<string>();
  return typed.map((one) => {
    const character = findActive(call, one, "characters");
    if (seen.has(character.id))
      stop(malformed("invalid-value", `${character.sheet.name} is listed twice.`, "characters"));
    seen.add(character.id);
    return character;
  });
}

/** Those named, or else everyone in play. */
export function findOrAll(call: Call, typed: readonly string[] | undefined): CharacterState[] {
  if (typed) return findParty(call, typed);
  return call.store.state.all("character").flatMap((character) => (character.retired ? [] : current(call, character)));
}

/** For a request that names nobody. */
export function onlyCharacter(call: Call, field: string): CharacterState {
  const own = call.store.state.charactersWith(`owner:${call.member.id}`).filter(({ retired }) => !retired);
  if (own.length === 1) return current(call, own[0] as CharacterState);
  if (own.length === 0 && call.member.role === "player") stopIfWaiting(call, () => true, field);
  const names = listed(
    own.slice(0, 10).map(({ sheet }) => sheet.name),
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

export function controls(member: Member, character: CharacterState): boolean {
  return member.role === "gm" || character.owner === member.id;
}

export function checkControl(member: Member, character: CharacterState, field: string): void {
  if (!controls(member, character))
    stop(forbidden("not-your-character", `${character.sheet.name} is not your character.`, field));
}

export function save({ store }: Call, character: CharacterState): void {
  store.state.set(characterKey(character.id), character);
}

/** "Ann and Brim", or "12 characters". */
export function namesOrCount(characters: readonly CharacterState[]): string {
  if (characters.length === 0) return "nobody";
  return characters.length > 6 ? `${characters.length} characters` : listed(characters.map(({ sheet }) => sheet.name));
}
