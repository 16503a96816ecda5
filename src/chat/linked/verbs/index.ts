import { takeNamed } from "../../command/subject.ts";
import type { Term } from "../../command/terms.ts";
import type { Verb } from "../verb.ts";
import { gain, hp, lose, use } from "./adjustments.ts";
import { approve, decline, overrule, start, waiting } from "./approvals.ts";
import { contact, contacts } from "./contacts.ts";
import { create } from "./create.ts";
import { edit } from "./edit.ts";
import { give, sellLoot, spend, stash, take } from "./gifts.ts";
import { counter, debt, note, notes, statement, upkeep } from "./ledger.ts";
import { findings, log, news, recap, search, show, undo } from "./log.ts";
import { board, claim, dead, join, menu, newCampaign, retire, revive, unlink } from "./members.ts";
import { disband, leave, party } from "./parties.ts";
import { goOn, map, move, place, reveal, travel, where } from "./places.ts";
import { roll } from "./roll.ts";
import { inventory, sheet } from "./sheets.ts";
import { buy, pack, price, prices, sell } from "./shop.ts";
import { advance, close, date, endSession, open } from "./time.ts";

// A line goes to the first verb that has a pattern for it. So the order matters only if two patterns fit one line, as
// those of `sellLoot` and `sell` can. Help and Discord's commands list the verbs in the same order.

/** A campaign can't be run without these, so no activity of a GM's own takes their place. */
export const CORE_VERBS: readonly Verb[] = [
  ...[menu, board, join, create, claim, edit, sheet, party, roll, log, show, give, start, approve, decline],
  ...[newCampaign, open, close, waiting, undo, unlink],
];

/** An activity of the same name is tried before these. Add a new verb here. */
export const OTHER_VERBS: readonly Verb[] = [
  ...[inventory, prices, buy, sellLoot, sell, spend, use, stash, take, hp, gain, lose],
  ...[contacts, contact, leave, travel, goOn, where, map, date, news, search, recap, statement, debt, notes],
  ...[endSession, overrule, move, advance, price, findings, reveal, place, dead, retire, revive, disband, pack],
  ...[upkeep, counter, note],
];

export const VERBS: readonly Verb[] = [...CORE_VERBS, ...OTHER_VERBS];

/** The verb whose id the opening words are, and the terms after them. */
export function verbNamed(terms: readonly Term[]): [Verb | undefined, readonly Term[]] {
  const [[found], rest] = takeNamed(terms, VERBS, (verb) => verb);
  return [found, rest];
}
