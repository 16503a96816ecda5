// The jobs of the whole table, and the GM's jobs for a party or a character.
import { hexName } from "../../engine/hex/hex.ts";
import { amountsOf } from "../../engine/sheet/amounts.ts";
import { dateOf } from "../../present/date.ts";
import { act, roll } from "../actions/operations.ts";
import { EVERYONE } from "../characters/groups.ts";
import { addCharacter } from "../characters/operations.ts";
import type { Ref } from "../contract/entries.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { entryFor } from "../log/entry-view.ts";
import type { Call, Operation } from "../operation.ts";
import { placesIn, visibleTo } from "../overview/visible.ts";
import { changeParty, createParty, disbandParty } from "../parties/operations.ts";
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
import { ask, choicesOf, type Job, type Question, refChoices } from "./job.ts";
import { newNoteJob, newUpkeepJob, reminderJobs } from "./ledger-jobs.ts";
import { rewardQuestions, saleJobs } from "./loot-jobs.ts";

/** How far back the menu looks for the entry that its "Undo" stands for. */
const RECENT_ENTRIES = 5;

function placeQuestions(call: Call, operation: Operation): [place: Question, ...level: Question[]] {
  function* choices(): Generator<Choice> {
    const visible = visibleTo(call);
    const towns = visible.towns().map(({ name }) => name);
    yield* choicesOf(towns);
    const places = placesIn(visible).map(({ name }) => name);
    yield* choicesOf(places.filter((name) => !towns.includes(name)));
  }
  const description = "A town, a place on the map or a hex.";
  // Where towns have levels, the place decides what a character can do.
  const hasLevels = call.store.ruleset.townLevel !== undefined;
  return [
    ask(operation, "place.at", { title: "Where", description, choices, first: hasLevels || undefined }),
    ...(hasLevels ? [ask(operation, "place.townLevel")] : []),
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
    { ...shared, name: "end-downtime", title: "End downtime", operation: endDowntime, asks: who, quiet: true },
    { ...shared, name: "move", title: "Move", operation: move, asks: [...who, destination], extras: () => level },
  ];
}

export function partyJobs(call: Call, party: Ref): Job[] {
  const change = { group: "more", operation: changeParty, input: { partyId: party.id }, quiet: true } as const;
  const members = (field: string, areIn: boolean): Question[] => {
    const cards = (): Card[] =>
      call.store.state.cards({ active: 1 }).filter((card) => (card.party === party.id) === areIn);
    return [ask(changeParty, field, { kind: "several", choices: () => refChoices(cards()) })];
  };
  const warning = "The party ends, and its stash goes to those who are in no party.";
  return [
    ...groupJobs(call, { characters: [party.id] }),
    { ...change, name: "add-members", title: "Add members", asks: members("add", false) },
    { ...change, name: "remove-members", title: "Remove members", asks: members("remove", true) },
    { ...change, name: "rename-party", title: "Rename", asks: [ask(changeParty, "name")] },
    { ...change, name: "disband", title: "Disband", operation: disbandParty, warning },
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
  return amounts.map(({ key, many, title, form }) => ({
    name: `award-${key}`,
    title: `Award ${form === "purse" ? "coins" : many}`,
    group: "table",
    activity: "award",
    operation: act,
    input: { activity: "award" },
    asks: [
      ...who,
      { ...ask(endSession, form === "purse" ? "coins" : "xp"), field: `options.${key}`, title, standIn: 1 },
    ],
    extras: () => [ask(act, "note")],
    quiet: true,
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
  const { map, ruleset } = store;
  if (!map) return [];
  const job = { group: "more", operation: describePlace } as const;
  const level = ruleset.townLevel ? [ask(describePlace, "townLevel")] : [];
  const choices = (): Choice[] =>
    map.places().flatMap(({ name, hex }) => (townAt(store, hexName(hex)) ? [] : { label: name, value: hexName(hex) }));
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
      quiet: true,
    },
  ];
}

export function tableJobs(call: Call): Job[] {
  const { state, entries } = call.store;
  const everyone = state.cards({ active: 1 });
  const who = whoQuestions(call, everyone);
  const latest = entries.page({ limit: RECENT_ENTRIES }).stored.find((entry) => entry.undoable);
  const members = ask(createParty, "characters", { kind: "several", choices: () => refChoices(everyone) });
  const more = { group: "more", input: {} } as const;
  const upkeep = newUpkeepJob();
  const choices = (): Choice[] => refChoices(everyone);
  const payer: Question = { field: "character", title: "Whose", kind: "one", choices, standIn: everyone[0]?.id };
  return [
    ...(everyone.length > 0 ? [...groupJobs(call, {}, who), ...awardJobs(call, who)] : []),
    ...(everyone.length > 0 && who.length === 0 ? saleJobs(call, everyone[0]?.party ?? undefined) : []),
    ...memberJobs(call, everyone.length > 0),
    { ...more, name: "set-day", title: "Move the day on", operation: changeSettings, asks: [dayQuestion(call)] },
    {
      ...more,
      name: "new-party",
      title: "New party",
      operation: createParty,
      asks: [ask(createParty, "name"), members],
      quiet: true,
    },
    {
      ...more,
      name: "set-price",
      title: "Set a price",
      operation: setPrice,
      asks: [ask(setPrice, "name"), ask(setPrice, "cost", { standIn: 1 })],
    },
    ...(everyone.length > 0 ? [{ ...upkeep, asks: [payer, ...(upkeep.asks ?? [])] }] : []),
    newNoteJob(),
    ...reminderJobs(call),
    ...mapJobs(call),
    ...(latest ? undoJobs(call, entryFor(call, latest)).map((job) => ({ ...job, quiet: true })) : []),
  ];
}
