// What can be done about one entry of the log.

import { Refusal } from "../../engine/refusal.ts";
import { clipped } from "../../engine/words.ts";
import { canApproveInBulk } from "../approvals/costs.ts";
import { approve, approveAll, decline, joinAction } from "../approvals/operations.ts";
import type { Entry, Ref } from "../contract/entries.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { reveal, writeFindings } from "../log/amendments.ts";
import { entryFor } from "../log/entry-view.ts";
import { undo } from "../log/undo.ts";
import type { Call } from "../operation.ts";
import { pricesToList, setPrice } from "../settings/prices.ts";
import type { Body } from "./contract.ts";
import type { Job } from "./job.ts";
import { noteJobs } from "./ledger-jobs.ts";
import { ask, refChoices } from "./questions.ts";
import { tryRequest } from "./trials.ts";

/** A menu has the offers of this many waiting requests. Each of the others has a menu of its own. */
const MAX_WAITING = 25;
const MAX_SUMMARY = 80;

function ownRefs({ store, member }: Call): Ref[] {
  return member.role === "gm" ? [] : store.state.cards({ owner: member.id, active: 1 });
}

function entryJob({ id, summary }: Entry, name: string, verb: string): Pick<Job, "name" | "title" | "entry" | "input"> {
  return { name, title: `${verb}: ${clipped(summary, MAX_SUMMARY)}`, entry: id, input: { entry: id } };
}

/** If a job is refused with a suggestion, this is the job that follows it. Its warning is that refusal. */
function suggestedJobs(call: Call, entry: Entry, job: Job, name: string): Job[] {
  const refusal = tryRequest(call, job.operation, job.input);
  if (!(refusal instanceof Refusal) || !refusal.suggestion) return [];
  const { label, options } = refusal.suggestion;
  const title = label.includes(":") ? label : entryJob(entry, name, label).title;
  return [
    { ...job, name, title, input: { ...job.input, ...(options as Body) }, warning: refusal.detail, neverFirst: true },
  ];
}

/** A request that would now do something else can't be approved until its entry shows that. */
function reviewJob(entry: Entry): Job {
  const input = { entry: entry.id, review: true };
  return {
    ...entryJob(entry, "review", "See what has changed"),
    input,
    group: "waiting",
    operation: approve,
    onlyIfPossible: true,
  };
}

function waitingJobs(call: Call, entry: Entry, own: readonly Ref[]): Job[] {
  const { waiting, by, characters } = entry;
  if (!waiting) return [];
  const isGm = call.member.role === "gm";
  const isOwn = ({ id }: Ref): boolean => own.some((character) => character.id === id);
  const isSender = by.id === call.member.id;
  const isAsked = waiting.consent.some(isOwn);
  const hasJoined = waiting.open && characters.some(isOwn);
  const outside = waiting.open && !isGm ? own.filter(({ id }) => !characters.some((one) => one.id === id)) : [];

  const yes = waiting.open && (isGm || isSender) ? "Start" : isGm ? "Approve" : isAsked && "Agree";
  const no = isSender ? "Withdraw" : !isGm && hasJoined ? "Leave" : (isGm || isAsked) && "Decline";
  const jobs: Job[] = [];
  if (yes) {
    const approval: Job = { ...entryJob(entry, "approve", yes), group: "waiting", operation: approve };
    jobs.push(
      approval,
      reviewJob(entry),
      ...(isGm && waiting.players ? suggestedJobs(call, entry, approval, "overrule") : []),
    );
  }
  if (outside[0]) {
    const join = { ...entryJob(entry, "join", "Join"), group: "waiting", operation: joinAction } as const;
    const choices = refChoices(outside);
    jobs.push(
      outside.length === 1
        ? { ...join, input: { ...join.input, character: outside[0].id } }
        : { ...join, asks: [ask(joinAction, "character", { kind: "one", choices: () => choices })] },
    );
  }
  const extras: Job["extras"] = () => [ask(decline, "reason")];
  if (no)
    jobs.push({ ...entryJob(entry, "decline", no), group: "waiting", operation: decline, extras, neverFirst: true });
  return jobs;
}

export function undoJobs(call: Call, entry: Entry): Job[] {
  const job: Job = {
    ...entryJob(entry, "undo", "Undo"),
    group: "more",
    operation: undo,
    warning: "This takes back what the entry itself changed.",
    extras: () => [ask(undo, "reason")],
  };
  return [job, ...suggestedJobs(call, entry, job, "undo-with-later")];
}

/** An entry offers to list at most this many prices. */
const MAX_PRICES = 5;

export function priceJobs({ store }: Call, entry: Entry): Job[] {
  return pricesToList(store, entry)
    .slice(0, MAX_PRICES)
    .map(({ quantity: _, ...listing }, at) => ({
      name: at === 0 ? "add-price" : `add-price-${at + 1}`,
      title: `Add ${listing.name} to the price list`,
      group: "more",
      entry: entry.id,
      operation: setPrice,
      input: listing,
    }));
}

export function entryJobs(call: Call, entry: Entry): Job[] {
  if (entry.status === "pending") return waitingJobs(call, entry, ownRefs(call));
  if (call.member.role !== "gm") return [];
  const jobs: Job[] = entry.undoable ? undoJobs(call, entry) : [];
  if (entry.kind === "note") return [...noteJobs(call, entry.id), ...jobs];
  if (entry.secret && !entry.revealed) {
    const warning = "Every player will see the secret rolls and the true result.";
    jobs.push({ ...entryJob(entry, "reveal", "Reveal"), group: "more", operation: reveal, warning });
  }
  const { id, findings } = entry;
  if (findings && findings.length < CAMPAIGN_LIMITS.findings) {
    // The operation replaces the list, so the job sends the earlier findings again.
    const job = { ...entryJob(entry, "findings", "Add a finding"), input: { entry: id, findings: [...findings] } };
    const asks = [ask(writeFindings, `findings.${findings.length}`, { title: "Finding" })];
    jobs.push({ ...job, group: "more", operation: writeFindings, asks });
  }
  return [...priceJobs(call, entry), ...jobs];
}

/** The jobs of the requests that wait for this member, oldest first. `isWanted` can leave requests out. */
export function pendingJobs(
  call: Call,
  isWanted: (entry: Pick<Entry, "id" | "characters">) => boolean = () => true,
): Job[] {
  if (!call.store.entries.hasPending()) return [];
  const own = ownRefs(call);
  const listed: Entry[] = [];
  const jobs: Job[] = [];
  for (const stored of call.store.entries.pending()) {
    if (!isWanted(stored)) continue;
    const entry = entryFor(call, stored);
    const found = waitingJobs(call, entry, own);
    jobs.unshift(...found);
    if (found.length > 0 && listed.push(entry) === MAX_WAITING) break;
  }
  const entries = listed
    .filter((entry) => canApproveInBulk(entry) && !entry.waiting?.players && !entry.waiting?.blocked)
    .map(({ id }) => id);
  if (call.member.role !== "gm" || entries.length < 2) return jobs;
  // Its id names the newest of them, so that it never approves a request that came after the GM looked.
  const all = { name: "approve-all", key: Math.max(...entries), title: `Approve all ${entries.length}` };
  return [...jobs, { ...all, group: "waiting", operation: approveAll, input: { entries } }];
}
