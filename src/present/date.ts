import * as z from "zod";
import { integer, listOf, name } from "../engine/input/fields.ts";
import { findNamed, indexOfNamed } from "../engine/names.ts";

const month = z.strictObject({
  name: name.meta({ title: "Month or festival" }),
  days: integer(0, 1_000).meta({ title: "Days" }),
  leapDays: integer(1, 1_000).optional().meta({ title: "More days in a leap year", advanced: true }),
  festival: z
    .boolean()
    .optional()
    .meta({ title: "Festival", description: "Its days belong to no month and no week.", advanced: true }),
});

const calendarFields = z.strictObject({
  months: listOf(month, 100).min(1).meta({ title: "Months" }),
  leapEvery: integer(2, 100)
    .optional()
    .meta({ title: "A leap year every", description: "Years that divide by this are leap years." }),
  weekdays: listOf(name, 30).min(1).optional().meta({ title: "Weekdays" }),
  start: z
    .strictObject({
      day: integer(1, 1_000).default(1).meta({ title: "Day" }),
      month: integer(1, 100).default(1).meta({ title: "Month number" }),
      year: integer(-1_000_000, 1_000_000).optional().meta({ title: "Year" }),
      weekday: name.optional().meta({ title: "Weekday", description: "Default: the first." }),
    })
    .prefault({})
    .meta({ title: "The date of day 1" }),
});

/** A game world's calendar. */
export type Calendar = z.output<typeof calendarFields>;
type Month = z.output<typeof month>;

/** `month` is an index into the calendar's months, and `day` counts from 1. */
interface WorldDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

function startOf({ start }: Calendar): WorldDate {
  return { year: start.year ?? 1, month: start.month - 1, day: start.day };
}

function daysIn({ leapEvery }: Calendar, months: readonly Month[], year: number): number {
  const isLeap = leapEvery !== undefined && year % leapEvery === 0;
  return months.reduce((sum, { days, leapDays = 0 }) => sum + days + (isLeap ? leapDays : 0), 0);
}

function lengthOf(calendar: Calendar, month: number, year: number): number {
  return daysIn(calendar, calendar.months.slice(month, month + 1), year);
}

export const calendarField = calendarFields
  .refine(({ months }) => months.some(({ days }) => days > 0), "A year needs at least one day.")
  .refine(
    ({ months, leapEvery }) => leapEvery !== undefined || months.every(({ leapDays }) => !leapDays),
    "A calendar with leap days needs leapEvery, the number of years from one leap year to the next.",
  )
  .refine((calendar) => {
    const { year, month, day } = startOf(calendar);
    return day <= lengthOf(calendar, month, year);
  }, "Those months have no such start date.")
  .refine(
    ({ start, weekdays = [] }) => start.weekday === undefined || findNamed(weekdays, start.weekday) !== undefined,
    "The weekday of day 1 is not one of the weekdays.",
  );

/** How many days lie between the beginning of year 0 and a date. It counts only the months that `counts` accepts. */
function daysUpTo(calendar: Calendar, { year, month, day }: WorldDate, counts = (_: Month): boolean => true): number {
  const months = calendar.months.filter(counts);
  const [leapLength, commonLength] = [daysIn(calendar, months, 0), daysIn(calendar, months, 1)];
  const leapYears = calendar.leapEvery ? Math.ceil(year / calendar.leapEvery) : 0;
  const earlierMonths = daysIn(calendar, calendar.months.slice(0, month).filter(counts), year);
  const inMonth = calendar.months.slice(month, month + 1).some(counts) ? day - 1 : 0;
  return year * commonLength + leapYears * (leapLength - commonLength) + earlierMonths + inMonth;
}

function dayOfDate(calendar: Calendar, date: WorldDate): number {
  return daysUpTo(calendar, date) - daysUpTo(calendar, startOf(calendar)) + 1;
}

function worldDateOf(day: number, calendar: Calendar): WorldDate {
  const newYear = (year: number): number => dayOfDate(calendar, { year, month: 0, day: 1 });
  const cycle = calendar.leapEvery ?? 1;
  let year = Math.floor((day - newYear(0)) / (newYear(cycle) - newYear(0))) * cycle;
  while (newYear(year + 1) <= day) year++;
  let [month, dayOfMonth] = [0, day - newYear(year) + 1];
  while (dayOfMonth > lengthOf(calendar, month, year)) dayOfMonth -= lengthOf(calendar, month++, year);
  return { year, month, day: dayOfMonth };
}

function weekdayOf(date: WorldDate, calendar: Calendar): string | undefined {
  const { weekdays, start, months } = calendar;
  if (!weekdays || months[date.month]?.festival) return undefined;
  const isInWeek = ({ festival }: Month): boolean => !festival;
  const first = Math.max(indexOfNamed(weekdays, start.weekday ?? ""), 0);
  const passed = daysUpTo(calendar, date, isInWeek) - daysUpTo(calendar, startOf(calendar), isInWeek);
  return weekdays.at((first + passed) % weekdays.length);
}

/** "14 Thaw 1204", "Moonday, 14 Thaw 1204", "Midwinter 1204", or "Day 14" without a calendar. */
export function dateOf(day: number, calendar: Calendar | null | undefined): string {
  if (!calendar) return `Day ${day}`;
  const date = worldDateOf(day, calendar);
  const { name: called, festival } = calendar.months[date.month] ?? {};
  const isSingleDay = festival && lengthOf(calendar, date.month, date.year) === 1;
  const weekday = weekdayOf(date, calendar);
  const year = calendar.start.year === undefined ? "" : ` ${date.year}`;
  return `${weekday ? `${weekday}, ` : ""}${isSingleDay ? "" : `${date.day} `}${called}${year}`;
}

const DATE = /^(?:(\d{1,4})(?:st|nd|rd|th)?(?: of)? )?(.+?)(?:,? (-?\d{1,7}))?$/i;

/**
 * The day that a date such as "14 Thaw 1204" names, if there is one. Without a year, it is the first such day from
 * `today` on.
 */
export function dayNamed(typed: string, calendar: Calendar, today: number): number | undefined {
  const [weekday = "", ...rest] = typed.trim().replace(/\s+/g, " ").split(", ");
  const words = findNamed(calendar.weekdays ?? [], weekday) ? rest : [weekday, ...rest];
  const [, typedDay, typedMonth = "", typedYear] = DATE.exec(words.join(", ")) ?? [];
  const named = findNamed(calendar.months, typedMonth);
  if (!named || (typedDay === undefined && !named.festival)) return undefined;

  const [month, day] = [calendar.months.indexOf(named), Number(typedDay ?? 1)];
  const thisYear = worldDateOf(today, calendar).year;
  const years = typedYear
    ? [Number(typedYear)]
    : Array.from({ length: (calendar.leapEvery ?? 1) + 1 }, (_, later) => thisYear + later);
  return years
    .filter((year) => day >= 1 && day <= lengthOf(calendar, month, year))
    .map((year) => dayOfDate(calendar, { year, month, day }))
    .find((found) => typedYear || found >= today);
}
