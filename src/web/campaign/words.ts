import type { CharacterView, Entry, Stash } from "../../campaign/contract.ts";
import { type Amount, amountHeld, describeAmount, type Holder, maxHeld } from "../../engine/sheet/amounts.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { listed, namesOf } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import { describeFields } from "../form/describe.ts";
import { fieldsOf } from "../form/schema.ts";
import { inUnits } from "../words.tsx";
import { withoutAmended } from "./connection/snapshot.ts";
import type { Board } from "./context.ts";

/** "in Fallow" or, if they are apart, "in Fallow and at Black Keep". */
export function whereaboutsInWords(views: readonly CharacterView[]): string {
  const places = [...new Set(views.map(({ whereabouts }) => whereabouts).filter(Boolean))];
  return places.length > 2 ? `in ${places.length} places` : listed(places);
}

function heldInWords(holder: Holder, amount: Amount): string {
  const held = amountHeld(holder, amount);
  return amount.form === "pool" ? `${held}/${maxHeld(holder, amount)} ${amount.many}` : describeAmount(amount, held);
}

/** The purse, and each other amount of which a sheet or a stash has any. */
export function amountsInWords(holder: Holder, { amounts }: Board): string[] {
  return amounts
    .filter(
      (amount) => amount.form === "purse" || (amount.form === "pool" ? maxHeld : amountHeld)(holder, amount) !== 0,
    )
    .toSorted((a, b) => Number(b.form === "purse") - Number(a.form === "purse"))
    .map((amount) => heldInWords(holder, amount));
}

export function stashInWords(stash: Stash, board: Board): string {
  return listed([...amountsInWords(stash, board), ...stash.items.map(describeItem)]);
}

/** A character's conditions and counters, and what they have left: time in downtime, or supplies on a journey. */
export function statusInWords(view: CharacterView, { campaign, ruleset, amounts }: Board): string {
  const { character, allowance, life, day } = view;
  if (life !== "active") return life;
  const ailments = fieldsOf(ruleset.character).filter(([, { ailment }]) => ailment);
  const supplies = view.travelling ? amounts.filter(({ givable, form }) => givable && form === "number") : [];
  const parts = [
    ...character.conditions,
    ...describeFields({ properties: Object.fromEntries(ailments) }, { ...character }),
    view.owes && `owes ${formatMoney(view.owes)}`,
    ...amounts.flatMap((amount) =>
      amount.form === "counter" && amountHeld(character, amount) ? heldInWords(character, amount) : [],
    ),
    ...supplies.map((amount) => heldInWords(character, amount)),
    allowance.left > 0 && `${inUnits(allowance.left, ruleset.unit)} left`,
    day > campaign.day && !view.travelling && `busy until ${dateOf(day, campaign.calendar)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function waitInWords({ waiting, by }: Entry): string {
  if (!waiting) return "";
  const { gm, consent, open, blocked } = waiting;
  const said = [
    blocked && `Not possible now: ${blocked}`,
    open && `Others may join until ${by.name} starts it.`,
    consent.length > 0 && `Waits for the consent of ${namesOf(consent)}.`,
    gm.length > 0 && `Waits for the GM: ${listed(gm)}.`,
  ];
  return said.filter(Boolean).join(" ");
}

/** For a screen reader, as entries come in. */
export function newsInWords(entries: readonly Entry[]): string {
  const told = withoutAmended(entries).slice(-3);
  const lines = told.map((entry) =>
    entry.status === "declined"
      ? `${entry.lapsed ? "Lapsed" : "Declined"}: ${entry.summary}`
      : `${entry.summary} ${waitInWords(entry)}`.trim(),
  );
  return lines.join(" ");
}
