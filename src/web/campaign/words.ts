import type { Stash } from "../../campaign/contract/views.ts";
import type { CharacterView, Entry, Overview } from "../../campaign/contract.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { clipped, counted, listed, namesOf } from "../../engine/words.ts";
import { inUnits } from "../words.tsx";

export const MAX_NAMED = 8;

/** Names the first few, and counts the rest. */
export function fewNames(views: readonly CharacterView[]): string {
  const names = views.slice(0, MAX_NAMED).map(({ character }) => character.name);
  return listed(views.length > MAX_NAMED ? [...names, `${views.length - MAX_NAMED} more`] : names);
}

/** "in Fallow" or, if they are apart, "Mira in Fallow; Wren on the road". */
export function whereaboutsInWords(views: readonly CharacterView[]): string {
  const places = [...new Set(views.map(({ whereabouts }) => whereabouts))];
  if (places.length < 2) return places[0] ?? "nobody is in play";
  return places
    .slice(0, MAX_NAMED)
    .map((place) => `${fewNames(views.filter(({ whereabouts }) => whereabouts === place))} ${place}`)
    .join("; ");
}

export function belongingsInWords({ coins, items, rations }: Stash): string {
  return clipped(
    listed([
      formatMoney(worth(coins)),
      ...(rations > 0 ? [counted(rations, "ration")] : []),
      ...items.map(describeItem),
    ]),
    400,
  );
}

export function timeInWords({ allowance: { open, left } }: CharacterView, { unit }: Overview): string {
  return open ? `${inUnits(left, unit)} left` : "No downtime";
}

export function waitInWords({ waiting, by }: Entry): string {
  if (!waiting) return "";
  const { gm, consent, open } = waiting;
  const said = [
    open && `Others may join until ${by.name} starts it.`,
    consent.length > 0 && `Waits for the consent of ${namesOf(consent)}.`,
    gm.length > 0 && `Waits for the GM: ${listed(gm)}.`,
  ];
  return said.filter(Boolean).join(" ");
}

/** For a screen reader, as entries come in. */
export function newsInWords(entries: readonly Entry[]): string {
  // An entry that is undone or amended comes with another that says so.
  const told = entries.filter(({ id }) => !entries.some(({ about }) => about === id)).slice(-3);
  const lines = told.map((entry) =>
    entry.status === "declined" ? `Declined: ${entry.summary}` : `${entry.summary} ${waitInWords(entry)}`.trim(),
  );
  return lines.join(" ");
}
