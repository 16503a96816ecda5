/** A game world's calendar. */
export interface Calendar {
  months: { name: string; days: number }[];
  /** The date of the campaign's day 1. `month` counts from 1. */
  start: { year?: number; month: number; day: number };
}

/** "14 Thaw 1204", or "Day 14" without a calendar. */
export function dateOf(day: number, calendar: Calendar | null | undefined): string {
  if (!calendar) return `Day ${day}`;
  const { months, start } = calendar;
  const daysBefore = (month: number): number => months.slice(0, month).reduce((sum, { days }) => sum + days, 0);
  const yearLength = daysBefore(months.length);
  const sinceNewYear = daysBefore(start.month - 1) + (start.day - 1) + (day - 1);
  const years = Math.floor(sinceNewYear / yearLength);
  const dayOfYear = sinceNewYear - years * yearLength;
  const month = months.findLastIndex((_, index) => daysBefore(index) <= dayOfYear);
  const year = start.year === undefined ? "" : ` ${start.year + years}`;
  return `${dayOfYear - daysBefore(month) + 1} ${months[month]?.name}${year}`;
}
