// What can be done with one character, and with one party.
import { LIMITS } from "../../engine/limits.ts";
import type { Stash } from "../../engine/sheet/amounts.ts";
import { worth } from "../../engine/sheet/money.ts";
import { adjustCharacter } from "../characters/adjust.ts";
import { controls } from "../characters/find.ts";
import { activeCharacters } from "../characters/groups.ts";
import { setLife } from "../characters/life.ts";
import { assignCharacter } from "../characters/operations.ts";
import type { CharacterView } from "../contract/views.ts";
import { give } from "../gifts/operations.ts";
import type { Call } from "../operation.ts";
import { characterFor, charactersFor } from "../overview/view.ts";
import { STASH, stashHolder } from "../parties/stash.ts";
import { shareProject } from "../projects/operations.ts";
import type { CharacterState, Ref } from "../state.ts";
import { refOf } from "../state.ts";
import { companionsOf } from "../travel/journey.ts";
import { inOnePlace } from "../travel/whereabouts.ts";
import { activityJobs } from "./activity-jobs.ts";
import type { Body, Choice } from "./contract.ts";
import { ask, choicesOf, heldChoices, type Job, numbersUpTo, type Question, sumsUpTo } from "./job.ts";
import { groupJobs, partyJobs, refChoices } from "./table-jobs.ts";

interface Transfer {
  /** The start of the jobs' names, such as "give" for "give-coins". */
  readonly name: string;
  title(what: string): string;
  readonly input: Body;
  readonly asks?: readonly Question[];
}

/** A job each for the coins, the items and the rations that `source` holds. */
function transferJobs(
  source: Pick<Stash, "coins" | "items" | "rations">,
  { name, title, input, asks = [] }: Transfer,
): Job[] {
  const [coins, rations] = [worth(source.coins), source.rations ?? 0];
  const job = (key: string, what: string, question: Question, extras: Question[] = []): Job => ({
    name: `${name}-${key}`,
    title: title(what),
    group: "goods",
    operation: give,
    input,
    asks: [...asks, question],
    extras: [...extras, ask(give, "note")],
    quiet: name !== "give" || key === "rations",
    minor: true,
  });
  return [
    job("coins", "coins", ask(give, "coins", { choices: () => sumsUpTo(coins) })),
    job(
      "item",
      "an item",
      ask(give, "items.0.name", { title: "Item", kind: "one", choices: () => heldChoices(source.items) }),
      [ask(give, "items.0.quantity")],
    ),
    job("rations", "rations", ask(give, "rations", { choices: () => numbersUpTo(rations) })),
  ];
}

function goodsJobs(call: Call, giver: CharacterState, { id, character: sheet, life }: CharacterView): Job[] {
  const { store } = call;
  const takers = (): Choice[] => {
    const here = activeCharacters(call).filter((other) => other.id !== id && inOnePlace(store, giver, other));
    const isFellow = (other: CharacterState): number => Number(other.party === giver.party);
    return [
      ...refChoices(here.sort((a, b) => isFellow(b) - isFellow(a)).map(refOf)),
      { label: "The stash", value: STASH },
    ];
  };
  const to = ask(give, "to", { kind: "one", choices: takers });
  const gifts = transferJobs(sheet, { name: "give", title: (what) => `Give ${what}`, input: { from: id }, asks: [to] });
  if (life !== "active") return gifts;
  const stash = stashHolder(store, giver.party).sheet;
  const used = (what: string): string => (what === "coins" ? "Spend coins" : `Use up ${what}`);
  return [
    ...gifts,
    ...transferJobs(stash, {
      name: "stash-take",
      title: (what) => `Take ${what} from the stash`,
      input: { from: STASH, to: id },
    }),
    ...transferJobs(sheet, { name: "spend", title: used, input: { from: id } }).map(
      (job): Job => ({ ...job, group: "more" }),
    ),
  ];
}

function sheetJobs({ id, character: sheet }: CharacterView): Job[] {
  const hp = ask(adjustCharacter, "hp", {
    title: "HP to add or take",
    choices: () => choicesOf([-1, -2, -3, -5, 1, 2, 3, 5]),
  });
  const project = ask(shareProject, "name", {
    kind: "one",
    choices: () => choicesOf(sheet.projects.map(({ name }) => name)),
  });
  const more = { group: "more", quiet: true } as const;
  return [
    {
      ...more,
      name: "adjust-hp",
      title: "Change HP",
      operation: adjustCharacter,
      input: { characterId: id },
      asks: [hp],
      extras: [ask(adjustCharacter, "note")],
    },
    {
      ...more,
      name: "share-project",
      title: "Share a project",
      operation: shareProject,
      input: { character: id },
      asks: [project],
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
    extras: [ask(setLife, "note")],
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
    lifeJob("retired", "Retire", `${name} leaves play, and loses any downtime.`),
    lifeJob("dead", "Mark as dead", `${name} dies, and loses any downtime.`),
  ];
}

export function claimJob({ id, name }: Ref): Job {
  return {
    name: "claim",
    title: `Play ${name}`,
    group: "work",
    operation: assignCharacter,
    input: { characterId: id },
    quiet: true,
  };
}

export function characterJobs(call: Call, character: CharacterState): Job[] {
  if (!controls(call.member, character)) return [claimJob(refOf(character))];
  const view = characterFor(call, character);
  const asGm = call.member.role === "gm" ? gmJobs(call, view) : [];
  if (view.life !== "active") return [...asGm, ...goodsJobs(call, character, view)];
  const fellows = companionsOf(call, [character]);
  const companions = fellows.length < LIMITS.party ? charactersFor(call, fellows) : [];
  return [
    ...activityJobs(call, { party: [view], named: [view.id], companions }),
    ...goodsJobs(call, character, view),
    ...sheetJobs(view),
    ...asGm,
  ];
}

export function wholePartyJobs(call: Call, party: Ref): Job[] {
  if (call.member.role !== "gm") return [];
  const members = activeCharacters(call, { party: party.id });
  const [leader, ...others] = charactersFor(call, members.slice(0, LIMITS.party));
  const to = ask(give, "to", { kind: "one", choices: () => refChoices(members.map(refOf)) });
  const { sheet: stash } = stashHolder(call.store, party.id);
  const actors = leader && { party: [leader, ...others] as const, named: [party.id], companions: [] };
  return [
    ...partyJobs(call, party),
    ...(actors ? activityJobs(call, actors, ({ who }) => who === "party") : []),
    ...transferJobs(stash, {
      name: "stash-give",
      title: (what) => `Give ${what} from the stash`,
      input: { from: party.id },
      asks: [to],
    }),
    ...transferJobs(stash, {
      name: "stash-spend",
      title: (what) => `Spend ${what} from the stash`,
      input: { from: party.id },
    }),
  ];
}
