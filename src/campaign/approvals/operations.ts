import { text } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import { action, rulingFields } from "../actions/action.ts";
import { checkOnlyGm } from "../actions/permission.ts";
import { characterField, checkControl, findActive, onlyCharacter } from "../characters/find.ts";
import { handOver, newCharacter } from "../characters/operations.ts";
import { edit } from "../characters/sheets.ts";
import { chatLink } from "../chat-links/link-request.ts";
import type { ActionAnswer, Entry, Member, Ref, Waiting } from "../contract.ts";
import { gift } from "../gifts/operations.ts";
import { findEntry, ofEntry, revise, settledBy } from "../log/ledger.ts";
import { type Call, operation } from "../operation.ts";
import { sharing } from "../projects/operations.ts";
import { conflict, forbidden, stop } from "../refusals.ts";
import { characterKey } from "../state.ts";
import type { Filed, StoredEntry } from "../storage/entries.ts";
import { carryOut, type Deed, type Proposal, type Ruling, waitingFor } from "./proposals.ts";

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

/** Checks a request again, as whoever made it. */
function deedOf(call: Call, { entry }: Filed, request: Request, ruling?: Ruling): [by: Member, deed: Deed] {
  const by = call.store.members.get(entry.by.id);
  const kind = PROPOSALS.find(({ id }) => id === request.proposal);
  if (!by || !kind) stop(conflict("lapsed", `Entry ${entry.id} can no longer be carried out. Decline it.`, "entry"));
  return [by, kind.deed(call, by, orThrow(read(kind.terms, request.terms)), ruling)];
}

/** Carries it out if it has nothing left to wait for. */
function advance(call: Call, filed: Filed, request: Request): ActionAnswer {
  const [by, deed] = deedOf(call, filed, request);
  const waiting = waitingFor(call, by, deed, request.agreed);
  return waiting ? revise(call, filed, { ...deed.line(), waiting, request }) : carryOut(call, filed, deed);
}

function ownAmong({ store, member }: Call, characters: readonly Ref[]): string[] {
  return characters.map(({ id }) => id).filter((id) => store.state.get(characterKey(id))?.owner === member.id);
}

const NOT_ASKED = forbidden("not-asked", "That entry is not waiting for you.", "entry");

export const approve = operation({
  who: "member",
  route: "POST /approve",
  summary: "Approve what waits, as the GM or as an owner whose consent is awaited",
  answer: "The entry: done, or still pending if it waits for someone else.",
  input: ofEntry.extend(rulingFields),
  example: { entry: 7 },
  run(call, { entry, ...ruling }) {
    const { filed, waiting, request } = findPending(call, entry);
    if (call.member.role === "gm") return carryOut(call, filed, deedOf(call, filed, request, ruling)[1]);
    checkOnlyGm(call.member, ruling, Object.keys(rulingFields));
    const own = ownAmong(call, waiting.consent);
    const starts = waiting.open && filed.entry.by.id === call.member.id;
    if (own.length === 0 && !starts) stop(NOT_ASKED);
    const terms = starts ? { ...request.terms, open: undefined } : request.terms;
    return advance(call, filed, { ...request, terms, agreed: [...request.agreed, ...own] });
  },
});

export function declineEntry(call: Call, filed: Filed, reason?: string): Entry {
  return revise(call, filed, {
    status: "declined",
    settled: settledBy(call, reason),
    waiting: undefined,
    request: undefined,
  });
}

export const decline = operation({
  who: "member",
  route: "POST /decline",
  summary: "Decline what waits, withdraw your own request, or leave an open group activity",
  answer: "The entry: declined or, if you left it, still pending.",
  input: ofEntry.extend({ reason: text.optional() }),
  example: { entry: 7 },
  run(call, { entry, reason }) {
    const { filed, waiting, request } = findPending(call, entry);
    const { by, characters } = filed.entry;
    if (call.member.role === "gm" || by.id === call.member.id) return declineEntry(call, filed, reason);
    const own = ownAmong(call, waiting.open ? characters : waiting.consent);
    if (own.length === 0) stop(NOT_ASKED);
    if (!waiting.open) return declineEntry(call, filed, reason);
    const without = (ids: readonly string[]): string[] => ids.filter((id) => !own.includes(id));
    const terms = { ...request.terms, characters: without(characters.map(({ id }) => id)) };
    return advance(call, filed, { ...request, terms, agreed: without(request.agreed) });
  },
});

export const joinAction = operation({
  who: "member",
  route: "POST /actions/join",
  summary: "Join a group activity that is open",
  answer: "Its entry, still pending.",
  input: ofEntry.extend({ character: characterField.optional() }),
  example: { entry: 7, character: "Torvald" },
  run(call, { entry, character }) {
    const { filed, waiting, request } = findPending(call, entry);
    if (!waiting.open) stop(conflict("not-open", `Entry ${entry} is not open to others.`, "entry"));
    const joiner =
      character === undefined ? onlyCharacter(call, "character") : findActive(call, character, "character");
    checkControl(call.member, joiner, "character");
    const characters = [...new Set([...filed.entry.characters.map(({ id }) => id), joiner.id])];
    const agreed = [...new Set([...request.agreed, joiner.id])];
    return advance(call, filed, { ...request, terms: { ...request.terms, characters }, agreed });
  },
});
