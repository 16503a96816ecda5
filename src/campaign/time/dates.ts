import { malformed, Refusal } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { type Calendar, dateOf, dayNamed } from "../../present/date.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { conflict } from "../refusals.ts";
import type { Store } from "../storage/store.ts";

/** Calendars that agree on this many days, and on today, are very unlikely to differ in between. */
const DAYS_COMPARED = 2_000;

function withoutWeekday(day: number, calendar: Calendar): string {
  return dateOf(day, { ...calendar, weekdays: undefined });
}

export function dayOfDate({ state }: Store, date: string, calendar: Calendar | null | undefined): number {
  if (!calendar) throw conflict("no-calendar", "This campaign has no calendar. Give the number of the day.", "date");
  const today = state.get("clock").day;
  const day = dayNamed(date, calendar, today);
  if (day !== undefined && day >= 0 && day <= CAMPAIGN_LIMITS.lastDay) return day;
  const advice = `Write it like "${withoutWeekday(today, calendar)}".`;
  throw malformed("invalid-value", `The calendar has no date ${quoted(date)}. ${advice}`, "date");
}

/** Refuses a calendar that would give past days other dates, because the log shows every entry in the present calendar. */
export function checkKeepsDates({ state }: Store, calendar: Calendar | null | undefined): void {
  const [{ calendar: before }, { day: today }] = [state.get("policy"), state.get("clock")];
  if (!before || !calendar || today <= 1) return;
  const days = [...Array.from({ length: Math.min(today, DAYS_COMPARED) }, (_, at) => at + 1), today];
  const day = days.find((each) => withoutWeekday(each, before) !== withoutWeekday(each, calendar));
  if (day === undefined) return;
  const example = `${withoutWeekday(day, before)} becomes ${withoutWeekday(day, calendar)}`;
  throw new Refusal(
    409,
    "renames-days",
    `That calendar renames days that have passed, also in the log: ${example}.`,
    "calendar",
    {
      label: "Rename those days",
      options: { renameDays: true },
    },
  );
}
