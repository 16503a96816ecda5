// The jobs of the whole table, and the GM's jobs for a party or a character.

import { hexName } from "../../engine/hex/hex.ts";
import { nameOf } from "../../engine/names.ts";
import { amountsOf, countersOf, isMoney } from "../../engine/sheet/amounts.ts";
import { dateOf } from "../../present/date.ts";
import { act, roll } from "../actions/operations.ts";
import { EVERYONE } from "../characters/groups.ts";
import { addCharacter } from "../characters/operations.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { entryFor } from "../log/entry-view.ts";
import type { Call, Operation } from "../operation.ts";
import { placesIn, visibleTo } from "../overview/visible.ts";
import { createParty } from "../parties/operations.ts";
import { changeSettings } from "../settings/operations.ts";
import { setPrice } from "../settings/prices.ts";
import type { Card } from "../storage/cards.ts";
import { endDowntime, openDowntime } from "../time/operations.ts";
import { endSession } from "../time/session.ts";
import { describePlace } from "../travel/map.ts";
import { move } from "../travel/operations.ts";
import { townAt } from "../travel/whereabouts.ts";
import type { Body, Choice } from "./contract.ts";
import { undoJobs } from "./entry-jobs.ts";
import { saleJobs } from "./goods-jobs.ts";
import type { Job } from "./job.ts";
import { newNoteJob, newUpkeepJob, reminderJobs } from "./ledger-jobs.ts";
import { ask, bankedQuestion, choicesOf, nounFor, type Question, refChoices } from "./questions.ts";

/** How far back the menu looks for the entry that its "Undo" stands for. */
const RECENT_ENTRIES = 5;

function placeQuestions(call: Call, operation: Operation): [place: Question, ...level: Question[]] {
  function* choices(): Generator<Choice> {
    const visible = visibleTo(call);
    const towns = visible.towns().map(nameOf);
    yield* choicesOf(towns);
    yield* choicesOf(
      placesIn(visible)
        .map(nameOf)
        .filter((name) => !towns.includes(name)),
    );
  }
  const description = "A town, a place on the map or a hex.";
  // Where towns have levels, the place decides what a character can do.
  const hasLevels = call.store.ruleset.townLevel !== undefined;
  return [
    ask(operation, "place.at", { title: "Where", description, choices, first: hasLevels || undefined }),
    ...(hasLevels ? [ask(operation, "place.townLevel")] : []),
  ];
}

/** What the end of a session can hand out besides XP and coins to split. */
function rewardQuestions(call: Call): Question[] {
  const { house, state } = call.store;
  const coinsTo = (): Choice[] => [
    { label: "Split them", value: "split" },
    { label: "That much to each", value: "each" },
    { label: "Into the stash", value: "stash" },
  ];
  const everyone = (): Choice[] => refChoices(state.cards({ active: 1 }));
  return [
    ask(endSession, "items.0.name", { title: "Loot" }),
    ask(endSession, "items.0.cost", { title: "Value of the loot" }),
    ask(endSession, "coinsTo", { title: "Where the coins go", choices: coinsTo }),
    ...countersOf(house).map(({ name }) =>
      ask(endSession, "xp", { field: `counters.${name}`, title: `${name} for each`, first: true }),
    ),
    { ...bankedQuestion(call, endSession, [1, 5, 10]), first: true },
    ask(endSession, "shares.0.character", { title: "Who gets a different share", kind: "one", choices: everyone }),
    ask(endSession, "shares.0.share", { title: "Their share of the coins", choices: () => choicesOf([0, 0.5, 2]) }),
    ask(endSession, "shares.0.xp", { title: "Their XP" }),
  ];
}

/** The GM's jobs for some characters. `input` names them, or `who` asks who they are. */
export function groupJobs(call: Call, input: Body, who: readonly Question[] = []): Job[] {
  const { ruleset, state } = call.store;
  const xp = { title: "XP for each", choices: () => choicesOf(ruleset.usualXp ?? [0, 1, 2, 3, 5, 10]), standIn: 0 };
  const played = ask(endSession, "characters", {
    title: "Who played",
    description: "Default: everyone.",
    kind: "several",
    choices: () => refChoices(state.cards({ active: 1 })),
    first: true,
  });
  const description = `Any ${ruleset.allowance.unit} that are unspent at their next session or downtime are lost.`;
  const [destination, ...level] = placeQuestions(call, move);
  const shared = { group: "table", input } as const;
  return [
    {
      ...shared,
      name: "end-session",
      title: "End session",
      operation: endSession,
      asks: [...who, ask(endSession, "xp", xp)],
      extras: () => [
        ...(who.length === 0 && !input.characters ? [played] : []),
        ask(endSession, "coins", { title: "Coins to split", first: true }),
        ask(endSession, "downtime.days", { title: "Days of downtime", description, first: true }),
        ask(endSession, "note", { first: true }),
        ...rewardQuestions(call),
      ],
    },
    {
      ...shared,
      name: "open-downtime",
      title: "Open downtime",
      operation: openDowntime,
      asks: [...who, ask(openDowntime, "days", { standIn: 1 })],
      extras: () => placeQuestions(call, openDowntime),
    },
    { ...shared, name: "end-downtime", title: "End downtime", operation: endDowntime, asks: who, onlyIfPossible: true },
    { ...shared, name: "move", title: "Move", operation: move, asks: [...who, destination], extras: () => level },
  ];
}

/** Asks which party is meant, unless everyone is one small group. */
function whoQuestions({ store }: Call, everyone: readonly Card[]): Question[] {
  const groups = new Set(everyone.map(({ party }) => party));
  if (!everyone[0] || (groups.size === 1 && everyone.length <= CAMPAIGN_LIMITS.unnamed)) return [];
  const choices = (): Choice[] => {
    const loose = everyone.filter(({ party }) => party === null).map(({ id }) => id);
    return [
      ...store.state.parties().flatMap(({ id, name }) => (groups.has(id) ? { label: name, value: [id] } : [])),
      ...(loose.length > 0 && groups.size > 1 ? [{ label: "Those in no party", value: loose }] : []),
      { label: "Everyone", value: [EVERYONE] },
    ];
  };
  return [{ field: "characters", title: "Who", kind: "one", choices, standIn: [everyone[0].id] }];
}

function awardJobs({ store }: Call, who: readonly Question[]): Job[] {
  const amounts = amountsOf(store.ruleset, store.house).filter(
    ({ key, form }) => ["xp", "coins"].includes(key) || form === "counter",
  );
  return amounts.map((amount) => ({
    name: `award-${amount.key}`,
    title: `Award ${nounFor(amount)}`,
    group: "table",
    activity: "award",
    operation: act,
    input: { activity: "award" },
    asks: [
      ...who,
      ask(endSession, isMoney(amount) ? "coins" : "xp", {
        field: `options.${amount.key}`,
        title: amount.title,
        standIn: 1,
      }),
    ],
    extras: () => [ask(act, "note")],
    onlyIfPossible: true,
  }));
}

function dayQuestion({ store: { state } }: Call): Question {
  const [{ day }, { calendar }] = [state.get("clock"), state.get("policy")];
  const answerFor = (later: number): string | number =>
    calendar ? dateOf(later, { ...calendar, weekdays: undefined }) : later;
  const choices = (): Choice[] =>
    [1, 7, 30].map((days) => ({ label: dateOf(day + days, calendar), hint: `+${days}`, value: answerFor(day + days) }));
  return calendar ? ask(changeSettings, "date", { choices }) : ask(changeSettings, "day", { choices, min: day + 1 });
}

/** What any member can do, with or without a character. */
export function memberJobs({ store }: Call, hasCharacter: boolean): Job[] {
  const choices = (): Choice[] => [...refChoices(store.state.parties()), { label: "No party", value: null }];
  const party = ask(addCharacter, "party", { kind: "one", choices });
  const dice = { choices: () => choicesOf(["1d20", "1d6", "2d6", "1d100"]), standIn: "1d20" };
  return [
    {
      name: "add-character",
      title: "Add a character",
      group: hasCharacter ? "more" : "work",
      operation: addCharacter,
      input: {},
      asks: [ask(addCharacter, "character.name", { title: "Name" })],
      extras: () => (store.state.parties().length > 0 ? [party] : []),
    },
    {
      name: "roll",
      title: "Roll dice",
      group: "more",
      operation: roll,
      input: {},
      asks: [ask(roll, "notation", dice)],
      extras: () => [ask(roll, "note"), ask(roll, "secret")],
    },
  ];
}

function mapJobs({ store }: Call): Job[] {
  if (!store.map) return [];
  const job = { group: "more", operation: describePlace } as const;
  const level = store.ruleset.townLevel ? [ask(describePlace, "townLevel")] : [];
  function* choices(): Generator<Choice> {
    for (const { name, hex } of store.map?.places() ?? []) {
      if (!townAt(store, hexName(hex))) yield { label: name, value: hexName(hex) };
    }
  }
  return [
    {
      ...job,
      name: "name-place",
      title: "Name a place",
      input: {},
      asks: [
        ask(describePlace, "place", { description: "A hex, or the name that it has now." }),
        ask(describePlace, "name"),
      ],
      extras: () => [ask(describePlace, "town", { first: true }), ...level, ask(describePlace, "notes")],
    },
    {
      ...job,
      name: "make-town",
      title: "Make a place a town",
      input: { town: true },
      asks: [ask(describePlace, "place", { kind: "one", choices }), ...level],
      onlyIfPossible: true,
    },
  ];
}

export function tableJobs(call: Call): Job[] {
  const { state, entries } = call.store;
  const everyone = state.cards({ active: 1 });
  const [someone] = everyone;
  const who = whoQuestions(call, everyone);
  const latest = entries.page({ limit: RECENT_ENTRIES }).stored.find((entry) => entry.undoable);
  const members = ask(createParty, "characters", { kind: "several", choices: () => refChoices(everyone) });
  const more = { group: "more", input: {} } as const;
  const choices = (): Choice[] => refChoices(everyone);
  const payer: Question = { field: "character", title: "Whose", kind: "one", choices, standIn: someone?.id };
  return [
    ...(someone ? [...groupJobs(call, {}, who), ...awardJobs(call, who)] : []),
    ...(someone && who.length === 0 ? saleJobs(call, someone.party ?? undefined) : []),
    ...memberJobs(call, someone !== undefined),
    { ...more, name: "set-day", title: "Move the day on", operation: changeSettings, asks: [dayQuestion(call)] },
    {
      ...more,
      name: "new-party",
      title: "New party",
      operation: createParty,
      asks: [ask(createParty, "name"), members],
      onlyIfPossible: true,
    },
    {
      ...more,
      name: "set-price",
      title: "Set a price",
      operation: setPrice,
      asks: [ask(setPrice, "name"), ask(setPrice, "cost", { standIn: 1 })],
    },
    ...(someone ? [newUpkeepJob({}, payer)] : []),
    newNoteJob(),
    ...reminderJobs(call),
    ...mapJobs(call),
    ...(latest ? undoJobs(call, entryFor(call, latest)).map((job) => ({ ...job, onlyIfPossible: true })) : []),
  ];
}
