// What can be done about one entry of the log.
import { clipped } from "../../engine/words.ts";
import { canApproveInBulk } from "../approvals/costs.ts";
import { approve, approveAll, decline, joinAction } from "../approvals/operations.ts";
import { ownCharacters } from "../characters/find.ts";
import type { Entry, Ref } from "../contract/entries.ts";
import { reveal, writeFindings } from "../log/amendments.ts";
import { entryFor } from "../log/entry-view.ts";
import { undo } from "../log/undo.ts";
import type { Call } from "../operation.ts";
import { refOf } from "../state.ts";
import { ask, type Job } from "./job.ts";

/** A menu has the offers of this many waiting requests. Each of the others has a menu of its own. */
const MAX_WAITING = 25;
const MAX_SUMMARY = 80;

function about({ id, summary }: Entry, name: string, verb: string): Pick<Job, "name" | "title" | "entry" | "input"> {
  return { name, title: `${verb}: ${clipped(summary, MAX_SUMMARY)}`, entry: id, input: { entry: id } };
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
  if (yes) jobs.push({ ...about(entry, "approve", yes), group: "waiting", operation: approve });
  if (outside[0]) {
    const join = { ...about(entry, "join", "Join"), group: "waiting", operation: joinAction } as const;
    const choices = outside.map(({ id, name }) => ({ label: name, value: id }));
    jobs.push(
      outside.length === 1
        ? { ...join, input: { ...join.input, character: outside[0].id } }
        : { ...join, asks: [ask(joinAction, "character", { kind: "one", choices: () => choices })] },
    );
  }
  const extras = [ask(decline, "reason")];
  if (no) jobs.push({ ...about(entry, "decline", no), group: "waiting", operation: decline, extras, minor: true });
  return jobs;
}

export function undoJob(entry: Entry): Job {
  return {
    ...about(entry, "undo", "Undo"),
    group: "more",
    operation: undo,
    warning: "This takes back everything that the entry changed.",
    extras: [ask(undo, "reason")],
  };
}

export function entryJobs(call: Call, entry: Entry): Job[] {
  if (entry.status === "pending") return waitingJobs(call, entry, ownCharacters(call).map(refOf));
  if (call.member.role !== "gm") return [];
  const jobs: Job[] = entry.undoable ? [undoJob(entry)] : [];
  if (entry.secret && !entry.revealed) {
    const warning = "Every player will see the secret rolls and the true result.";
    jobs.push({ ...about(entry, "reveal", "Reveal"), group: "more", operation: reveal, warning });
  }
  if (entry.findings) {
    const asks = [ask(writeFindings, "findings.0", { title: "Findings" })];
    jobs.push({ ...about(entry, "findings", "Write findings"), group: "more", operation: writeFindings, asks });
  }
  return jobs;
}

/** The jobs of the requests that wait for this member, oldest first. `character` keeps only those that involve them. */
export function pendingJobs(call: Call, character?: string): Job[] {
  const own = call.member.role === "gm" ? [] : ownCharacters(call).map(refOf);
  const listed: Entry[] = [];
  const jobs: Job[] = [];
  for (const stored of call.store.entries.pending()) {
    if (character !== undefined && !stored.entry.characters.some(({ id }) => id === character)) continue;
    const entry = entryFor(call, stored);
    const found = waitingJobs(call, entry, own);
    jobs.unshift(...found);
    if (found.length > 0 && listed.push(entry) === MAX_WAITING) break;
  }
  const entries = listed.filter(canApproveInBulk).map(({ id }) => id);
  if (call.member.role !== "gm" || character !== undefined || entries.length < 2) return jobs;
  const title = `Approve all ${entries.length}`;
  return [...jobs, { name: "approve-all", title, group: "waiting", operation: approveAll, input: { entries } }];
}
