// Takes a waiting request one step further: someone agrees to it, joins it or leaves it.

import { orRefusal, Refusal } from "../../engine/refusal.ts";
import { listed, namesOf } from "../../engine/words.ts";
import type { GmChanges } from "../actions/terms.ts";
import type { ActionAnswer, Cost, Member, Ref, Waiting } from "../contract.ts";
import type { StoredEntry, StoredRequest } from "../log/entry.ts";
import { findEntry } from "../log/find.ts";
import { revise } from "../log/write.ts";
import type { Call } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { characterKey } from "../state.ts";
import type { EntryWithCode } from "../storage/entries.ts";
import { RefusalWithAftermath } from "../storage/store.ts";
import { describeCost, markRisenCosts } from "./costs.ts";
import { checkAgain } from "./kinds.ts";
import { previewRequest } from "./preview.ts";
import { type CheckedRequest, carryOut, playerOf, waitingFor } from "./requests.ts";

export interface Pending {
  readonly stored: EntryWithCode;
  readonly waiting: Waiting;
  readonly request: StoredRequest;
}

export function findPending({ store }: Call, id: number): Pending {
  const stored = findEntry(store, id);
  const { status, waiting, request, lapsed, settled } = stored;
  if (status === "pending" && waiting && request) return { stored, waiting, request };
  const detail = lapsed ? `Entry ${id} has lapsed. ${settled?.reason}` : `Entry ${id} is not waiting: it is ${status}.`;
  throw conflict("not-pending", detail, "entry");
}

/** The ids of those of these characters for whom a member consents. */
export function ownAmong({ store }: Call, member: Member, characters: readonly Ref[]): string[] {
  const isOwn = (ref: Ref): boolean =>
    member.role === "gm" ? !playerOf(store, ref) : store.state.get(characterKey(ref.id))?.owner === member.id;
  return characters.filter(isOwn).map(({ id }) => id);
}

interface Answer {
  /** The terms that change. */
  readonly terms?: StoredRequest["terms"];
  /** The ids of the characters whose owners agree now. */
  readonly agreeing?: readonly string[];
  /** Whether the GM's approval stands after this step. By default it stands unless the characters change. */
  readonly approved?: boolean;
}

interface Outlook {
  readonly checked: CheckedRequest;
  /** It is absent if the request has nothing left to wait for. */
  readonly waiting?: Waiting;
  /** How the entry reads while it waits. */
  readonly entry: Partial<StoredEntry>;
}

function outlookAfter(call: Call, pending: Pending, { terms: changed, agreeing = [], ...step }: Answer): Outlook {
  const { stored, request } = pending;
  const terms = { ...request.terms, ...changed };
  const approved = (step.approved ?? (request.approved && !changed?.characters)) || undefined;
  const [by, checked] = checkAgain(call, { ...stored, request: { ...request, terms } });
  const { entry, digest, costs: previewed } = previewRequest(call, checked);
  const agreed = (entry.characters ?? [])
    .map(({ id }) => id)
    .filter((id) => agreeing.includes(id) || request.agreed.includes(id));
  // An entry without a digest is from an earlier release, which did not show the cost of a purchase.
  const now = request.shown === undefined && !changed?.characters ? checked.costs : previewed;
  const before = pending.waiting.costs ?? checkAgain(call, stored)[1].costs ?? [];
  const costs = now && markRisenCosts(before, now, agreeing);
  const waiting = waitingFor(call, by, { ...checked, costs }, { agreed, approved });
  const shown = request.shown && digest;
  return {
    checked,
    waiting,
    entry: { ...entry, requested: checked.requested, request: { ...request, terms, agreed, approved, shown } },
  };
}

/** Records a step. The request is carried out if it then has nothing left to wait for. */
export function advance(call: Call, pending: Pending, step: Answer): ActionAnswer {
  const { checked, waiting, entry } = outlookAfter(call, pending, step);
  return waiting ? revise(call, pending.stored, { ...entry, waiting }) : carryOut(call, pending.stored, checked);
}

/** How a request's entry would read now, if the request would no longer do what it shows. */
function revisionOf(call: Call, pending: Pending): (Partial<StoredEntry> & { waiting: Waiting }) | undefined {
  const { shown } = pending.request;
  if (shown === undefined) return undefined;
  const outlook = orRefusal(() => outlookAfter(call, pending, { approved: false }));
  // The refusal is given when the request is carried out, unless the GM's changes overcome it.
  if (outlook instanceof Refusal || outlook.entry.request?.shown === shown) return undefined;
  return { ...outlook.entry, waiting: outlook.waiting ?? pending.waiting };
}

/** Brings the entry of a request that has changed up to date, and approves nothing. */
export function showAgain(call: Call, pending: Pending): ActionAnswer {
  const revision = revisionOf(call, pending);
  if (!revision) throw conflict("unchanged", `Entry ${pending.stored.id} still does what it shows.`, "review");
  return revise(call, pending.stored, revision);
}

/** Refuses if the request would no longer do what it shows. The entry then shows what it would do now. */
export function checkUnchanged(call: Call, pending: Pending): void {
  const revision = revisionOf(call, pending);
  if (!revision) return;
  const changes = (revision.changes ?? []).slice(0, 10).map(({ by, text }) => `${by}: ${text}`);
  const costs = changes.length > 0 ? [] : (revision.waiting.costs ?? []).filter(({ cp }) => cp > 0).map(describeCost);
  const now = [revision.summary, ...[...changes, ...costs].map((line) => `${line}.`)].join(" ");
  const detail = `Entry ${pending.stored.id} would no longer do what it showed, so it can't be approved yet. It now reads: ${now}`;
  throw new RefusalWithAftermath(conflict("request-changed", detail, "entry"), () => {
    revise(call, pending.stored, revision);
  });
}

/** "Torvald pays 30 gp", for each of a player's characters that a request waits for. */
function stakeOf(call: Call, player: Member, consent: readonly Ref[], costs: readonly Cost[] = []): string {
  const own = ownAmong(call, player, consent);
  const stakes = consent
    .filter(({ id }) => own.includes(id))
    .map((ref) => {
      const cost = costs.find(({ id, cp }) => id === ref.id && cp > 0);
      return cost ? describeCost(cost) : `${ref.name} takes part`;
    });
  return listed(stakes);
}

/** The players whose agreement a request waits for. */
export function playersAwaited({ store }: Call, { consent }: Waiting): Member[] {
  return [...new Map(consent.flatMap((ref) => playerOf(store, ref) ?? []).map((one) => [one.id, one])).values()];
}

/** It suggests the one step with which the GM can go ahead without the first of those players. */
export function waitsForPlayers(call: Call, id: number, waiting: Waiting): Refusal {
  const players = playersAwaited(call, waiting);
  const [first] = players as [Member];
  const stakes = players.map((player) => stakeOf(call, player, waiting.consent, waiting.costs)).join("; ");
  return new Refusal(
    409,
    "waits-for-player",
    `Entry ${id} waits for ${namesOf(players)} to agree: ${stakes}.`,
    "entry",
    {
      label: `Overrule ${first.name}: ${stakeOf(call, first, waiting.consent, waiting.costs)}`,
      options: { overrule: first.name },
    },
  );
}

/** The GM's approval stands for no player's, except that of one who is overruled by name. */
export function approveAsGm(call: Call, pending: Pending, gmChanges: GmChanges, overruled?: Member): ActionAnswer {
  const { id, characters, amended = [] } = pending.stored;
  const forced = overruled ? ownAmong(call, overruled, pending.waiting.consent) : [];
  if (overruled && (forced.length === 0 || overruled.role === "gm")) {
    throw conflict("not-awaited", `Entry ${id} does not wait for ${overruled.name}.`, "overrule");
  }
  // The GM's options can change what the overruled player pays.
  const { costs } = overruled && gmChanges.options ? checkAgain(call, pending.stored, gmChanges)[1] : pending.waiting;
  const overruling =
    overruled && `The GM overruled ${overruled.name}: ${stakeOf(call, overruled, pending.waiting.consent, costs)}.`;
  const stored = overruling ? { ...pending.stored, amended: [...amended, overruling] } : pending.stored;
  const agreeing = [...ownAmong(call, call.member, characters), ...forced];
  const waitsForOthers = pending.waiting.consent.filter((ref) => !agreeing.includes(ref.id));

  const { options = {}, faces, free } = gmChanges;
  const hasChanges = Object.keys(options).length > 0 || faces || free;
  const isAnswered = pending.waiting.gm.length === 0 && !pending.waiting.open;
  const hasNothingToAdd = isAnswered && waitsForOthers.length === pending.waiting.consent.length;
  if (waitsForOthers.length > 0 && (hasChanges || hasNothingToAdd)) {
    throw waitsForPlayers(call, id, { ...pending.waiting, consent: waitsForOthers });
  }

  // Only this check is made with the GM's knowledge, so only it gives the refusals that rest on a secret.
  const [, checked] = checkAgain(call, stored, gmChanges);
  if (hasChanges) return carryOut(call, stored, checked);
  const closing = pending.waiting.open ? { open: undefined } : {};
  const { waiting, entry } = outlookAfter(call, { ...pending, stored }, { terms: closing, agreeing, approved: true });
  return waiting ? revise(call, stored, { ...entry, waiting }) : carryOut(call, stored, checked);
}
