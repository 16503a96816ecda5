// A purse never goes below zero. What a character or a party can't pay, they owe.

import type { Character } from "../../engine/sheet/character.ts";
import { gainCoins, payCoins } from "../../engine/sheet/effects.ts";
import { type Copper, formatMoney, worth } from "../../engine/sheet/money.ts";
import { counted, listed } from "../../engine/words.ts";
import { withEffects } from "../characters/goods.ts";
import { areAll, describeGroup } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Payment } from "../log/difference.ts";
import type { Reader } from "../operation.ts";
import { stashHolder } from "../parties/stash.ts";
import {
  type CharacterState,
  characterKey,
  isActive,
  isKeyOf,
  type PartyState,
  partyKey,
  type Ref,
  stashKey,
} from "../state.ts";
import type { Store } from "../storage/store.ts";
import { upToDate } from "../time/accrual.ts";
import { idleDaysOf } from "../time/schedule.ts";

/** A character, or a party with its stash. */
export interface Payer {
  readonly id: string;
  readonly name: string;
  readonly coins: Copper;
  readonly owes: Copper;
  readonly character?: CharacterState;
  /** Stages payments, which the statement lists one by one, and what is owed after them. */
  pay(payments: readonly Payment[], owes: Copper): void;
}

function afterPayments({ ruleset }: Store, sheet: Character, payments: readonly Payment[]): Character {
  const net = payments.reduce((sum, { cp }) => sum + cp, 0);
  return withEffects(ruleset, sheet, [net < 0 ? payCoins(sheet, -net) : gainCoins(sheet, net)]);
}

export function characterPayer(reader: Reader, written: CharacterState): Payer {
  const character = upToDate(reader, written);
  const { id, sheet, owes = 0 } = character;
  return {
    id,
    name: sheet.name,
    coins: worth(sheet.coins),
    owes,
    character,
    pay(payments, owed) {
      stageCharacter(reader, {
        ...character,
        sheet: afterPayments(reader.store, sheet, payments),
        owes: owed || undefined,
      });
      reader.store.state.itemise(characterKey(id), payments);
    },
  };
}

export function partyPayer(store: Store, party: PartyState): Payer {
  const { id, name, owes = 0 } = party;
  const stash = stashHolder(store, id);
  return {
    id,
    name,
    coins: worth(stash.sheet.coins),
    owes,
    pay(payments, owed) {
      stash.stage(afterPayments(store, stash.sheet, payments));
      store.state.set(partyKey(id), { ...party, owes: owed || undefined });
      store.state.itemise(stashKey(id), payments);
    },
  };
}

/** Stages costs, which are negative, and income. Income comes first. Returns what could not be paid, and is now owed. */
export function charge(payer: Payer, due: readonly Payment[]): Copper {
  let [left, short] = [payer.coins, 0];
  const payments = due
    .toSorted((a, b) => Math.sign(b.cp) - Math.sign(a.cp))
    .map(({ text, cp, day }): Payment => {
      const paid = Math.max(cp, -left);
      left += paid;
      short += paid - cp;
      return { text: paid === cp ? text : `${text}, of which ${formatMoney(paid - cp)} is owed`, cp: paid, day };
    });
  payer.pay(payments, payer.owes + short);
  return short;
}

/** More payers than this are counted in a summary, and not named. The entry's changes have a line for each. */
export const MAX_NAMED = 3;

export function sayShortfalls(charged: readonly { payer: Payer; short: Copper }[]): string[] {
  const owing = charged.filter(({ short }) => short > 0);
  if (owing.length > MAX_NAMED) return [`${owing.length} of them can't pay it all, and owe the rest.`];
  const who = listed(owing.map(({ payer, short }) => `${payer.name} is ${formatMoney(short)} short`));
  return who ? [`${who}, and ${owing.length > 1 ? "they owe" : "owes"} that.`] : [];
}

/**
 * Charges the cost of living, if the rule set has one, for the unused days of each downtime that this entry ends.
 * `named` are the entry's characters.
 */
export function chargeIdleDays(reader: Reader, named: readonly Ref[]): string[] {
  const { state, ruleset } = reader.store;
  if (!ruleset.expense) return [];
  const charged = state.stagedKeys().flatMap((key) => {
    const [before, after] = isKeyOf("character", key) ? [state.written(key), state.get(key)] : [];
    const [was, now] = [before?.schedule.downtime, after?.schedule.downtime];
    if (!before || !after || !was?.open || !isActive(after) || (now?.open && now.firstDay === was.firstDay)) return [];
    const days = Math.min(idleDaysOf(before), was.open.left);
    const expense = days > 0 ? ruleset.expense?.(after.sheet, days, {}) : undefined;
    if (!expense) return [];
    const payer = characterPayer(reader, after);
    const short = charge(payer, [{ text: `Living for ${counted(days, "idle day")}`, cp: -expense.cost }]);
    return { payer, short, cost: `${counted(days, "idle day")} cost ${formatMoney(expense.cost)}` };
  });
  const [first] = charged;
  if (!first) return [];
  const payers = charged.flatMap(({ payer }) => payer.character ?? []);
  const start = areAll(payers, named) ? "The" : `For ${describeGroup(payers)}, the`;
  const isSame = charged.every(({ cost }) => cost === first.cost);
  const costs = isSame ? `${first.cost}${charged.length > 1 ? " each" : ""}` : "idle days cost their lifestyles";
  return [`${start} last downtime's ${costs}.`, ...sayShortfalls(charged)];
}
