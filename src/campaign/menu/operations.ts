import * as z from "zod";
import { integer, name, text } from "../../engine/input/fields.ts";
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import { characterField, findCharacter } from "../characters/find.ts";
import { findParty } from "../characters/groups.ts";
import { entryFor } from "../log/entry-view.ts";
import { entryField, findEntry } from "../log/find.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { type Ref, refOf } from "../state.ts";
import { characterJobs, claimJob, partyJobs } from "./character-jobs.ts";
import type { Group, Menu, Offer, Step, Subject, Taken, Unavailable, Value } from "./contract.ts";
import { entryJobs, pendingJobs } from "./entry-jobs.ts";
import { bodyOf, type Job } from "./job.ts";
import { matching, OUT_OF_DATE, offerOrReason, type Page, stepOf } from "./offers.ts";
import { previewOf } from "./preview.ts";
import { projectJobs } from "./project-jobs.ts";
import { memberJobs, tableJobs } from "./table-jobs.ts";
import { takeRequest } from "./take.ts";

/** The groups in their order, each with the number of its offers that belong on a first screen. */
const FIRST_SCREEN: Readonly<Record<Group, number>> = {
  waiting: Infinity,
  work: 2,
  table: 2,
  downtime: 2,
  travel: 0,
  goods: 1,
  more: 0,
};

const MAX_PAGE = 100;
const MAX_ANSWERS = 100;

interface Scope {
  readonly character?: string;
  readonly party?: string;
  readonly entry?: number;
}

function firstOwn({ store, member }: Call): string | undefined {
  return store.state.cards({ owner: member.id, active: 1 }, 1)[0]?.id;
}

/** The jobs of one character, party or entry, or else those of the table. */
function jobsIn(call: Call, { character, party, entry }: Scope): { about?: Subject; jobs: Job[] } {
  const { store, member } = call;
  if (entry !== undefined) return { jobs: entryJobs(call, entryFor(call, findEntry(store, entry))) };
  if (party !== undefined) {
    const found = findParty(store, party, "party");
    const about: Subject = { kind: "party", id: found.id, name: found.name };
    return { about, jobs: partyJobs(call, found).map((job) => ({ ...job, about })) };
  }
  if (character !== undefined) {
    const found = findCharacter(call, character, "character");
    const about: Subject = { kind: "character", ...refOf(found) };
    return { about, jobs: characterJobs(call, found).map((job) => ({ ...job, about })) };
  }
  if (member.role === "gm") return { jobs: [...tableJobs(call), ...projectJobs(call)] };
  return { jobs: memberJobs(call, firstOwn(call) !== undefined) };
}

/** Every character and party that has a menu for this member. A player without a character gets those that no player has. */
export function subjectsFor(call: Call): Subject[] {
  const { store, member } = call;
  const { state, members } = store;
  const subjects = (kind: Subject["kind"], refs: readonly Ref[]): Subject[] =>
    refs.map(({ id, name }) => ({ kind, id, name }));
  if (member.role === "gm") return [...subjects("party", state.parties()), ...subjects("character", state.cards())];
  const own = state.cards({ owner: member.id, active: 1 });
  if (own.length > 0) return subjects("character", own);
  const players = new Set(members.all().flatMap(({ id, role }) => (role === "player" ? id : [])));
  return subjects(
    "character",
    state.cards({ active: 1 }).filter(({ owner }) => !players.has(owner)),
  );
}

/** Divides jobs into offers, in the order of their groups, and those that are not possible. */
function offersOf(call: Call, jobs: readonly Job[], choices: number): Pick<Menu, "offers" | "unavailable"> {
  const offers: Offer[] = [];
  const unavailable: Unavailable[] = [];
  for (const [group, places] of Object.entries(FIRST_SCREEN)) {
    let room = places;
    for (const job of jobs.filter((one) => one.group === group)) {
      const result = offerOrReason(call, job, choices);
      if (!("reason" in result)) {
        const isFirst = job.followsPrevious ? offers.at(-1)?.first : !job.neverFirst && room-- > 0;
        offers.push(isFirst ? { ...result, first: true } : result);
      } else if (!job.onlyIfPossible) unavailable.push(result);
    }
  }
  return { offers, unavailable };
}

function menuOf(call: Call, scope: Scope, { search, offset, limit }: Page, choices: number): Menu {
  const isPlayer = call.member.role === "player";
  const { party, entry, character = isPlayer ? firstOwn(call) : undefined } = scope;
  const { about, jobs } = jobsIn(call, { character, party, entry });
  if (entry !== undefined) return { ...offersOf(call, jobs, choices), others: [], othersTotal: 0 };

  const found = matching(subjectsFor(call), search, (subject) => subject.name).filter(({ id }) => id !== about?.id);
  const others = found.slice(offset, offset + limit);
  const isAboutThem = ({ characters }: { characters: Ref[] }): boolean => characters.some(({ id }) => id === about?.id);
  const waiting = isPlayer || !about ? pendingJobs(call) : pendingJobs(call, isAboutThem).filter((job) => job.entry);
  const claims = isPlayer && !about ? others.map((other) => ({ ...claimJob(other), about: other })) : [];
  const general = isPlayer && about?.kind === "character" ? memberJobs(call, true) : [];
  const result = offersOf(call, [...waiting, ...claims, ...jobs, ...general], choices);
  return { about, ...result, others, othersTotal: found.length };
}

const pageFields = {
  search: name.optional().meta({ title: "Search", description: "Only those with this in their name." }),
  offset: integer(0).default(0).meta({ title: "Offset", description: "How many to skip." }),
  limit: integer(1, MAX_PAGE).default(20).meta({ title: "Limit", description: "How many to list." }),
};

export const menu = operation({
  who: "member",
  route: "GET /menu",
  summary: "List what you can do now, and why the rest is not possible",
  answer: "`offers`, `unavailable`, and a page of the `others` whose menus you can open.",
  input: z.strictObject({
    character: characterField
      .optional()
      .meta({ description: "Default: a player's own, and for the GM the whole table." }),
    party: name.optional().meta({ title: "Party", description: "The GM's menu for a party." }),
    entry: entryField.optional().meta({ description: "The menu for one entry of the log." }),
    choices: integer(0, MAX_PAGE).default(10).meta({ title: "Choices", description: "The most that each ask lists." }),
    ...pageFields,
  }),
  reads: true,
  run: (call, { choices, character, party, entry, ...page }): Menu =>
    call.store.tentatively(() => menuOf(call, { character, party, entry }, page, choices)),
});

function scopeOf(subject: string): Scope {
  if (subject.startsWith("c_")) return { character: subject };
  return subject.startsWith("p_") ? { party: subject } : { entry: Number(subject) };
}

/** An id without a subject names a job of the table, or else one of the member's own character. */
function jobWith(call: Call, id: string): Job | undefined {
  const [, name = id, subject] = /^(.*)@([cp]_\w+|\d+)$/s.exec(id) ?? [];
  const isIt = (job: Job): boolean => job.name === name;
  if (name === "approve-all") return pendingJobs(call, (entry) => !subject || entry.id <= Number(subject)).find(isIt);
  if (subject) return jobsIn(call, scopeOf(subject)).jobs.find(isIt);
  return jobsIn(call, {}).jobs.find(isIt) ?? jobsIn(call, { character: firstOwn(call) }).jobs.find(isIt);
}

function findJob(call: Call, id: string): Job {
  const job = orRefusal(() => jobWith(call, id));
  if (!job || job instanceof Refusal) throw conflict(OUT_OF_DATE, "That is no longer on offer.", "offer");
  return job;
}

const takingFields = {
  offer: text.meta({ title: "Offer", description: "Its `id`." }),
  answers: z
    .record(text, z.unknown() as z.ZodType<Value>)
    .refine((given) => Object.keys(given).length <= MAX_ANSWERS, `It holds at most ${MAX_ANSWERS} answers.`)
    .default({})
    .meta({ title: "Answers", description: "The answers so far, by the `field` of each ask." }),
};

export const menuStep = operation({
  who: "member",
  route: "POST /menu/step",
  summary: "Get an offer's next question or, once it has every answer, its cost, time and odds",
  answer: "A `question` or a `preview`, and the `offer` with the answers in its `body`.",
  input: z.strictObject({
    ...takingFields,
    ask: text
      .optional()
      .meta({ title: "Ask", description: "The `field` of an extra or an earlier answer, to ask for now." }),
    ...pageFields,
  }),
  example: { offer: "do-carouse", answers: { "options.spend": "100 gp" } },
  reads: true,
  run: (call, { offer, answers, ask, ...page }): Step =>
    call.store.tentatively(() => stepOf(call, findJob(call, offer), answers, ask, page)),
});

export const menuTake = operation({
  who: "member",
  route: "POST /menu/take",
  summary: "Carry out an offer",
  answer: "The `entries` that it wrote or changed, and any `notes`.",
  input: z.strictObject({
    ...takingFields,
    seal: name
      .optional()
      .meta({ title: "Seal", description: "A preview's. The request is refused if that has changed." }),
  }),
  example: { offer: "do-carouse", answers: { "options.spend": "100 gp" } },
  run(call, { offer, answers, seal }): Taken {
    const job = call.store.tentatively(() => findJob(call, offer));
    const input = bodyOf(job, answers);
    const now = seal === undefined ? undefined : orRefusal(() => previewOf(call, job.operation, input));
    if (now instanceof Refusal) throw conflict(OUT_OF_DATE, now.detail);
    if (now?.seal !== seal)
      throw conflict(OUT_OF_DATE, "Things have changed, and that would now cost or do something else.");
    return takeRequest(call, job.operation, input);
  },
});
