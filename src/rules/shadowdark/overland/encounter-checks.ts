import type { Dice } from "../../../engine/dice/dice.ts";
import type { Danger, EncounterTable } from "../../../engine/hex/lands.ts";
import { rowFor, rowsOf } from "../../../engine/input/tables.ts";
import { sentence } from "../../../engine/words.ts";
import { diceFor } from "./encounter-tables.ts";
import type { EncounterHouse } from "./rulings.ts";

const HOURS_BETWEEN = { unsafe: 3, risky: 2, deadly: 1 };

/** It is 0 where no check is made. */
export function hoursBetweenChecks(danger: Danger, house: EncounterHouse): number {
  return danger === "safe" ? house.safeCheckHours : HOURS_BETWEEN[danger];
}

interface EncounterCheck {
  /** The highest roll that is an encounter. Default: the house rule's. */
  readonly on?: number;
  /** An encounter changes nothing that odds measure. */
  readonly aside?: boolean;
}

/** Returns the encounter, if there is one. `rolled` is its total on the GM's table. */
export function checkForEncounter(
  { dice, house }: { readonly dice: Dice; readonly house: EncounterHouse },
  table: EncounterTable | undefined,
  { on = house.encounterOn, aside }: EncounterCheck = {},
): { rolled?: number } | undefined {
  const secret = house.secretTravelRolls;
  const how = { secret, aside, passes: (total: number) => total > on, verdicts: ["nothing", "encounter"] as const };
  if (dice.roll("Encounter", house.encounterDie, how).success) return undefined;
  if (!table) return {};
  const [notation, modifier] = diceFor(table);
  return { rolled: dice.roll("What is met", notation, { modifier, secret, aside: true }).total };
}

/** The text of the row that was rolled, as a field to spread into an encounter. */
export function textOfRow(table: EncounterTable | undefined, rolled: number | undefined): { text?: string } {
  return table && rolled !== undefined ? { text: rowFor(rowsOf(table), rolled).text } : {};
}

/** Ends a sentence about an encounter, with the GM's text for it if there is any. */
export function endedWith(start: string, text: string | undefined): string {
  return text === undefined ? `${start}.` : `${start}: ${sentence(text)}`;
}
