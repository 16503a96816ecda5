import * as z from "zod";
import * as operations from "../../../campaign/operations.ts";
import { placeField } from "../../../campaign/travel/places.ts";
import { dateOf } from "../../../present/date.ts";
import { badCommand } from "../../command/terms.ts";
import { intent } from "../chat.ts";
import { newItemIn, newTownIn } from "../doubts.ts";
import { verb } from "../verb.ts";

const { characters, days } = operations.openDowntime.input.shape;
const { town, townLevel, at } = placeField.shape;
const optionalDays = days.unwrap().optional();

export const open = verb({
  id: "open",
  summary: "Open downtime. Everyone stays where they are, unless you name a place.",
  patterns: [
    "open [downtime] {[for] <days> [[of] downtime]|<number:days>|[for] <who:characters>|(in|at|on) <place:at> [level <number:townLevel>]}",
  ],
  example: "open 7 days for Wolves",
  options: z.strictObject({ days, at, town, townLevel, characters }),
  gm: true,
  run: ({ call }, { days: length, characters: who, ...place }, { unquoted }) => ({
    ...intent("openDowntime", {
      days: length,
      characters: who,
      place: Object.keys(place).length > 0 ? place : undefined,
    }),
    doubt: newTownIn(call, place.at, unquoted),
  }),
});

export const close = verb({
  id: "close",
  summary: "End downtime.",
  patterns: ["(close [downtime]|end downtime) [[for] <who:characters>]"],
  example: "close Wolves",
  options: z.strictObject({ characters }),
  gm: true,
  run: (_, options) => intent("endDowntime", options),
});

const WHO = "[for|to] <who:characters>";
const THEN = "[[,|with] [a] half (share|shares) [for|to] <who:half>] [[then] <days> [[of] downtime]] [: <text:note>]";

export const endSession = verb({
  id: "end-session",
  summary: "End a session with XP, coins, loot and the next downtime, as one entry.",
  patterns: [
    [`end session <goods> (to|into|for) [the] stash [${WHO}] ${THEN}`, { coinsTo: "stash" }],
    `end session ${WHO} [<goods>] ${THEN}`,
    `end session [<goods>] [${WHO}] ${THEN}`,
  ],
  example: "end session 3 xp 120 gp Wolves",
  options: operations.endSession.input.omit({ downtime: true, party: true }).extend({
    days: optionalDays.meta({ title: "Days of downtime", description: "It opens straight away." }),
    half: characters.meta({ title: "Half shares", description: "Who gets half a share of the coins." }),
  }),
  gm: true,
  run({ call }, { days: length, half = [], ...session }, { unquoted }) {
    const isBare = length === undefined && Object.values(session).every((value) => !value || `${value}` === "");
    if (isBare) return { offer: "end-session" };
    const shares = [...(session.shares ?? []), ...half.map((character) => ({ character, share: 0.5 }))];
    const downtime = length === undefined ? undefined : { days: length };
    return {
      ...intent("endSession", { ...session, shares, downtime }),
      doubt: newItemIn(call, session.items, unquoted),
    };
  },
});

export const date = verb({
  id: "date",
  summary: "See the date, and who is away until later.",
  run({ call: { store } }) {
    const { day: today } = store.state.get("clock");
    const { calendar } = store.state.get("policy");
    const away = store.state.cards({ active: 1 }).filter(({ day }) => day > today);
    const lines = away.map(({ name, day }) => `${name}, until ${dateOf(day, calendar)}`);
    return { text: `It is ${dateOf(today, calendar)}.`, sections: [{ heading: "Away", lines }], aside: true };
  },
});

export const advance = verb({
  id: "advance",
  summary: "Move the campaign's day on, by some days, or to a day or a date.",
  patterns: ["advance [by] <days>", "advance to day <number:day>", "advance to <text:date>"],
  example: "advance 3 days",
  options: operations.changeSettings.input
    .pick({ day: true, date: true })
    .extend({ days: optionalDays.meta({ title: "Days" }) }),
  gm: true,
  run({ call }, { days: more, ...target }) {
    if (target.day !== undefined || target.date !== undefined) return intent("changeSettings", target);
    if (more === undefined) throw badCommand('Say how far, as in "advance 3 days" or "advance to day 40".');
    return intent("changeSettings", { day: call.store.state.get("clock").day + more });
  },
});
