import type { Accrual } from "../contract/views.ts";
import type { Reader } from "../operation.ts";
import type { CharacterState } from "../state.ts";
import { isActive, WEEKDAYS } from "../state.ts";

const DAY = 86_400_000;
/** Every time zone's midnight falls on a quarter hour. */
const QUARTER_HOUR = 900_000;
/** 1 January 1970 was a Thursday. */
const FIRST_WEEKDAY = WEEKDAYS.indexOf("thursday");

/** Numbers the refills of an accrual by the local calendar, so that no change of the clocks skips or repeats one. */
export class Refills {
  private readonly format: Intl.DateTimeFormat;

  constructor(
    private readonly accrual: Accrual,
    timeZone: string,
  ) {
    this.format = new Intl.DateTimeFormat("en-US", { timeZone });
  }

  /** The time of the first refill after `time`. */
  next(time: number): number {
    let [before, after] = [time, time + 8 * DAY].map((at) => Math.floor(at / QUARTER_HOUR)) as [number, number];
    const latest = this.latestBy(time);
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (this.latestBy(middle * QUARTER_HOUR) === latest) before = middle;
      else after = middle;
    }
    return after * QUARTER_HOUR;
  }

  /** A character with whatever has accrued since they were last stored. A refill also begins a new day for them. */
  applyTo(character: CharacterState, time: number): CharacterState {
    const refills = this.latestBy(time) - this.latestBy(character.accruedAt);
    if (refills <= 0 || !isActive(character)) return character;
    const { cap, amount } = this.accrual;
    const left = Math.max(character.left, Math.min(cap, character.left + refills * amount));
    return { ...character, left, granted: left, accruedAt: time, today: undefined };
  }

  private latestBy(time: number): number {
    const { every, weekday } = this.accrual;
    const day = Date.parse(`${this.format.format(time)} UTC`) / DAY;
    return every === "day" ? day : Math.floor((day + FIRST_WEEKDAY - WEEKDAYS.indexOf(weekday)) / 7);
  }
}

/** The characters with their allowance brought up to date. */
export function accrued({ store, now }: Reader, characters: readonly CharacterState[]): CharacterState[] {
  const { accrual, timeZone } = store.state.get("policy");
  const refills = accrual && new Refills(accrual, timeZone);
  return characters.map((character) => refills?.applyTo(character, now) ?? character);
}
