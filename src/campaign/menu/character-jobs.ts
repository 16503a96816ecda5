// What can be done with one character, and with one party.
import { LIMITS } from "../../engine/limits.ts";
import { type Amount, amountHeld, amountsOf, fieldOf, type Holder } from "../../engine/sheet/amounts.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { adjustCharacter } from "../characters/adjust.ts";
import { changeContact } from "../characters/contacts.ts";
import { controls } from "../characters/find.ts";
import { activeCharacters } from "../characters/groups.ts";
import { setLife } from "../characters/life.ts";
import { assignCharacter } from "../characters/operations.ts";
import type { CharacterView } from "../contract/views.ts";
import { give } from "../gifts/operations.ts";
import type { Call, Operation } from "../operation.ts";
import { characterFor, charactersFor } from "../overview/view.ts";
import { STASH, stashOf } from "../parties/stash.ts";
import { shareProject } from "../projects/operations.ts";
import { type CharacterState, partyKey, type Ref, refOf } from "../state.ts";
import { companionsOf } from "../travel/journey.ts";
import { activityJobs } from "./activity-jobs.ts";
import type { Body, Choice } from "./contract.ts";
import { ask, choicesOf, type Job, numbersUpTo, type Question, refChoices, stackChoices, sumsUpTo } from "./job.ts";
import { newNoteJob, upkeepJobs } from "./ledger-jobs.ts";
import { bankedJob, saleJobs, stashPurchaseJobs } from "./loot-jobs.ts";
import { groupJobs, partyJobs } from "./table-jobs.ts";

/** The amounts that an operation has a field for. */
function amountsFor({ store }: Call, { input }: Operation): Amount[] {
  return amountsOf(store.ruleset, store.house).filter((amount) => fieldOf(amount) in input.shape);
}

function isMoney({ form }: Amount): boolean {
  return form === "purse" || form === "worth";
}

function nounFor({ form, many }: Amount): string {
  return form === "purse" ? "coins" : many;
}

interface Transfer extends Partial<Pick<Job, "asks" | "group">> {
  /** The start of the jobs' names, such as "give" for "give-coins". */
  readonly name: string;
  title(what: string): string;
  readonly input: Body;
}

/** A job for the items of a sheet or a stash, and one for each amount that can change hands. */
function transferJobs(call: Call, source: Holder, { name, title, input, asks = [], group = "goods" }: Transfer): Job[] {
  const job = (key: string, what: string, question: Question, extras: readonly string[] = []): Job => ({
    name: `${name}-${key}`,
    title: title(what),
    group,
    operation: give,
    input,
    asks: [...asks, question],
    extras: () => [...extras, "note"].map((field) => ask(give, field)),
    quiet: name !== "give",
    minor: true,
  });
  const held = amountsFor(call, give).filter(
    (amount) => amount.givable && (amountHeld(source, amount) > 0 || (name === "give" && amount.form === "purse")),
  );
  const amountJobs = held.map((amount) => {
    const choices = (): Choice[] => (isMoney(amount) ? sumsUpTo : numbersUpTo)(amountHeld(source, amount));
    return job(amount.key, nounFor(amount), ask(give, amount.key, { title: amount.title, choices }));
  });
  const item = { title: "Item", kind: "one", ifNone: "There is no item to give." } as const;
  const stack = ask(give, "items.0", { ...item, choices: () => stackChoices(source.items) });
  return amountJobs.toSpliced(1, 0, job("item", "an item", stack, ["items.0.quantity"]));
}

function goodsJobs(call: Call, { id, character: sheet, life, party }: CharacterView): Job[] {
  const { state } = call.store;
  function* takers(): Generator<Choice> {
    yield { label: "The stash", value: STASH };
    const others = state.cards({ active: 1 }).filter((card) => card.id !== id);
    const isFellow = (card: { party: string | null }): boolean => card.party === (party ?? null);
    yield* refChoices([...others.filter(isFellow), ...others.filter((card) => !isFellow(card))]);
  }
  const asks = [ask(give, "to", { kind: "one", choices: takers })];
  const input = { from: id };
  const gifts = transferJobs(call, sheet, { name: "give", title: (what) => `Give ${what}`, input, asks });
  if (life !== "active") {
    const everything = { name: "give-everything", title: "Give everything", input: { ...input, everything: true } };
    return [{ ...everything, group: "goods", operation: give, asks, quiet: true }, ...gifts];
  }
  const taking = (what: string): string => `Take ${what} from the stash`;
  const using = (what: string): string => (what === "coins" ? "Spend coins" : `Use up ${what}`);
  return [
    ...gifts,
    ...transferJobs(call, stashOf(call.store, party), {
      name: "stash-take",
      title: taking,
      input: { from: STASH, to: id },
    }),
    ...saleJobs(call, party, id),
    ...stashPurchaseJobs(call, party, id),
    ...transferJobs(call, sheet, { name: "spend", title: using, input, group: "more" }),
  ];
}

const STEPS = [1, -1, 2, -2, 5, -5, 10, -10];

function sheetJobs(call: Call, { id, character: sheet }: CharacterView): Job[] {
  const more = { group: "more", quiet: true, input: { characterId: id } } as const;
  const adjusting = { ...more, operation: adjustCharacter };
  const extras =
    (...fields: string[]): Job["extras"] =>
    () =>
      [...fields, "note"].map((field) => ask(adjustCharacter, field));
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
      extras: extras(),
    };
  });
  const namesIn = (list: readonly { name: string }[]): Partial<Question> => ({
    kind: "one",
    choices: () => choicesOf(list.map(({ name }) => name)),
  });
  const contacts = { ...more, operation: changeContact };
  const known = ask(changeContact, "name", namesIn(sheet.contacts));
  return [
    ...amountJobs,
    bankedJob(call, id),
    {
      ...adjusting,
      name: "add-item",
      title: "Add an item",
      asks: [ask(adjustCharacter, "items.0.name", { title: "Item" })],
      extras: extras("items.0.quantity", "items.0.cost"),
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
      asks: [ask(shareProject, "name", namesIn(sheet.projects))],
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
      quiet: true,
    },
    newNoteJob({ character: id }),
    lifeJob("retired", "Retire", `${name} leaves play, and loses any downtime.`),
    lifeJob("dead", "Mark as dead", `${name} dies, and loses any downtime.`),
  ];
}

export function claimJob({ id, name }: Ref): Job {
  const claim = { name: "claim", title: `Play ${name}`, group: "work", quiet: true } as const;
  return { ...claim, operation: assignCharacter, input: { characterId: id } };
}

export function characterJobs(call: Call, character: CharacterState): Job[] {
  if (!controls(call.member, character)) return [claimJob(refOf(character))];
  const view = characterFor(call, character);
  const isGm = call.member.role === "gm";
  if (view.life !== "active") return isGm ? [...gmJobs(call, view), ...goodsJobs(call, view)] : [];
  const fellows = call.store.state.cards({ party: view.party ?? null, active: 1 }, LIMITS.party + 1);
  // More than can act together are a crowd, and not a party.
  const companions = fellows.length > LIMITS.party ? [] : charactersFor(call, companionsOf(call, [character]));
  return [
    ...activityJobs(call, { party: [view], named: [view.id], companions }),
    ...goodsJobs(call, view),
    ...sheetJobs(call, view),
    ...upkeepJobs(call, { kind: "character", id: view.id }, view.owes),
    ...(isGm ? gmJobs(call, view) : []),
  ];
}

export function wholePartyJobs(call: Call, party: Ref): Job[] {
  if (call.member.role !== "gm") return [];
  const members = activeCharacters(call, { party: party.id });
  const [leader, ...others] = charactersFor(call, members.slice(0, LIMITS.party));
  const actors = leader && { party: [leader, ...others] as const, named: [party.id], companions: [] };
  const asks = [ask(give, "to", { kind: "one", choices: () => refChoices(members.map(refOf)) })];
  const [stash, input] = [stashOf(call.store, party.id), { from: party.id }];
  return [
    ...partyJobs(call, party),
    ...(actors ? activityJobs(call, actors, ({ who }) => who === "party") : []),
    ...saleJobs(call, party.id),
    ...upkeepJobs(call, { kind: "party", id: party.id }, call.store.state.get(partyKey(party.id))?.owes),
    ...transferJobs(call, stash, { name: "stash-give", title: (what) => `Give ${what} from the stash`, input, asks }),
    ...transferJobs(call, stash, { name: "stash-spend", title: (what) => `Spend ${what} from the stash`, input }),
  ];
}
