import type { CharacterView, Entry, Overview } from "../../campaign/contract.ts";
import { listed, namesOf } from "../../engine/words.ts";
import { inUnits } from "../words.tsx";

export function placeInWords({ place: { town, townLevel, hex }, travelling }: CharacterView): string {
  if (travelling) return "On a journey";
  if (town !== undefined) return `In ${town}${townLevel === undefined ? "" : ` (level ${townLevel})`}`;
  return hex === undefined ? "On the road" : `At hex ${hex}`;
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
