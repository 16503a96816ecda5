import type { Dice, RollOptions } from "../../../engine/dice/dice.ts";
import type { Danger, EncounterTable } from "../../../engine/hex/lands.ts";
import { rowFor, rowsOf } from "../../../engine/input/tables.ts";
import { sentence } from "../../../engine/words.ts";
import { diceFor } from "./encounter-tables.ts";
import type { EncounterHouse } from "./rulings.ts";

const HOURS_BETWEEN = { unsafe: 3, risky: 2, deadly: 1 };

/** What a check turned up. `rolled` is its total on the GM's table, if there is one. */
export interface Sighting {
  readonly rolled?: number;
}

/** Makes encounter checks. */
export class Watch {
  private readonly how: RollOptions;

  /** `aside` says that encounters change nothing which odds measure. */
  constructor(
    private readonly dice: Dice,
    private readonly house: EncounterHouse,
    { aside = false, on = house.encounterOn },
  ) {
    this.how = {
      secret: house.secretTravelRolls,
      aside,
      passes: (total) => total > on,
      verdicts: ["nothing", "encounter"],
    };
  }

  /** 0 where no check is made. */
  hoursBetween(danger: Danger): number {
    return danger === "safe" ? this.house.safeCheckHours : HOURS_BETWEEN[danger];
  }

  check(table: EncounterTable | undefined): Sighting | undefined {
    if (this.dice.roll("Encounter", this.house.encounterDie, this.how).success) return undefined;

    if (!table) return {};
    const [notation, modifier] = diceFor(table);
    const how = { modifier, secret: this.how.secret, aside: true };
    return { rolled: this.dice.roll("What is met", notation, how).total };
  }
}

/** The GM's words for a sighting, as a field to spread into an encounter. */
export function wordsFor(table: EncounterTable | undefined, rolled: number | undefined): { text?: string } {
  return table && rolled !== undefined ? { text: rowFor(rowsOf(table), rolled).text } : {};
}

/** Ends a sentence on an encounter with the GM's words for it, if any. */
export function ending(text: string | undefined): string {
  return text === undefined ? "." : `: ${sentence(text)}`;
}
