// What a campaign does with the GM's counters besides handing them out.
import { findNamed } from "../../engine/names.ts";
import type { House } from "../../engine/run/ruleset.ts";
import { amountHeld, counterAmount, countersOf, partAllowed } from "../../engine/sheet/amounts.ts";
import { startOf } from "../../engine/sheet/counters.ts";
import { type Sum, signedSum } from "../../engine/sheet/goods.ts";
import { listed } from "../../engine/words.ts";
import type { Reader } from "../operation.ts";
import { characterOn } from "./find.ts";
import { withGoods } from "./goods.ts";
import { activeCharacters } from "./groups.ts";
import { stageCharacter } from "./stage.ts";

/**
 * A sheet that has not been written since a counter was added reads that counter's starting value. So every sheet is
 * written before a starting value changes, or its count would change too.
 */
export function keepCounterValues(reader: Reader, next: House): void {
  const { state, house } = reader.store;
  const isRestarted = countersOf(house).some(
    (counter) => startOf(counter) !== startOf(findNamed(countersOf(next), counter) ?? counter),
  );
  if (isRestarted) for (const card of state.cards()) stageCharacter(reader, characterOn(reader, card));
}

/** Stages what the counters gain as the campaign's day moves on. An accrual of 7 days is due on days 8, 15 and so on. */
export function accrueCounters(reader: Reader, from: number, to: number): string[] {
  const { store } = reader;
  const due = countersOf(store.house).flatMap((counter) => {
    const { amount = 0, days = 1 } = counter.accrual ?? {};
    const by = amount * (Math.floor((to - 1) / days) - Math.floor((from - 1) / days));
    return by === 0 ? [] : { amount: counterAmount(counter), by };
  });
  if (due.length === 0) return [];
  for (const character of activeCharacters(reader)) {
    const { sheet } = character;
    const room = ({ amount, by }: Sum): number =>
      Math.min(partAllowed(sheet, amount, by), Math.max(amount.max - amountHeld(sheet, amount), 0));
    const sums = due.map((sum) => ({ ...sum, by: room(sum) })).filter(({ by }) => by !== 0);
    if (sums.length > 0) stageCharacter(reader, { ...character, sheet: withGoods(store, sheet, { sums, items: [] }) });
  }
  return [`As the days pass, everyone gets ${listed(due.map(signedSum))}, as far as the limits allow.`];
}
