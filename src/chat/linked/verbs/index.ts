import { takeNamed } from "../../command/subject.ts";
import type { Term } from "../../command/terms.ts";
import type { Chosen, Verb } from "../verb.ts";
import { gain, hp, lose, sell, use } from "./adjustments.ts";
import { approve, decline, start, waiting } from "./approvals.ts";
import { contact, contacts } from "./contacts.ts";
import { create } from "./create.ts";
import { edit } from "./edit.ts";
import { give, spend, stash, take } from "./gifts.ts";
import { findings, log, recap, show, undo } from "./log.ts";
import { claim, dead, join, retire, revive, unlink } from "./members.ts";
import { pack } from "./packs.ts";
import { disband, leave, party } from "./parties.ts";
import { goOn, map, move, reveal, where } from "./places.ts";
import { price, prices } from "./prices.ts";
import { roll } from "./roll.ts";
import { inventory, sheet } from "./sheets.ts";
import { advance, close, date, endSession, open } from "./time.ts";

/** A campaign can't be run without these, so no activity of a GM's own takes their place. */
export const CORE_VERBS: readonly Verb[] = [
  ...[roll, join, create, claim, edit, sheet, party, log, show, give, start, approve, decline],
  ...[open, close, waiting, undo, unlink],
];

export const VERBS: readonly Verb[] = [
  ...CORE_VERBS,
  ...[spend, use, sell, inventory, prices, stash, take, hp, gain, lose, contacts, contact, leave],
  ...[goOn, where, map, date, recap],
  ...[endSession, move, advance, price, findings, reveal, dead, retire, revive, disband, pack],
];

/** The verbs that the opening words can stand for. One that has those words as its id comes before a synonym. */
export function verbsNamed(terms: readonly Term[], among: readonly Verb[] = VERBS): Chosen[] {
  const ids = among.map((verb) => ({ id: verb.id, verb }));
  const synonyms = among.flatMap((verb) => (verb.synonyms ?? []).map((id) => ({ id, verb })));
  const [found, rest] = takeNamed(terms, [...ids, ...synonyms], (word) => word);
  return found.map(({ id, verb }) => ({ verb, word: id, terms: rest }));
}
