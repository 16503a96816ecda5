import * as z from "zod";
import { integer, name, text } from "../../engine/input/fields.ts";
import { isRecord } from "../../engine/records.ts";
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import { approveAll, type BulkApproval } from "../approvals/operations.ts";
import { characterField, findCharacter, ownCharacters } from "../characters/find.ts";
import { activeCharacters, findParty } from "../characters/groups.ts";
import { entryFor } from "../log/entry-view.ts";
import { entryField, findEntry } from "../log/ledger.ts";
import { type Call, type Operation, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { refOf } from "../state.ts";
import { characterJobs, claimJob, wholePartyJobs } from "./character-jobs.ts";
import type { Answers, Body, Group, Menu, Offer, Step, Subject, Taken, Unavailable, Value } from "./contract.ts";
import { entryJobs, pendingJobs } from "./entry-jobs.ts";
import { bodyOf, valueAt } from "./job.ts";
import { idOf, judge, type Listing, matching, OUT_OF_DATE, stepOf } from "./offers.ts";
import { previewOf } from "./preview.ts";
import { memberJobs, tableJobs } from "./table-jobs.ts";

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

interface Scope {
  readonly character?: string;
  readonly party?: string;
  readonly entry?: number;
}

/** The character whose menu a member gets without naming one. The GM gets the table's. */
function defaultCharacter(call: Call): string | undefined {
  return call.member.role === "gm" ? undefined : ownCharacters(call)[0]?.id;
}

/** The jobs of one character, party or entry, or else those of the table. */
function jobsIn(call: Call, { character, party, entry }: Scope): { about?: Subject; jobs: Listing[] } {
  const { store, member } = call;
  if (entry !== undefined) return { jobs: entryJobs(call, entryFor(call, findEntry(store, entry))) };
  if (party !== undefined) {
    const found = findParty(store, party, "party");
    const about: Subject = { kind: "party", id: found.id, name: found.name };
    return { about, jobs: wholePartyJobs(call, found).map((job) => ({ ...job, about })) };
  }
  if (character !== undefined) {
    const found = findCharacter(call, character, "character");
    const about: Subject = { kind: "character", ...refOf(found) };
    return { about, jobs: characterJobs(call, found).map((job) => ({ ...job, about })) };
  }
  return { jobs: member.role === "gm" ? tableJobs(call) : memberJobs(call, ownCharacters(call).length > 0) };
}

/** Every character and party that has a menu for this member. A player without a character gets those that no player has. */
function subjectsOf(call: Call): Subject[] {
  const { store, member } = call;
  const own = member.role === "gm" ? store.state.characters() : ownCharacters(call);
  const isFree = ({ owner }: { owner: string }): boolean => store.members.get(owner)?.role !== "player";
  const characters = own.length > 0 ? own : activeCharacters(call).filter(isFree);
  return [
    ...(member.role === "gm" ? store.state.parties() : []).map(
      ({ id, name }): Subject => ({ kind: "party", id, name }),
    ),
    ...characters.map((character): Subject => ({ kind: "character", ...refOf(character) })),
  ];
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
  run(call, { choices, search, offset, limit, party, entry, character = defaultCharacter(call) }): Menu {
    const isPlayer = call.member.role === "player";
    const { about, jobs } = jobsIn(call, { character, party, entry });
    const subjects = entry === undefined ? subjectsOf(call).filter(({ id }) => id !== about?.id) : [];
    const found = matching(subjects, search, (subject) => subject.name);
    const others = found.slice(offset, offset + limit);
    const all: Listing[] = [
      ...(entry === undefined && party === undefined ? pendingJobs(call, isPlayer ? undefined : about?.id) : []),
      ...(isPlayer && !about ? others.map((other) => ({ ...claimJob(other), about: other })) : []),
      ...jobs,
      ...(isPlayer && about?.kind === "character" ? memberJobs(call, true) : []),
    ];

    const offers: Offer[] = [];
    const unavailable: Unavailable[] = [];
    for (const [group, places] of Object.entries(FIRST_SCREEN)) {
      let room = places;
      for (const job of all.filter((one) => one.group === group)) {
        const judged = judge(call, job, choices);
        if (!("reason" in judged)) offers.push(!job.minor && room-- > 0 ? { ...judged, first: true } : judged);
        else if (!job.quiet) unavailable.push(judged);
      }
    }
    return { about, offers, unavailable, others, othersTotal: found.length };
  },
});

/** The job of an offer. A name without a subject is looked for in the table's menu, and then in the member's character's. */
function findJob(call: Call, id: string): Listing {
  const [, wanted = id, subject] = /^(.*)@([cp]_\w+|\d+)$/s.exec(id) ?? [];
  const sources: (() => Listing[])[] =
    subject === undefined
      ? [
          () => jobsIn(call, {}).jobs,
          () => (wanted === "approve-all" ? pendingJobs(call) : []),
          () => jobsIn(call, { character: ownCharacters(call)[0]?.id }).jobs,
        ]
      : [
          () =>
            jobsIn(
              call,
              subject.startsWith("c")
                ? { character: subject }
                : subject.startsWith("p")
                  ? { party: subject }
                  : { entry: Number(subject) },
            ).jobs,
        ];
  for (const source of sources) {
    const jobs = orRefusal(source);
    const job = jobs instanceof Refusal ? undefined : jobs.find((one) => one.name === wanted);
    if (job) return job;
  }
  throw conflict(OUT_OF_DATE, "That is no longer on offer.", "offer");
}

/** The values of a request by their fields, down to those that an ask could hold. */
function answersIn(value: Value, field?: string): [string, Value][] {
  const isNested = isRecord(value) || (Array.isArray(value) && value.some(isRecord));
  if (!isNested) return field === undefined || value === undefined ? [] : [[field, value]];
  return Object.entries(value).flatMap(([key, inner]) => answersIn(inner, field ? `${field}.${key}` : key));
}

/** The offer that an unfinished request is the start of, and the answers that the request already gives. */
export function offerFor(call: Call, wanted: Operation, input: Body): { id: string; answers: Answers } | undefined {
  const named = [input.characterId, input.from, valueAt(input, "characters.0"), input.to, ownCharacters(call)[0]?.id];
  const scopes: Scope[] = named.flatMap((one) => (typeof one === "string" ? [{ character: one }, { party: one }] : []));
  const answers = Object.fromEntries(answersIn(input));
  const fitOf = ({ asks = [] }: Listing): number => asks.filter(({ field }) => field in answers).length;
  const isTableFirst =
    call.member.role === "gm" && input.activity === undefined && named.slice(0, -1).every((one) => !one);
  for (const scope of isTableFirst ? [{}, ...scopes] : [...scopes, {}]) {
    const found = orRefusal(() => jobsIn(call, scope).jobs);
    const [job] = (found instanceof Refusal ? [] : found)
      .filter((one) => one.operation === wanted && one.activity === input.activity && !one.name.startsWith("go-on"))
      .sort((a, b) => fitOf(b) - fitOf(a));
    if (job) return { id: idOf(job), answers };
  }
  return undefined;
}

const takingFields = {
  offer: text.meta({ title: "Offer", description: "Its `id`." }),
  answers: z
    .record(text, z.unknown() as z.ZodType<Value>)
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
  run: (call, { offer, answers, ask, ...page }): Step => stepOf(call, findJob(call, offer), answers, ask, page),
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
    const job = findJob(call, offer);
    const input = bodyOf(job, answers);
    const now = seal === undefined ? undefined : orRefusal(() => previewOf(call, job.operation, input));
    if (now instanceof Refusal) throw conflict(OUT_OF_DATE, now.detail);
    if (now?.seal !== seal)
      throw conflict(OUT_OF_DATE, "Things have changed, and that would now cost or do something else.");

    const { news } = call.store;
    const heard = news.length;
    const answer = call.perform(job.operation, input);
    const written = news.slice(heard).flatMap((item) => ("stored" in item ? entryFor(call, item.stored) : []));
    const skipped = job.operation === approveAll ? (answer as BulkApproval).refused : [];
    return {
      entries: [...new Map(written.map((entry) => [entry.id, entry])).values()],
      notes: skipped.map(({ entry, detail }) => `Entry ${entry} still waits. ${detail}`),
    };
  },
});
