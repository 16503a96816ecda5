// What can be done with one character, and with one party.

import { LIMITS } from "../../engine/limits.ts";
import { isMoney } from "../../engine/sheet/amounts.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { adjustCharacter } from "../characters/adjust.ts";
import { changeContact } from "../characters/contacts.ts";
import { controls } from "../characters/find.ts";
import { activeCharacters } from "../characters/groups.ts";
import { setLife } from "../characters/life.ts";
import { assignCharacter } from "../characters/operations.ts";
import type { CharacterView } from "../contract/views.ts";
import type { Call } from "../operation.ts";
import { characterFor, charactersFor } from "../overview/view.ts";
import { changeParty, disbandParty } from "../parties/operations.ts";
import { shareProject } from "../projects/operations.ts";
import { type CharacterState, partyKey, type Ref, refOf } from "../state.ts";
import type { Card } from "../storage/cards.ts";
import { companionsOf } from "../travel/journey.ts";
import { activityJobs } from "./activity-jobs.ts";
import type { Choice } from "./contract.ts";
import { goodsJobs, stashJobs } from "./goods-jobs.ts";
import type { Job } from "./job.ts";
import { newNoteJob, noteJobs, upkeepJobs } from "./ledger-jobs.ts";
import { amountsFor, ask, bankedQuestion, nounFor, oneNameOf, type Question, refChoices } from "./questions.ts";
import { groupJobs } from "./table-jobs.ts";

const STEPS = [1, -1, 2, -2, 5, -5, 10, -10];

function bankedJob(call: Call, characterId: string): Job {
  return {
    name: "adjust-allowance",
    title: `Change banked ${call.store.ruleset.allowance.unit}`,
    group: "more",
    operation: adjustCharacter,
    input: { characterId },
    asks: [bankedQuestion(call, adjustCharacter, [1, -1, 5, -5, 10, -10])],
    extras: () => [ask(adjustCharacter, "note")],
    onlyIfPossible: true,
  };
}

function sheetJobs(call: Call, { id, character: sheet }: CharacterView): Job[] {
  const more = { group: "more", onlyIfPossible: true, input: { characterId: id } } as const;
  const adjusting = { ...more, operation: adjustCharacter };
  const amountJobs = amountsFor(call, adjustCharacter).map((amount): Job => {
    const signed = (step: number): string =>
      `${step < 0 ? "-" : "+"}${isMoney(amount) ? formatMoney(Math.abs(step) * 100) : Math.abs(step)}`;
    const choices = (): Choice[] =>
      STEPS.map((step) => ({ label: signed(step), value: isMoney(amount) ? signed(step) : step }));
    const question = ask(adjustCharacter, amount.key, {
      title: `${amount.title} to add or take`,
      ...(amount.form !== "token" && { choices }),
    });
    return {
      ...adjusting,
      name: `adjust-${amount.key}`,
      title: `Change ${nounFor(amount)}`,
      asks: [question],
      extras: () => [ask(adjustCharacter, "note")],
    };
  });
  const contacts = { ...more, operation: changeContact };
  const known = ask(
    changeContact,
    "name",
    oneNameOf(() => sheet.contacts),
  );
  return [
    ...amountJobs,
    bankedJob(call, id),
    {
      ...adjusting,
      name: "add-item",
      title: "Add an item",
      asks: [ask(adjustCharacter, "items.0.name", { title: "Item" })],
      extras: () => ["items.0.quantity", "items.0.cost", "note"].map((field) => ask(adjustCharacter, field)),
    },
    {
      ...contacts,
      name: "add-contact",
      title: "Add a contact",
      asks: [ask(changeContact, "name")],
      extras: () => [ask(changeContact, "note"), ask(changeContact, "attitude")],
    },
    { ...contacts, name: "rename-contact", title: "Rename a contact", asks: [known, ask(changeContact, "rename")] },
    {
      ...contacts,
      name: "note-contact",
      title: "Write a note on a contact",
      asks: [known, ask(changeContact, "note")],
    },
    {
      ...contacts,
      name: "drop-contact",
      title: "Drop a contact",
      input: { characterId: id, drop: true },
      asks: [known],
    },
    {
      ...more,
      name: "share-project",
      title: "Share a project",
      operation: shareProject,
      input: { character: id },
      asks: [
        ask(
          shareProject,
          "name",
          oneNameOf(() => sheet.projects),
        ),
      ],
    },
  ];
}

function gmJobs(call: Call, { id, character: { name }, life, owner }: CharacterView): Job[] {
  const lifeJob = (to: string, title: string, warning?: string): Job => ({
    name: `life-${to}`,
    title,
    warning,
    group: "more",
    operation: setLife,
    input: { characterId: id, life: to },
    extras: () => [ask(setLife, "note")],
  });
  if (life !== "active") return [lifeJob("active", "Bring back into play")];
  const members = (): Choice[] => refChoices(call.store.members.all().filter((member) => member.id !== owner));
  return [
    ...groupJobs(call, { characters: [id] }).map((job) => ({ ...job, group: "more" as const })),
    {
      name: "hand-over",
      title: "Hand to a player",
      group: "more",
      operation: assignCharacter,
      input: { characterId: id },
      asks: [ask(assignCharacter, "owner", { kind: "one", choices: members })],
      onlyIfPossible: true,
    },
    newNoteJob({ character: id }),
    ...noteJobs(call, id),
    lifeJob("retired", "Retire", `${name} leaves play, and loses any downtime.`),
    lifeJob("dead", "Mark as dead", `${name} dies, and loses any downtime.`),
  ];
}

export function claimJob({ id, name }: Ref): Job {
  const claim = { name: "claim", title: `Play ${name}`, group: "work", onlyIfPossible: true } as const;
  return { ...claim, operation: assignCharacter, input: { characterId: id } };
}

export function characterJobs(call: Call, character: CharacterState): Job[] {
  if (!controls(call.member, character)) return [claimJob(refOf(character))];
  const view = characterFor(call, character);
  const isGm = call.member.role === "gm";
  if (view.life !== "active") return isGm ? [...gmJobs(call, view), ...goodsJobs(call, view)] : [];
  const fellows = call.store.state.cards({ party: view.party ?? null, active: 1 }, LIMITS.party + 1);
  // If there are more of them than can act together, nothing is offered "with the party".
  const companions = fellows.length > LIMITS.party ? [] : charactersFor(call, companionsOf(call, [character]));
  return [
    ...activityJobs(call, { party: [view], named: [view.id], companions }),
    ...goodsJobs(call, view),
    ...sheetJobs(call, view),
    ...upkeepJobs(call, { kind: "character", id: view.id }, view.owes),
    ...(isGm ? gmJobs(call, view) : []),
  ];
}

function membershipJobs(call: Call, party: Ref): Job[] {
  const change = { group: "more", operation: changeParty, input: { partyId: party.id }, onlyIfPossible: true } as const;
  const members = (field: string, areIn: boolean): Question[] => {
    const cards = (): Card[] =>
      call.store.state.cards({ active: 1 }).filter((card) => (card.party === party.id) === areIn);
    return [ask(changeParty, field, { kind: "several", choices: () => refChoices(cards()) })];
  };
  const warning = "The party ends, and its stash goes to those who are in no party.";
  return [
    { ...change, name: "add-members", title: "Add members", asks: members("add", false) },
    { ...change, name: "remove-members", title: "Remove members", asks: members("remove", true) },
    { ...change, name: "rename-party", title: "Rename", asks: [ask(changeParty, "name")] },
    { ...change, name: "disband", title: "Disband", operation: disbandParty, warning },
  ];
}

export function partyJobs(call: Call, party: Ref): Job[] {
  if (call.member.role !== "gm") return [];
  const members = activeCharacters(call, { party: party.id });
  const [leader, ...others] = charactersFor(call, members.slice(0, LIMITS.party));
  const actors = leader && { party: [leader, ...others] as const, named: [party.id], companions: [] };
  return [
    ...groupJobs(call, { characters: [party.id] }),
    ...membershipJobs(call, party),
    ...(actors ? activityJobs(call, actors, ({ who }) => who === "party") : []),
    ...stashJobs(call, party, members.map(refOf)),
    ...upkeepJobs(call, { kind: "party", id: party.id }, call.store.state.get(partyKey(party.id))?.owes),
  ];
}
