import type { Accrual } from "../contract.ts";
import type { CharacterState, Policy } from "../state.ts";

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;
export const DAY = 86_400_000;
/** Every time zone's midnight falls on one of these. */
const QUARTER_HOUR = 900_000;
/** Day 0 of the clock. */
const FIRST_WEEKDAY = WEEKDAYS.indexOf("thursday");

const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(timeZone: string): Intl.DateTimeFormat {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone });
  if (formats.size < 100) formats.set(timeZone, format);
  return format;
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(formatFor(timeZone));
  } catch {
    return false;
  }
}

const numbered = new WeakMap<Accrual, Map<string, number>>();

/** The latest refill by a quarter hour. They are numbered by the local calendar, so no change of the clocks skips one. */
function refillBy(quarter: number, accrual: Accrual, timeZone: string): number {
  const known = numbered.get(accrual) ?? new Map<string, number>();
  numbered.set(accrual, known);
  let refill = known.get(quarter + timeZone);
  if (refill === undefined) {
    const day = Date.parse(`${formatFor(timeZone).format(quarter * QUARTER_HOUR)} UTC`) / DAY;
    refill = accrual.every === "day" ? day : Math.floor((day + FIRST_WEEKDAY - WEEKDAYS.indexOf(accrual.weekday)) / 7);
    known.set(quarter + timeZone, refill);
  }
  return refill;
}

function quarterOf(time: number): number {
  return Math.floor(time / QUARTER_HOUR);
}

export function nextRefill(accrual: Accrual, timeZone: string, time: number): number {
  let [before, after] = [quarterOf(time), quarterOf(time + 8 * DAY)];
  const latest = refillBy(before, accrual, timeZone);
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (refillBy(middle, accrual, timeZone) === latest) before = middle;
    else after = middle;
  }
  return after * QUARTER_HOUR;
}

/** A character with whatever has accrued since they were last stored. A refill also begins a new day for them. */
export function accrued(character: CharacterState, { accrual, timeZone }: Policy, time: number): CharacterState {
  if (!accrual || character.retired) return character;
  const refills =
    refillBy(quarterOf(time), accrual, timeZone) - refillBy(quarterOf(character.accruedAt), accrual, timeZone);
  if (refills <= 0) return character;
  const left = Math.max(character.left, Math.min(accrual.cap, character.left + refills * accrual.amount));
  return { ...character, left, granted: left, accruedAt: time, today: undefined };
}
