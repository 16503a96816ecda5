// Rent, wages and income that fall due as the campaign's days pass.
import { formatMoney } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import type { Payment } from "../log/difference.ts";
import type { Reader } from "../operation.ts";
import { characterKey, isActive, partyKey, type Upkeep } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { characterPayer, charge, MAX_NAMED, type Payer, partyPayer, sayShortfalls } from "./debts.ts";

/** How often it has fallen due by the end of a day. */
function timesDueBy({ since, every }: Upkeep, day: number): number {
  return Math.max(0, Math.floor((day - since) / every));
}

export function nextDayOf(upkeep: Upkeep, today: number): number {
  return upkeep.since + (timesDueBy(upkeep, today) + 1) * upkeep.every;
}

export interface UpkeepView extends Upkeep {
  /** The day on which it next falls due. */
  nextDay: number;
}

/** The upkeep of the characters and parties that are still there. */
export function upkeepIn({ state }: Store): UpkeepView[] {
  const { day } = state.get("clock");
  return state
    .all("upkeep")
    .filter(({ payer }) => state.get(characterKey(payer)) ?? state.get(partyKey(payer)))
    .map((upkeep) => ({ ...upkeep, nextDay: nextDayOf(upkeep, day) }));
}

function describePayments(payments: readonly Payment[]): string {
  return listed(payments.map(({ text, cp }) => `${text} (${cp > 0 ? "+" : "−"}${formatMoney(Math.abs(cp))})`));
}

/** `id` is a character's or a party's. */
function activePayer(reader: Reader, id: string): Payer | undefined {
  const { store } = reader;
  const [character, party] = [store.state.get(characterKey(id)), store.state.get(partyKey(id))];
  if (party) return partyPayer(store, party);
  return character && isActive(character) ? characterPayer(reader, character) : undefined;
}

/** Stages all that falls due after one day and up to another. Nothing is due for the dead and the retired. */
export function chargeUpkeep(reader: Reader, from: number, to: number): string[] {
  const dueFrom = new Map<string, Payment[]>();
  for (const upkeep of reader.store.state.all("upkeep")) {
    const { payer, name, cp, isIncome } = upkeep;
    const times = timesDueBy(upkeep, to) - timesDueBy(upkeep, from);
    const day = upkeep.since + timesDueBy(upkeep, to) * upkeep.every;
    const payment = { day, text: times > 1 ? `${times} × ${name}` : name, cp: times * (isIncome ? cp : -cp) };
    if (times > 0) dueFrom.set(payer, [...(dueFrom.get(payer) ?? []), payment]);
  }
  const charged = [...dueFrom].flatMap(([id, due]) => {
    const payer = activePayer(reader, id);
    return payer ? { payer, due, short: charge(payer, due) } : [];
  });
  const sentences =
    charged.length > MAX_NAMED
      ? [`Upkeep falls due for ${charged.length} characters or parties.`]
      : charged.map(({ payer, due }) => `Due for ${payer.name}: ${describePayments(due)}.`);
  return [...sentences, ...sayShortfalls(charged)];
}
