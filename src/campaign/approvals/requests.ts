import { dequal } from "dequal";
import type * as z from "zod";
import { LIMITS } from "../../engine/limits.ts";
import { pastLimit } from "../../engine/refusal.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { GmChanges } from "../actions/terms.ts";
import type { ActionAnswer, Cost, Entry, Member, Ref, Waiting } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { asStored } from "../log/difference.ts";
import type { StoredEntry, StoredRequest } from "../log/entry.ts";
import {
  checkLogHasRoom,
  completeEntry,
  type EntryDraft,
  revise,
  settledBy,
  withChanges,
  writeEntry,
} from "../log/write.ts";
import type { Call } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { characterKey } from "../state.ts";
import type { EntryWithCode } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";
import { hasRisen } from "./costs.ts";
import { previewRequest } from "./preview.ts";

export interface Applied {
  /** The fields of the entry that read differently now that the request is done. */
  readonly entry?: Partial<StoredEntry>;
  readonly sheets?: readonly Character[];
}

/** A request that has been checked against the campaign's present state, and has not changed anything yet. */
export interface CheckedRequest {
  /** Returns the entry as it reads before the request is done. The changes that `apply` stages are added to it. */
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
  /** Stages as much as can be shown in advance. Without it, `apply` does that, and so must roll no dice. */
  tryOut?(): void;
  /** Whatever else decides what the request will do. If this changes while it waits, it has to be shown again. */
  restsOn?(): unknown;
}

/** What a request asks for, as it is stored while it waits. */
export type AnyTerms = StoredRequest["terms"];

/** A kind of request that may have to wait. Its terms are stored with the entry, and are checked again on approval. */
export interface RequestKind<Terms extends AnyTerms = AnyTerms> {
  readonly id: string;
  readonly terms: z.ZodType<Terms>;
  /** Returns the part of the terms that makes two requests the same request. By default that is all of them. */
  duplicateKey?(terms: Terms): unknown;
  check(call: Call, by: Member, terms: Terms, gmChanges?: GmChanges): CheckedRequest;
}

export function requestKind<Terms extends AnyTerms>(declaration: RequestKind<Terms>): RequestKind<Terms> {
  return declaration;
}

/** The player who consents for a character. The GM consents for one that no player owns. */
export function playerOf({ state, members }: Store, { id }: Ref): Member | undefined {
  const owner = members.get(state.get(characterKey(id))?.owner ?? "");
  return owner?.role === "player" ? owner : undefined;
}

/** The players who consent for these characters, each once. */
export function playersOf(store: Store, characters: readonly Ref[]): Member[] {
  return [...new Map(characters.flatMap((ref) => playerOf(store, ref) ?? []).map((one) => [one.id, one])).values()];
}

/** Who has agreed to a request so far. */
export type Agreement = Pick<StoredRequest, "agreed" | "approved">;

/** Returns what a request still waits for, if anything. */
export function waitingFor(
  { store }: Call,
  by: Member,
  checked: CheckedRequest,
  { agreed, approved }: Agreement = { agreed: [] },
): Waiting | undefined {
  const { claims = [], gmReasons = [], costs = [], open = false } = checked;
  const { approval } = store.state.get("policy");
  const isPlayer = by.role === "player";
  const reasons = [...gmReasons, ...(isPlayer && approval !== "none" ? claims : [])];
  if (isPlayer && approval === "all" && !checked.harmless && reasons.length === 0)
    reasons.push("the GM approves everything");
  const gm = approved ? [] : reasons;
  const unanswered = isPlayer ? (checked.consent ?? []).filter(({ id }) => !agreed.includes(id)) : [];
  const askedAgain = costs.filter((cost) => hasRisen(cost) && !unanswered.some(({ id }) => id === cost.id));
  const consent = [...unanswered, ...askedAgain.map(({ id, name }) => ({ id, name }))];
  if (gm.length === 0 && consent.length === 0 && !open) return undefined;

  const players = playersOf(store, consent).map(({ id, name }) => ({ id, name }));
  return {
    gm,
    consent,
    open,
    costs: checked.costs && [...costs],
    ...(players.length > 0 && { players }),
  };
}

function withSheets(entry: Entry, { sheets }: Applied): ActionAnswer {
  if (!sheets || sheets.length === 0 || sheets.length > LIMITS.party) return entry;
  return { ...entry, ...(sheets.length === 1 ? { character: sheets[0] } : { party: [...sheets] }) };
}

/** Refuses a request if its member already has the same one waiting, or too many. */
function checkCanWait<Terms extends AnyTerms>({ store, member }: Call, kind: RequestKind<Terms>, terms: Terms): void {
  const keyOf = (typed: AnyTerms): unknown => asStored(kind.duplicateKey?.(typed as Terms) ?? typed);
  const key = keyOf(terms);
  const pending = store.entries.pendingOf(member.id);
  for (const entry of pending) {
    if (entry.request?.proposal === kind.id && dequal(keyOf(entry.request.terms), key)) {
      throw conflict("already-waiting", `You have already asked for that. It is waiting as entry ${entry.id}.`);
    }
  }
  if (pending.length >= CAMPAIGN_LIMITS.pendingPerMember) {
    throw pastLimit(
      `You already have ${CAMPAIGN_LIMITS.pendingPerMember} requests waiting. Decline one of them first.`,
    );
  }
}

/** Rolls and stages a request. Returns the entry that tells of it. */
function applyRequest(call: Call, checked: CheckedRequest): [EntryDraft, Applied] {
  call.stopOnceChecked?.(undefined);
  call.rehearse?.(previewRequest(call, checked).entry);
  const described = checked.describe();
  const applied = checked.apply();
  // An entry's `proposal` is the sheet that is shown for approval, which a done entry no longer needs.
  return [withChanges(described, { proposal: undefined, ...applied.entry }), applied];
}

/** Carries out a request at once, or writes a pending entry if it has to wait. */
export function submit<Terms extends AnyTerms>(call: Call, kind: RequestKind<Terms>, terms: Terms): ActionAnswer {
  checkLogHasRoom(call);
  const checked = kind.check(call, call.member, terms);
  const waiting = waitingFor(call, call.member, checked);
  if (!waiting) {
    const [draft, applied] = applyRequest(call, checked);
    return withSheets(writeEntry(call, draft), applied);
  }
  checkCanWait(call, kind, terms);
  call.stopOnceChecked?.(waiting);
  const { entry, costs, digest } = previewRequest(call, checked);
  return writeEntry(call, {
    ...entry,
    status: "pending",
    requested: checked.requested,
    waiting: { ...waiting, costs },
    request: { proposal: kind.id, terms, agreed: [], shown: digest },
  });
}

/** Carries out the request of a pending entry. The entry keeps its `requested` lines. */
export function carryOut(call: Call, stored: EntryWithCode, checked: CheckedRequest): ActionAnswer {
  const [draft, applied] = applyRequest(call, checked);
  const amended = [...(stored.amended ?? []), ...(draft.amended ?? [])];
  const settled = { settled: settledBy(call), waiting: undefined, request: undefined };
  const entry = completeEntry(call, stored, {
    ...draft,
    ...settled,
    amended: amended.length > 0 ? amended : undefined,
  });
  return withSheets(entry, applied);
}

export function declineEntry(call: Call, stored: EntryWithCode, reason?: string): Entry {
  return revise(call, stored, {
    status: "declined",
    settled: settledBy(call, reason),
    waiting: undefined,
    request: undefined,
  });
}
