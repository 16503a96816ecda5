import * as z from "zod";
import * as operations from "../../../campaign/operations.ts";
import { placeField } from "../../../campaign/travel/places.ts";
import { dateOf } from "../../../present/date.ts";
import { takeAmounts } from "../../command/amounts.ts";
import { takeReward } from "../../command/rewards.ts";
import type { Words } from "../../command/words.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted } from "../posting.ts";
import { NO_OPTIONS, verb } from "../verb.ts";

const { characters, days } = operations.openDowntime.input.shape;
const { town, townLevel, at } = placeField.shape;

function takeWho(words: Words, { names }: Chat): string[] | undefined {
  return names.takeAll(words.takeClause(["for"], { until: ["in", "at"] })) ?? names.takeAtEitherEnd(words);
}

export const open = verb({
  id: "open",
  synonyms: ["open downtime", "start downtime", "downtime"],
  summary: "Open downtime. Everyone stays where they are, unless you name a place.",
  example: "open 7 days in Fallow",
  options: z.strictObject({ days, at, town, townLevel, characters }),
  main: "days",
  gm: true,
  phrase(words, chat) {
    const amounts = takeAmounts(words, ["days"]);
    words.take("of downtime", "downtime");
    const level = words.takeLabelled("level");
    const place = words.takeClause(["in", "at"])?.text ?? (words.take("on the road") && "the road");
    return { ...amounts, townLevel: level, at: place, characters: takeWho(words, chat) };
  },
  async run(chat, { days: length, characters: who, ...place }) {
    const request = { days: length, characters: who, place: Object.keys(place).length > 0 ? place : undefined };
    return posted(chat, await chat.call("openDowntime", request));
  },
});

export const close = verb({
  id: "close",
  synonyms: ["close downtime", "end downtime"],
  summary: "End downtime.",
  example: "close",
  options: z.strictObject({ characters }),
  main: "characters",
  gm: true,
  phrase: (words, chat) => ({ characters: takeWho(words, chat) }),
  run: async (chat, options) => posted(chat, await chat.call("endDowntime", options)),
});

export const endSession = verb({
  id: "end-session",
  synonyms: ["session", "session end", "end of session", "end the session", "session over", "close session"],
  summary: "End a session with XP, coins, loot and the next downtime, as one entry.",
  example: "end session 3 xp 120 gp Wolves",
  options: operations.endSession.input.omit({ downtime: true, party: true }).extend({
    days: days.unwrap().optional().meta({ title: "Days of downtime", description: "It opens straight away." }),
  }),
  gm: true,
  phrase(words, { names }) {
    const amounts = takeAmounts(words, ["days"]);
    if (amounts.days) for (const filler of ["of downtime", "downtime", "then"]) words.take(filler);
    words.takeFirst("with");
    const { recipients, ...reward } = takeReward(words, ["xp", "coins"], names);
    return { ...amounts, ...reward, characters: recipients };
  },
  async run(chat, { days: length, ...session }) {
    return posted(
      chat,
      await chat.call("endSession", { ...session, downtime: length === undefined ? undefined : { days: length } }),
    );
  },
});

export const date = verb({
  id: "date",
  synonyms: ["day", "today", "time", "calendar"],
  summary: "See the date, and who is away until later.",
  example: "date",
  options: NO_OPTIONS,
  fits: ({ isEmpty }) => isEmpty,
  async run(chat) {
    const view = await chat.call("view", {});
    const away = view.characters.filter(({ life, day }) => life === "active" && day > view.day);
    const lines = away.map(({ character, day }) => `${character.name}, until ${dateOf(day, view.calendar)}`);
    return { text: `It is ${view.date}.`, sections: [{ heading: "Away", lines }], aside: true };
  },
});

export const advance = verb({
  id: "advance",
  synonyms: ["date", "day", "skip", "next day", "pass", "advance time", "fast forward"],
  summary: "Move the campaign's day on, by some days or to a day.",
  example: "advance 3 days",
  options: operations.changeSettings.input.pick({ day: true }).extend({ days }),
  main: "days",
  gm: true,
  phrase(words, _chat, word) {
    words.takeFirst("by", "to");
    const isDay = ["date", "day"].includes(word) && /^\d+$/.test(words.text);
    return isDay ? { day: words.takeText() } : { day: words.takeLabelled("day"), ...takeAmounts(words, ["days"]) };
  },
  run: async (chat, options) =>
    posted(chat, await chat.call("changeSettings", { day: options.day ?? chat.day + options.days })),
});
