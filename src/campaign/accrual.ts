import type { CharacterState, Policy } from "./state.ts";

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;
export const DAY = 86_400_000;
/** Every time zone's midnight falls on one of these. */
const QUARTER_HOUR = 900_000;
/** Day 0 of the clock. */
const FIRST_WEEKDAY = WEEKDAYS.indexOf("thursday");

type Clock = Pick<Policy, "accrual" | "timeZone">;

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

/** Refills are numbered by the local calendar, so a change of the clocks neither adds nor skips one. */
function countRefills({ accrual, timeZone }: Clock, time: number): number | undefined {
  if (!accrual) return undefined;
  const day = Date.parse(`${formatFor(timeZone).format(time)} UTC`) / DAY;
  return accrual.every === "day" ? day : Math.floor((day + FIRST_WEEKDAY - WEEKDAYS.indexOf(accrual.weekday)) / 7);
}

let latest: { clock: Clock; quarter: number; refill: number | undefined } | undefined;

/** The number of the latest refill. Nothing, if allowance does not accrue. */
export function refillAt(clock: Clock, time: number): number | undefined {
  const quarter = Math.floor(time / QUARTER_HOUR);
  if (latest?.clock !== clock || latest.quarter !== quarter) {
    latest = { clock, quarter, refill: countRefills(clock, time) };
  }
  return latest.refill;
}

export function nextRefill(clock: Clock, time: number): number {
  const refill = countRefills(clock, time);
  let before = Math.floor(time / QUARTER_HOUR);
  let after = before + (8 * DAY) / QUARTER_HOUR;
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (countRefills(clock, middle * QUARTER_HOUR) === refill) before = middle;
    else after = middle;
  }
  return after * QUARTER_HOUR;
}

/** A character with whatever has accrued since they were last stored. A refill also begins a new day for them. */
export function accrued(character: CharacterState, clock: Clock, time: number): CharacterState {
  if (!clock.accrual || character.retired) return character;
  const refill = refillAt(clock, time) as number;
  if (character.refill === undefined) return { ...character, refill };
  if (refill <= character.refill) return character;
  const { amount, cap } = clock.accrual;
  const left = Math.max(character.left, Math.min(cap, character.left + (refill - character.refill) * amount));
  return { ...character, left, granted: left, refill, today: undefined };
}
