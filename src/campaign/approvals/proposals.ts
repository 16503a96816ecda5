import { isDeepStrictEqual } from "node:util";
import type * as z from "zod";
import { LIMITS } from "../../engine/limits.ts";
import { pastLimit } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { GmChanges } from "../actions/terms.ts";
import type { ActionAnswer, Cost, Entry, Member, Ref, Waiting } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { checkLogHasRoom, type EntryDraft, record, revise, settledBy } from "../log/ledger.ts";
import { countFaces } from "../log/tally.ts";
import type { Call } from "../operation.ts";
import { conflict } from "../refusals.ts";
import type { EntryRecord, StoredEntry } from "../storage/entries.ts";
import { hasRisen } from "./costs.ts";

export interface Applied {
  /** The fields of the entry that read differently now that the request is done. */
  readonly entry?: Partial<StoredEntry>;
  readonly sheets?: readonly Character[];
}

/** A request that has been checked against the campaign's present state, and has not changed anything yet. */
export interface CheckedRequest {
  /** Returns the entry as it reads before the request is done. */
  describe(): EntryDraft;
  /** Whatever the request asks for that the entry's summary and changes leave out, a line each. */
  readonly requested?: readonly string[];
  /** What a player asserts, such as a price. The GM approves these unless the campaign's `approval` is "none". */
  readonly claims?: readonly string[];
  /** Reasons to wait for the GM that hold whatever the campaign's `approval` is. */
  readonly gmReasons?: readonly string[];
  /** The request affects nobody else, so it does not wait even when `approval` is "all". */
  readonly harmless?: boolean;
  /** The characters whose owners must agree. */
  readonly consent?: readonly Ref[];
  readonly costs?: readonly Cost[];
  /** Other characters may still join. */
  readonly open?: boolean;
  /** Rolls any dice and stages the changes. It must not refuse once a die is rolled. */
  apply(): Applied;
}

/** A kind of request that may have to wait. Its terms are stored with the entry, and are checked again on approval. */
export interface Proposal<Terms extends Fields = Fields> {
  readonly id: string;
  readonly terms: z.ZodType<Terms>;
  /** Returns the part of the terms that makes two requests the same request. By default that is all of them. */
  identity?(terms: Terms): unknown;
  check(call: Call, by: Member, terms: Terms, gmChanges?: GmChanges): CheckedRequest;
}

export function proposal<Terms extends Fields>(declaration: Proposal<Terms>): Proposal<Terms> {
  return declaration;
}

/** Returns what a request still waits for, if anything. `agreed` holds the characters whose owners have agreed. */
export function waitingFor(
  call: Call,
  by: Member,
  checked: CheckedRequest,
  agreed: readonly string[],
): Waiting | undefined {
  const { claims = [], gmReasons = [], costs = [], open = false } = checked;
  const { approval } = call.store.state.get("policy");
  const player = by.role === "player";
  const gm = [...gmReasons, ...(player && approval !== "none" ? claims : [])];
  if (player && approval === "all" && !checked.harmless && gm.length === 0) gm.push("the GM approves everything");
  const unanswered = player ? (checked.consent ?? []).filter(({ id }) => !agreed.includes(id)) : [];
  const askedAgain = costs.filter((cost) => hasRisen(cost) && !unanswered.some(({ id }) => id === cost.id));
  const consent = [...unanswered, ...askedAgain.map(({ id, name }) => ({ id, name }))];
  return gm.length > 0 || consent.length > 0 || open
    ? { gm, consent, open, costs: checked.costs && [...costs] }
    : undefined;
}

function withSheets(entry: Entry, { sheets }: Applied): ActionAnswer {
  if (!sheets || sheets.length === 0 || sheets.length > LIMITS.party) return entry;
  return { ...entry, ...(sheets.length === 1 ? { character: sheets[0] } : { party: [...sheets] }) };
}

/** Refuses a request that its member already has waiting, and one more than a member may have waiting. */
function checkCanWait<Terms extends Fields>({ store, member }: Call, kind: Proposal<Terms>, terms: Terms): void {
  const identityOf = (typed: Fields): unknown => JSON.parse(JSON.stringify(kind.identity?.(typed as Terms) ?? typed));
  const identity = identityOf(terms);
  const pending = store.entries.pendingOf(member.id);
  for (const { entry } of pending) {
    if (entry.request?.proposal === kind.id && isDeepStrictEqual(identityOf(entry.request.terms), identity)) {
      throw conflict("already-waiting", `You have already asked for that. It is waiting as entry ${entry.id}.`);
    }
  }
  if (pending.length >= CAMPAIGN_LIMITS.pendingPerMember) {
    throw pastLimit(
      `You already have ${CAMPAIGN_LIMITS.pendingPerMember} requests waiting. Decline one of them first.`,
    );
  }
}

/** Carries out a request at once, or records it as pending if it has to wait. */
export function submit<Terms extends Fields>(call: Call, kind: Proposal<Terms>, terms: Terms): ActionAnswer {
  checkLogHasRoom(call);
  const checked = kind.check(call, call.member, terms);
  const waiting = waitingFor(call, call.member, checked, []);
  if (!waiting) {
    const applied = checked.apply();
    return withSheets(record(call, { ...checked.describe(), proposal: undefined, ...applied.entry }), applied);
  }
  checkCanWait(call, kind, terms);
  return record(call, {
    ...checked.describe(),
    status: "pending",
    requested: checked.requested,
    waiting,
    request: { proposal: kind.id, terms, agreed: [] },
  });
}

/** Carries out the request of a pending entry. The entry keeps its `requested` lines. */
export function carryOut(call: Call, stored: EntryRecord, checked: CheckedRequest): ActionAnswer {
  const applied = checked.apply();
  const entry = revise(call, stored, {
    ...checked.describe(),
    ...applied.entry,
    status: "done",
    order: call.store.entries.nextOrder(),
    settled: settledBy(call),
    waiting: undefined,
    request: undefined,
    // This is the sheet that was shown for approval, and not the kind of request.
    proposal: undefined,
  });
  countFaces(call.store, { id: entry.id, rolls: [], ...applied.entry });
  return withSheets(entry, applied);
}

export function declineEntry(call: Call, stored: EntryRecord, reason?: string): Entry {
  return revise(call, stored, {
    status: "declined",
    settled: settledBy(call, reason),
    waiting: undefined,
    request: undefined,
  });
}
