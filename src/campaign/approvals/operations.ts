import * as z from "zod";
import { listOf, text } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { LIMITS } from "../../engine/limits.ts";
import { orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { action } from "../actions/action.ts";
import { checkOnlyGm } from "../actions/permission.ts";
import type { GmChanges } from "../actions/terms.ts";
import { gmChangeFields } from "../actions/terms.ts";
import { adjust } from "../characters/adjust.ts";
import { contactEdit } from "../characters/contacts.ts";
import { checkControl, findActive, onlyCharacter, ownCharacterField } from "../characters/find.ts";
import { handOver, newCharacter } from "../characters/operations.ts";
import { edit } from "../characters/sheets.ts";
import { chatLink } from "../chat-links/link-request.ts";
import type { Entry } from "../contract/entries.ts";
import type { ActionAnswer, Cost, Member, Ref, Waiting } from "../contract.ts";
import { gift } from "../gifts/operations.ts";
import { entryFor } from "../log/entry-view.ts";
import { entryField, findEntry, ofEntry, revise } from "../log/ledger.ts";
import { type Call, operation } from "../operation.ts";
import { partyChange } from "../parties/operations.ts";
import { sharing } from "../projects/operations.ts";
import { conflict, forbidden } from "../refusals.ts";
import { characterKey } from "../state.ts";
import type { EntryRecord, StoredEntry } from "../storage/entries.ts";
import { canApproveInBulk, hasRisen, markRisenCosts } from "./costs.ts";
import { type CheckedRequest, carryOut, declineEntry, type Proposal, waitingFor } from "./proposals.ts";

const PROPOSALS = [
  action,
  newCharacter,
  edit,
  adjust,
  contactEdit,
  handOver,
  gift,
  partyChange,
  sharing,
  chatLink,
] as Proposal[];

type Request = NonNullable<StoredEntry["request"]>;

interface Pending {
  readonly stored: EntryRecord;
  readonly waiting: Waiting;
  readonly request: Request;
}

function findPending({ store }: Call, id: number): Pending {
  const stored = findEntry(store, id);
  const { status, waiting, request } = stored.entry;
  if (status === "pending" && waiting && request) return { stored, waiting, request };
  throw conflict("not-pending", `Entry ${id} is not waiting: it is ${status}.`, "entry");
}

/** Checks a stored request again, with the rights of the member who made it. */
function checkAgain(
  call: Call,
  { stored, request }: Pending,
  gmChanges?: GmChanges,
): [by: Member, checked: CheckedRequest] {
  const { id, by: proposer } = stored.entry;
  const by = call.store.members.get(proposer.id);
  const kind = PROPOSALS.find((known) => known.id === request.proposal);
  if (!by || !kind) throw conflict("lapsed", `Entry ${id} can no longer be carried out. Decline it.`, "entry");
  return [by, kind.check(call, by, orThrow(read(kind.terms, request.terms)), gmChanges)];
}

/**
 * Changes a request's terms, and records the agreement of the characters in `agreeing`. The request is carried out if
 * it then has nothing left to wait for.
 */
function advance(call: Call, pending: Pending, changedTerms: Fields, agreeing: readonly string[]): ActionAnswer {
  const { stored } = pending;
  const terms = { ...pending.request.terms, ...changedTerms };
  const [by, checked] = checkAgain(call, { ...pending, request: { ...pending.request, terms } });
  const described = checked.describe();
  const agreed = (described.characters ?? [])
    .map(({ id }) => id)
    .filter((id) => agreeing.includes(id) || pending.request.agreed.includes(id));
  // An entry from an earlier release has no record of the costs that it showed.
  const shown = (): readonly Cost[] => pending.waiting.costs ?? checkAgain(call, pending)[1].costs ?? [];
  const costs = checked.costs && markRisenCosts(shown(), checked.costs, agreeing);
  const waiting = waitingFor(call, by, { ...checked, costs }, agreed);
  if (!waiting) return carryOut(call, stored, checked);
  return revise(call, stored, { ...described, waiting, request: { ...pending.request, terms, agreed } });
}

function ownAmong({ store, member }: Call, characters: readonly Ref[]): string[] {
  return characters.map(({ id }) => id).filter((id) => store.state.get(characterKey(id))?.owner === member.id);
}

const NOT_ASKED = forbidden("not-asked", "That entry is not waiting for you.", "entry");

/**
 * Carries out the request without waiting for any player. But a player whose cost has risen is asked again, if the
 * activity is open or the entry did not show the rise yet. If the GM sends changes, it is carried out whatever the cost.
 */
function approveAsGm(call: Call, pending: Pending, gmChanges: GmChanges): ActionAnswer {
  const { stored, waiting } = pending;
  const [, checked] = checkAgain(call, pending, gmChanges);
  const { options = {}, faces, free } = gmChanges;
  if (Object.keys(options).length > 0 || faces || free) return carryOut(call, stored, checked);
  const own = ownAmong(call, stored.entry.characters);
  const settled = waiting.open ? own : stored.entry.characters.map(({ id }) => id);
  const asksAgain = markRisenCosts(waiting.costs ?? [], checked.costs ?? [], settled).some(hasRisen);
  return asksAgain ? advance(call, pending, { open: undefined }, own) : carryOut(call, stored, checked);
}

export const approve = operation({
  who: "member",
  route: "POST /approve",
  summary: "Approve a waiting request, as the GM or as an owner who was asked to agree",
  answer: "The entry. It is done, or still pending if it waits for someone else.",
  input: ofEntry.extend(gmChangeFields),
  example: { entry: 7 },
  run(call, { entry, ...gmChanges }) {
    const pending = findPending(call, entry);
    if (call.member.role === "gm") return approveAsGm(call, pending, gmChanges);
    checkOnlyGm(call.member, gmChanges, Object.keys(gmChangeFields));
    const own = ownAmong(call, pending.waiting.consent);
    const starts = pending.waiting.open && pending.stored.entry.by.id === call.member.id;
    if (own.length === 0 && !starts) throw NOT_ASKED;
    return advance(call, pending, starts ? { open: undefined } : {}, own);
  },
});

export interface BulkApproval {
  approved: Entry[];
  /** These still wait. */
  refused: { entry: number; detail: string }[];
}

export const approveAll = operation({
  who: "gm",
  route: "POST /approve-all",
  summary: "Approve many waiting requests, oldest first",
  answer: "`approved`, the entries, and `refused`, why each of the others still waits.",
  input: z.strictObject({
    entries: listOf(entryField).optional().meta({
      title: "Entries",
      description:
        "The ids that you have seen. Default: all, except chat links and activities that are open to others.",
    }),
  }),
  example: { entries: [7, 8] },
  run(call, { entries }): BulkApproval {
    const waiting = [...call.store.entries.pending()]
      .filter(({ entry }) => canApproveInBulk(entry))
      .map(({ entry }) => entry.id);
    const result: BulkApproval = { approved: [], refused: [] };
    for (const entry of (entries ?? waiting).toSorted((a, b) => a - b).slice(0, LIMITS.list)) {
      const answer = orRefusal(() => call.perform(approve, { entry }));
      if (answer instanceof Refusal) result.refused.push({ entry, detail: answer.detail });
      else if (answer.status === "pending")
        result.refused.push({ entry, detail: "A cost has risen, so its owner is asked again." });
      else result.approved.push(entryFor(call, findEntry(call.store, entry)));
    }
    return result;
  },
});

export const decline = operation({
  who: "member",
  route: "POST /decline",
  summary: "Decline a waiting request, withdraw your own, or leave an open group activity",
  answer: "The entry. It is declined, or still pending if you only left it.",
  input: ofEntry.extend({ reason: text.optional().meta({ title: "Reason", description: "It is kept in the log." }) }),
  example: { entry: 7 },
  run(call, { entry, reason }) {
    const pending = findPending(call, entry);
    const { stored, waiting } = pending;
    const { by, characters } = stored.entry;
    if (call.member.role === "gm" || by.id === call.member.id) return declineEntry(call, stored, reason);
    const own = ownAmong(call, waiting.open ? characters : waiting.consent);
    if (own.length === 0) throw NOT_ASKED;
    const staying = characters.map(({ id }) => id).filter((id) => !own.includes(id));
    if (!waiting.open || staying.length === 0) return declineEntry(call, stored, reason);
    return advance(call, pending, { characters: staying }, []);
  },
});

export const joinAction = operation({
  who: "member",
  route: "POST /actions/join",
  summary: "Join an open group activity",
  answer: "Its entry, which is still pending.",
  input: ofEntry.extend({ character: ownCharacterField }),
  example: { entry: 7, character: "Torvald" },
  run(call, { entry, character }) {
    const pending = findPending(call, entry);
    if (!pending.waiting.open) throw conflict("not-open", `Entry ${entry} is not open to others.`, "entry");
    const joiner =
      character === undefined ? onlyCharacter(call, "character") : findActive(call, character, "character");
    checkControl(call.member, joiner, "character");
    const characters = [...new Set([...pending.stored.entry.characters.map(({ id }) => id), joiner.id])];
    return advance(call, pending, { characters }, [joiner.id]);
  },
});
