// A purse never goes below zero. What a character or a party can't pay, they owe.

import { gainCoins, payCoins } from "../../engine/sheet/effects.ts";
import { type Copper, formatMoney, worth } from "../../engine/sheet/money.ts";
import { counted } from "../../engine/words.ts";
import { withEffects } from "../characters/effects.ts";
import { describeGroup } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Payment } from "../log/difference.ts";
import type { Reader } from "../operation.ts";
import { characterHolder, type Holder, stashHolder } from "../parties/stash.ts";
import { type CharacterState, characterKey, isActive, isKeyOf, partyKey, stashKey } from "../state.ts";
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
  settle(payments: readonly Payment[], owes: Copper): void;
}

/** `id` is a character's or a party's. */
export function payerWith(reader: Reader, id: string): Payer | undefined {
  const { store } = reader;
  const { state } = store;
  const [held, party] = [state.get(characterKey(id)), state.get(partyKey(id))];
  if (!held && !party) return undefined;
  const character = held ? upToDate(reader, held) : undefined;
  const { sheet, stage: stageStash }: Holder = character ? characterHolder(reader, character) : stashHolder(store, id);
  return {
    id,
    name: party?.name ?? sheet.name,
    coins: worth(sheet.coins),
    owes: (character ?? party)?.owes ?? 0,
    character,
    settle(payments, owed) {
      const net = payments.reduce((sum, { cp }) => sum + cp, 0);
      const paid = withEffects(store.ruleset, sheet, [net < 0 ? payCoins(sheet, -net) : gainCoins(sheet, net)]);
      const owes = owed > 0 ? owed : undefined;
      if (character) stageCharacter(reader, { ...character, sheet: paid, owes });
      else if (party) {
        stageStash(paid);
        state.set(partyKey(id), { ...party, owes });
      }
      state.itemise(character ? characterKey(id) : stashKey(id), payments);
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
  payer.settle(payments, payer.owes + short);
  return short;
}

/** More payers than this are counted in a summary, and not named. The entry's changes have a line for each. */
export const MAX_NAMED = 3;

export function sayShortfalls(charged: readonly { payer: Payer; short: Copper }[]): string[] {
  const owing = charged.filter(({ short }) => short > 0);
  if (owing.length > MAX_NAMED) return [`${owing.length} of them can't pay it all, and owe the rest.`];
  return owing.map(({ payer, short }) => `${payer.name} is ${formatMoney(short)} short, and owes that.`);
}

/** Charges the cost of living, if the rule set has one, for the unused days of each downtime that this entry ends. */
export function chargeIdleDays(reader: Reader): string[] {
  const { state, ruleset } = reader.store;
  if (!ruleset.expense) return [];
  const charged = state.stagedKeys().flatMap((key) => {
    const [before, after] = isKeyOf("character", key) ? [state.written(key), state.get(key)] : [];
    const [was, now] = [before?.schedule.downtime, after?.schedule.downtime];
    if (!before || !after || !was?.open || !isActive(after) || (now?.open && now.firstDay === was.firstDay)) return [];
    const days = Math.min(idleDaysOf(before), was.open.left);
    const expense = days > 0 ? ruleset.expense?.(after.sheet, days, {}) : undefined;
    if (!expense) return [];
    const payer = payerWith(reader, after.id) as Payer;
    const short = charge(payer, [{ text: `Living for ${counted(days, "idle day")}`, cp: -expense.cost }]);
    return { payer, short, cost: `${counted(days, "idle day")} cost ${formatMoney(expense.cost)}` };
  });
  const [first] = charged;
  if (!first) return [];
  const who = describeGroup(charged.flatMap(({ payer }) => payer.character ?? []));
  const isSame = charged.every(({ cost }) => cost === first.cost);
  const costs = isSame ? `${first.cost}${charged.length > 1 ? " each" : ""}` : "idle days cost their lifestyles";
  return [`For ${who}, the last downtime's ${costs}.`, ...sayShortfalls(charged)];
}
