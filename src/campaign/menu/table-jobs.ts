// The jobs of the whole table, and the GM's jobs for a party or a character.

import { orRefusal, Refusal } from "../../engine/refusal.ts";
import { act, roll } from "../actions/operations.ts";
import { activeCharacters, EVERYONE, findGroup } from "../characters/groups.ts";
import { addCharacter } from "../characters/operations.ts";
import type { Ref } from "../contract/entries.ts";
import { entryFor } from "../log/entry-view.ts";
import type { Call, Operation } from "../operation.ts";
import { placesIn, visibleTo } from "../overview/visible.ts";
import { changeParty, createParty, disbandParty } from "../parties/operations.ts";
import { changeSettings } from "../settings/operations.ts";
import { setPrice } from "../settings/prices.ts";
import { refOf } from "../state.ts";
import { endDowntime, openDowntime } from "../time/operations.ts";
import { endSession } from "../time/session.ts";
import { move } from "../travel/operations.ts";
import type { Body, Choice } from "./contract.ts";
import { undoJob } from "./entry-jobs.ts";
import { ask, choicesOf, type Job, type Question } from "./job.ts";

/** How far back the menu looks for the entry that its "Undo" stands for. */
const RECENT_ENTRIES = 10;

export function refChoices(refs: readonly Ref[]): Choice[] {
  return refs.map(({ id, name }) => ({ label: name, value: id }));
}

function placeQuestion(call: Call, operation: Operation, field: string): Question {
  const choices = (): Choice[] => {
    const visible = visibleTo(call);
    return choicesOf([...visible.towns(), ...placesIn(visible)].map(({ name }) => name));
  };
  return ask(operation, field, { title: "Where", description: "A town, a place on the map or a hex.", choices });
}

/** The GM's jobs for some characters. `who` names them, or asks who they are. */
export function groupJobs(call: Call, input: Body, who: readonly Question[] = []): Job[] {
  const levelOf = (operation: Operation, field: string): Question[] =>
    call.store.ruleset.townLevel ? [ask(operation, field)] : [];
  return [
    {
      name: "end-session",
      title: "End session",
      group: "table",
      operation: endSession,
      input,
      asks: [
        ...who,
        ask(endSession, "xp", { title: "XP for each", choices: () => choicesOf([0, 1, 2, 3, 5, 10]), standIn: 0 }),
      ],
      extras: [
        ask(endSession, "coins", { title: "Coins to split", first: true }),
        ask(endSession, "downtime.days", { title: "Days of downtime", first: true }),
        ask(endSession, "items.0.name", { title: "Loot" }),
        ask(endSession, "note", { first: true }),
      ],
    },
    {
      name: "open-downtime",
      title: "Open downtime",
      group: "table",
      operation: openDowntime,
      input,
      asks: [...who, ask(openDowntime, "days", { standIn: 1 })],
      extras: [placeQuestion(call, openDowntime, "place.at"), ...levelOf(openDowntime, "place.townLevel")],
    },
    {
      name: "end-downtime",
      title: "End downtime",
      group: "table",
      operation: endDowntime,
      input,
      asks: who,
      quiet: true,
    },
    {
      name: "move",
      title: "Move",
      group: "table",
      operation: move,
      input,
      asks: [...who, placeQuestion(call, move, "place.at")],
      extras: levelOf(move, "place.townLevel"),
    },
  ];
}

export function partyJobs(call: Call, party: Ref): Job[] {
  const input = { partyId: party.id };
  const members = (isIn: boolean): Choice[] =>
    refChoices(
      activeCharacters(call)
        .filter((character) => (character.party === party.id) === isIn)
        .map(refOf),
    );
  const change = { group: "more", operation: changeParty, input, quiet: true } as const;
  return [
    ...groupJobs(call, { characters: [party.id] }),
    {
      ...change,
      name: "add-members",
      title: "Add members",
      asks: [ask(changeParty, "add", { kind: "several", choices: () => members(false) })],
    },
    {
      ...change,
      name: "remove-members",
      title: "Remove members",
      asks: [ask(changeParty, "remove", { kind: "several", choices: () => members(true) })],
    },
    { ...change, name: "rename-party", title: "Rename", asks: [ask(changeParty, "name")] },
    {
      ...change,
      name: "disband",
      title: "Disband",
      operation: disbandParty,
      warning: "The party ends, and its stash goes to those who are in no party.",
    },
  ];
}

/** Asks which party is meant, unless a request that names nobody can only mean one group. */
function whoQuestions(call: Call): Question[] {
  const everyone = activeCharacters(call);
  if (!everyone[0] || !(orRefusal(() => findGroup(call, {})) instanceof Refusal)) return [];
  const loose = everyone.filter(({ party }) => party === undefined).map(({ id }) => id);
  const inUse = new Set(everyone.map(({ party }) => party));
  const parties = call.store.state.parties().filter(({ id }) => inUse.has(id));
  const choices = [
    ...parties.map(({ id, name }) => ({ label: name, value: [id] })),
    ...(loose.length > 0 && parties.length > 0 ? [{ label: "Those in no party", value: loose }] : []),
    { label: "Everyone", value: [EVERYONE] },
  ];
  return [{ field: "characters", title: "Who", kind: "one", choices: () => choices, standIn: [everyone[0].id] }];
}

/** What any member can do, with or without a character. */
export function memberJobs(call: Call, hasCharacter: boolean): Job[] {
  const parties = refChoices(call.store.state.parties());
  const party = ask(addCharacter, "party", { kind: "one", choices: () => parties });
  return [
    {
      name: "add-character",
      title: "Add a character",
      group: hasCharacter ? "more" : "work",
      operation: addCharacter,
      input: {},
      asks: [ask(addCharacter, "character.name", { title: "Name" }), ...(parties.length > 1 ? [party] : [])],
      extras: parties.length === 1 ? [party] : [],
    },
    {
      name: "roll",
      title: "Roll dice",
      group: "more",
      operation: roll,
      input: {},
      asks: [ask(roll, "notation", { choices: () => choicesOf(["1d20", "1d6", "2d6", "1d100"]), standIn: "1d20" })],
      extras: [ask(roll, "note"), ask(roll, "secret")],
    },
  ];
}

export function tableJobs(call: Call): Job[] {
  const { store } = call;
  const who = whoQuestions(call);
  const hasCharacters = activeCharacters(call).length > 0;
  const { day } = store.state.get("clock");
  const latest = store.entries.page({ limit: RECENT_ENTRIES }).stored.find(({ entry }) => entry.undoable);
  const members = (): Choice[] => refChoices(activeCharacters(call).map(refOf));
  const award = { activity: "award", options: {} };
  const amounts = [ask(endSession, "xp"), ask(endSession, "coins")].map((one) => ({
    ...one,
    field: `options.${one.field}`,
  }));
  return [
    ...(hasCharacters ? groupJobs(call, {}, who) : []),
    ...amounts.map(
      (amount): Job => ({
        name: `award-${amount.field.slice("options.".length)}`,
        title: `Award ${amount.kind === "money" ? "coins" : amount.title}`,
        group: "table",
        activity: "award",
        operation: act,
        input: award,
        asks: [...who, { ...amount, standIn: 1 }],
        extras: [ask(act, "note")],
        quiet: true,
      }),
    ),
    ...memberJobs(call, hasCharacters),
    {
      name: "set-day",
      title: "Move the day on",
      group: "more",
      operation: changeSettings,
      input: {},
      asks: [
        ask(changeSettings, "day", {
          min: day + 1,
          choices: () =>
            [1, 7, 30].map((days) => ({ label: `Day ${day + days}`, hint: `+${days}`, value: day + days })),
          standIn: day + 1,
        }),
      ],
    },
    {
      name: "new-party",
      title: "New party",
      group: "more",
      operation: createParty,
      input: {},
      asks: [ask(createParty, "name"), ask(createParty, "characters", { kind: "several", choices: members })],
      quiet: true,
    },
    {
      name: "set-price",
      title: "Set a price",
      group: "more",
      operation: setPrice,
      input: {},
      asks: [ask(setPrice, "name"), ask(setPrice, "cost", { standIn: 1 })],
    },
    ...(latest ? [{ ...undoJob(entryFor(call, latest)), quiet: true }] : []),
  ];
}
