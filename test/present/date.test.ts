import fc from "fast-check";
import { expect, it } from "vitest";
import { calendarField, dateOf, dayNamed } from "../../src/present/date.ts";

const NAMES = "January February March April May June July August September October November December".split(" ");
const LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const EARTH = calendarField.parse({
  months: NAMES.map((name, at) => ({ name, days: LENGTHS[at], ...(at === 1 && { leapDays: 1 }) })),
  leapEvery: 4,
  weekdays: ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
  start: { day: 15, month: 3, year: 1951, weekday: "Thursday" },
});
const FEASTS = calendarField.parse({
  months: [
    { name: "Thaw", days: 10 },
    { name: "Lantern Night", days: 1, festival: true },
    { name: "Long Table", days: 0, leapDays: 1, festival: true },
    { name: "Reaping", days: 10 },
  ],
  leapEvery: 2,
  weekdays: ["Ash", "Birch", "Cedar", "Elm", "Fir"],
  start: { year: 1 },
});

it("Dates with leap years and weekdays are those of our own calendar from 1951 to 2099.", () => {
  const agrees = (day) => {
    const date = new Date(Date.UTC(1951, 2, 14 + day));
    const weekday = date.toLocaleDateString("en-GB", { weekday: "long", timeZone: "UTC" });
    const expected = `${weekday}, ${date.getUTCDate()} ${NAMES[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
    expect([dateOf(day, EARTH), dayNamed(expected, EARTH, 1)]).toEqual([expected, day]);
  };
  fc.assert(fc.property(fc.integer({ min: 0, max: 54_000 }), agrees), { seed: 22, numRuns: 300 });
});

it("A festival belongs to no month and no week, and a leap festival comes only in leap years.", () => {
  expect([10, 11, 12, 22, 32, 33, 34].map((day) => dateOf(day, FEASTS))).toEqual([
    "Fir, 10 Thaw 1",
    "Lantern Night 1",
    "Ash, 1 Reaping 1",
    "Ash, 1 Thaw 2",
    "Lantern Night 2",
    "Long Table 2",
    "Ash, 1 Reaping 2",
  ]);
});

it("A date without a year is the next such day, and one that does not exist is none.", () => {
  const named = ["3rd of thaw", "long table", "Long Table 1", "11 Thaw", "Thaw", "3 Frost"];
  expect(named.map((date) => dayNamed(date, FEASTS, 5))).toEqual([24, 33, undefined, undefined, undefined, undefined]);
});
