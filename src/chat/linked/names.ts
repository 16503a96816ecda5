// The blanks that stand for a campaign's own names. Only the words of the line are looked up, so that a large
// campaign is no slower.

import { charactersNamed, findCharacter, onlyCharacter, ownCharacters } from "../../campaign/characters/find.ts";
import { EVERYONE } from "../../campaign/characters/groups.ts";
import type { CharacterView } from "../../campaign/contract/views.ts";
import type { Call } from "../../campaign/operation.ts";
import { characterFor } from "../../campaign/overview/view.ts";
import { STASH } from "../../campaign/parties/stash.ts";
import { foldedName, PURSE } from "../../campaign/state.ts";
import type { Card } from "../../campaign/storage/cards.ts";
import { beginningWith, hasNamed } from "../../engine/names.ts";
import { amountsOf, amountWith } from "../../engine/sheet/amounts.ts";
import { blank, name } from "../command/blanks.ts";
import type { Blank, Vocabulary } from "../command/patterns.ts";
import { isSmallWord, spelt, type Token } from "../command/tokens.ts";

export const CAMPAIGN_BLANKS = ["character", "party", "who", "stash", "holder", "place"] as const;

const NAME_TOKENS = 8;
const LIST_TOKENS = 100;

/** The character who is named, or else the caller's only one. Throws a `Refusal`. */
export function characterOf(call: Call, typed: string | undefined): CharacterView {
  return characterFor(
    call,
    typed === undefined ? onlyCharacter(call, "character") : findCharacter(call, typed, "character"),
  );
}

/** The id of the group that "the party" stands for, if that is clear. */
function ownGroup(call: Call): string | undefined {
  const [own, another] = ownCharacters(call, 2);
  if (own?.party && !another) return own.party;
  const [party, other] = call.store.state.parties();
  return other ? undefined : (party?.id ?? EVERYONE);
}

type Lookup = (tokens: readonly Token[]) => string | undefined;

/** The same words are tried by many patterns, and are looked up once. */
function lookup(find: (text: string, mayBeStart: boolean) => string | undefined): Lookup {
  const found = new Map<string, string | undefined>();
  return (tokens) => {
    const text = spelt(tokens).replace(/^@/, "");
    // "me" and "to" begin many names, and are never meant as one.
    const mayBeStart =
      text.length > 1 &&
      tokens.every((token) => token.kind !== "mark" && token.kind !== "number" && !isSmallWord(token));
    if (!found.has(text)) found.set(text, find(text, mayBeStart));
    return found.get(text);
  };
}

/** Reads "Ann, Brim and Mira" or "Ann Brim Mira". */
function namesIn(tokens: readonly Token[], one: Lookup): string[] | undefined {
  const names: string[] = [];
  for (let at = 0; at < tokens.length; ) {
    let end = Math.min(tokens.length, at + NAME_TOKENS);
    while (end > at + 1 && one(tokens.slice(at, end)) === undefined) end--;
    const found = one(tokens.slice(at, end));
    if (found === undefined) return undefined;
    names.push(found);
    at = end;
    while (at < tokens.length - 1 && [",", "and", "&"].includes(tokens[at]?.word ?? "")) at++;
  }
  return names;
}

export function vocabularyOf(call: Call): Vocabulary {
  const { state } = call.store;
  const parties = state.parties();
  // A whole name beats the start of one, and a character's name beats a party's.
  const character = lookup((text, mayBeStart) => {
    if (charactersNamed(call, text).length > 0) return text;
    const [only, another] = mayBeStart ? state.cards({ start: foldedName(text) }, 2) : [];
    return only && (another ? text : only.name);
  });
  const party = lookup((text, mayBeStart) => {
    if (/^(?:the|my|our) party$/i.test(text)) return ownGroup(call);
    if (charactersNamed(call, text).length > 0) return undefined;
    const whole = parties.find(({ id, name }) => id === text || hasNamed([name, `the ${name}`], text));
    if (whole || !mayBeStart || state.cards({ start: foldedName(text) }, 1).length > 0) return whole?.id;
    const [only, another] = beginningWith(text, parties);
    return another ? undefined : only?.id;
  });
  const group: Lookup = (tokens) =>
    party(tokens) ?? character(tokens) ?? (/^(?:everyone|everybody|all)$/i.test(spelt(tokens)) ? EVERYONE : undefined);
  const realParty: Lookup = (tokens) => (party(tokens) === EVERYONE ? undefined : party(tokens));
  const stash: Lookup = (tokens) => {
    if (/^(?:the )?purse$/i.test(spelt(tokens))) return PURSE;
    if (/^(?:(?:the|our|party|party's) )*stash$/i.test(spelt(tokens))) return STASH;
    return tokens.at(-1)?.word === "stash"
      ? realParty(tokens.slice(0, -1).filter(({ word }) => word !== "'"))
      : undefined;
  };
  const { unit, unitSingular } = call.store.ruleset.allowance;
  const banked = amountWith("allowance", `downtime ${unit}`, { one: `banked ${unitSingular}`, many: `banked ${unit}` });
  return {
    ruleset: call.store.ruleset,
    amounts: [...amountsOf(call.store.ruleset, call.store.house), banked],
    blanks: {
      character: blank(NAME_TOKENS, character),
      party: blank(NAME_TOKENS, realParty),
      who: blank(LIST_TOKENS, (tokens) => namesIn(tokens, group)),
      stash: blank(NAME_TOKENS, (tokens) => stash(tokens) ?? realParty(tokens)),
      holder: blank(NAME_TOKENS, (tokens) => stash(tokens) ?? realParty(tokens) ?? character(tokens)),
      place: name,
    } satisfies Record<(typeof CAMPAIGN_BLANKS)[number], Blank>,
  };
}

/** The cards of the active characters whom the caller may act for: their own, or for the GM all. */
export function playedBy({ store, member }: Call, limit?: number): Card[] {
  return store.state.cards(member.role === "gm" ? { active: 1 } : { owner: member.id, active: 1 }, limit);
}
