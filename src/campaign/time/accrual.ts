import { withCounters } from "../../engine/sheet/counters.ts";
import type { Reader } from "../operation.ts";
import { type Accrual, type CharacterState, isActive, type Policy, WEEKDAYS } from "../state.ts";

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
    let before = Math.floor(time / QUARTER_HOUR);
    let after = before + (8 * DAY) / QUARTER_HOUR;
    const latest = this.latestBy(time);
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (this.latestBy(middle * QUARTER_HOUR) === latest) before = middle;
      else after = middle;
    }
    return after * QUARTER_HOUR;
  }

  /** A character with whatever has accrued since they were last written. A refill also begins a new day for them. */
  applyTo(character: CharacterState, time: number): CharacterState {
    const { schedule } = character;
    const refills = this.latestBy(time) - this.latestBy(schedule.accruedAt);
    if (refills <= 0 || !isActive(character)) return character;
    const { cap, amount } = this.accrual;
    const banked = Math.max(schedule.banked, Math.min(cap, schedule.banked + refills * amount));
    return { ...character, schedule: { ...schedule, banked, accruedAt: time, today: undefined } };
  }

  private latestBy(time: number): number {
    const { every, weekday } = this.accrual;
    const day = Date.parse(`${this.format.format(time)} UTC`) / DAY;
    return every === "day" ? day : Math.floor((day + FIRST_WEEKDAY - WEEKDAYS.indexOf(weekday)) / 7);
  }
}

/** These are kept because making a date format takes about as long as all the rest of reading a character. */
const refillsByPolicy = new WeakMap<Policy, Refills>();

/**
 * The character with their banked allowance up to date, and with any counter that the GM has added since they were
 * last written. A staged change of the accrual or of the counters applies only from now on.
 */
export function upToDate({ store, now }: Reader, written: CharacterState): CharacterState {
  const sheet = withCounters(written.sheet, store.state.written("houseRules"));
  const character = sheet === written.sheet ? written : { ...written, sheet };
  const policy = store.state.written("policy");
  if (!policy.accrual) return character;
  const refills = refillsByPolicy.get(policy) ?? new Refills(policy.accrual, policy.timeZone);
  refillsByPolicy.set(policy, refills);
  return refills.applyTo(character, now);
}
