import { listOf } from "../../engine/input/fields.ts";
import { fold } from "../../engine/names.ts";
import { namesOf } from "../../engine/words.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { type Line, record } from "../log/ledger.ts";
import type { Call } from "../operation.ts";
import { type CharacterState, ID, refOf } from "../state.ts";
import { type Cursor, goOn, STEP, type Unfinished } from "../steps.ts";
import type { Card } from "../storage/roster.ts";
import { characterField, current, findCard, stopIfRetired, stopIfTwice } from "./find.ts";

export const everyoneField = listOf(characterField, CAMPAIGN_LIMITS.characters)
  .min(1)
  .optional()
  .meta({ description: "Default: all who are not retired." });

/** Those whom one step of a request deals with. Each step is an entry of its own, so undoing it is no more work. */
export interface Group {
  readonly characters: readonly CharacterState[];
  /** These and all who are still to come. */
  readonly waiting: readonly Card[];
  /** "Ann and Brim", or "12 characters". */
  readonly names: string;
  /** The seat that the next step starts at. */
  readonly next: number | undefined;
}

function listedCards(call: Call, typed: readonly string[]): Card[] {
  // Searching for each of 2,000 would take the square of that. Namesakes are left to the search.
  const plain = new Map<string, Card | undefined>();
  for (const card of call.store.roster.inPlay()) {
    plain.set(card.id, card).set(fold(card.name), plain.has(fold(card.name)) ? undefined : card);
  }
  const cards = typed.map((one) => plain.get(ID.test(one) ? one : fold(one)) ?? findCard(call, one, "characters"));
  for (const { retired, name } of cards) stopIfRetired(retired, name);
  stopIfTwice(cards);
  return cards.sort((a, b) => a.seat - b.seat);
}

/** Of those named, or else of everyone in play. */
export function nextGroup(call: Call, typed: readonly string[] | undefined): Group {
  const { roster, state } = call.store;
  const [first = 0] = call.cursor;
  const waiting = (typed ? listedCards(call, typed) : roster.inPlay()).filter(({ seat }) => seat >= first);
  const characters = state.leading(waiting, STEP.writing).map((character) => current(call, character));
  const { length } = characters;
  const names = length > 6 ? `${length} characters` : namesOf(characters.map(refOf)) || "nobody";
  const next = waiting[length]?.seat;
  const split = first > 0 || next !== undefined;
  return { characters, waiting, names: split ? `${names} (one of several groups)` : names, next };
}

/**
 * Records what was done to a group, and goes on to the next. The request's answer is the last one's entry.
 * `carried` follows the seat in the next step's cursor.
 */
export function recordGroup(
  call: Call,
  { characters, next }: Group,
  line: Line,
  ...carried: Cursor
): Entry | Unfinished {
  const entry = record(call, { ...line, characters: characters.map(refOf) });
  return next === undefined ? entry : goOn("", [next, ...carried]);
}
