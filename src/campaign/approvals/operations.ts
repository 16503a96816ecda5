import { text } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { action, gmChangeFields } from "../actions/action.ts";
import { checkOnlyGm } from "../actions/permission.ts";
import { checkControl, findActive, onlyCharacter, ownCharacterField } from "../characters/find.ts";
import { handOver, newCharacter } from "../characters/operations.ts";
import { edit } from "../characters/sheets.ts";
import { chatLink } from "../chat-links/link-request.ts";
import type { ActionAnswer, Cost, Member, Ref, Waiting } from "../contract.ts";
import { gift } from "../gifts/operations.ts";
import { findEntry, ofEntry, revise } from "../log/ledger.ts";
import { type Call, operation } from "../operation.ts";
import { sharing } from "../projects/operations.ts";
import { conflict, forbidden, stop } from "../refusals.ts";
import { characterKey } from "../state.ts";
import type { Filed, StoredEntry } from "../storage/entries.ts";
import { hasRisen, markRisenCosts } from "./costs.ts";
import { type CheckedRequest, carryOut, declineEntry, type GmChanges, type Proposal, waitingFor } from "./proposals.ts";

const PROPOSALS = [action, newCharacter, edit, handOver, gift, sharing, chatLink] as Proposal[];

type Request = NonNullable<StoredEntry["request"]>;

interface Pending {
  readonly filed: Filed;
  readonly waiting: Waiting;
  readonly request: Request;
}

function findPending({ store }: Call, id: number): Pending {
  const filed = findEntry(store, id);
  const { status, waiting, request } = filed.entry;
  if (status === "pending" && waiting && request) return { filed, waiting, request };
  stop(conflict("not-pending", `Entry ${id} is not waiting: it is ${status}.`, "entry"));
}

/** Checks a stored request again, with the rights of the member who made it. */
function checkAgain(
  call: Call,
  { filed, request }: Pending,
  gmChanges?: GmChanges,
): [by: Member, checked: CheckedRequest] {
  const { id, by: proposer } = filed.entry;
  const by = call.store.members.get(proposer.id);
  const kind = PROPOSALS.find((known) => known.id === request.proposal);
  if (!by || !kind) stop(conflict("lapsed", `Entry ${id} can no longer be carried out. Decline it.`, "entry"));
  return [by, kind.check(call, by, orThrow(read(kind.terms, request.terms)), gmChanges)];
}

/**
 * Changes a request's terms, and records the agreement of the characters in `agreeing`. The request is carried out if
 * it then has nothing left to wait for.
 */
function advance(call: Call, pending: Pending, changedTerms: Fields, agreeing: readonly string[]): ActionAnswer {
  const { filed } = pending;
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
  if (!waiting) return carryOut(call, filed, checked);
  return revise(call, filed, { ...described, waiting, request: { ...pending.request, terms, agreed } });
}

function ownAmong({ store, member }: Call, characters: readonly Ref[]): string[] {
  return characters.map(({ id }) => id).filter((id) => store.state.get(characterKey(id))?.owner === member.id);
}

const NOT_ASKED = forbidden("not-asked", "That entry is not waiting for you.", "entry");

/**
 * A GM's approval settles everything that the entry was waiting for. The exception is a cost that has risen for a
 * player: starting an open activity asks that player again, and so does a rise that the entry did not show yet.
 */
function approveAsGm(call: Call, pending: Pending, gmChanges: GmChanges): ActionAnswer {
  const { filed, waiting } = pending;
  const [, checked] = checkAgain(call, pending, gmChanges);
  const { options = {}, faces, free } = gmChanges;
  if (Object.keys(options).length > 0 || faces || free) return carryOut(call, filed, checked);
  const own = ownAmong(call, filed.entry.characters);
  const settled = waiting.open ? own : filed.entry.characters.map(({ id }) => id);
  const asksAgain = markRisenCosts(waiting.costs ?? [], checked.costs ?? [], settled).some(hasRisen);
  return asksAgain ? advance(call, pending, { open: undefined }, own) : carryOut(call, filed, checked);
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
    const starts = pending.waiting.open && pending.filed.entry.by.id === call.member.id;
    if (own.length === 0 && !starts) stop(NOT_ASKED);
    return advance(call, pending, starts ? { open: undefined } : {}, own);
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
    const { filed, waiting } = pending;
    const { by, characters } = filed.entry;
    if (call.member.role === "gm" || by.id === call.member.id) return declineEntry(call, filed, reason);
    const own = ownAmong(call, waiting.open ? characters : waiting.consent);
    if (own.length === 0) stop(NOT_ASKED);
    const staying = characters.map(({ id }) => id).filter((id) => !own.includes(id));
    if (!waiting.open || staying.length === 0) return declineEntry(call, filed, reason);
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
    if (!pending.waiting.open) stop(conflict("not-open", `Entry ${entry} is not open to others.`, "entry"));
    const joiner =
      character === undefined ? onlyCharacter(call, "character") : findActive(call, character, "character");
    checkControl(call.member, joiner, "character");
    const characters = [...new Set([...pending.filed.entry.characters.map(({ id }) => id), joiner.id])];
    return advance(call, pending, { characters }, [joiner.id]);
  },
});
