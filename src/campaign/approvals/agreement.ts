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
import { RefusalThatWrites } from "../storage/store.ts";
import { describeCost, markRisenCosts } from "./costs.ts";
import { checkAgain } from "./kinds.ts";
import { previewRequest } from "./preview.ts";
import { type CheckedRequest, carryOut, playerOf, playersOf, waitingFor } from "./requests.ts";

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

/** What one member does about a waiting request. */
interface Step {
  /** The terms that change. */
  readonly terms?: StoredRequest["terms"];
  /** The ids of the characters whose owners agree now. */
  readonly agreeing?: readonly string[];
  /** Whether the GM's approval stands after this step. By default it stands unless the characters change. */
  readonly approved?: boolean;
}

/** What a request would be after a step. */
interface Outlook {
  readonly checked: CheckedRequest;
  /** It is absent if the request has nothing left to wait for. */
  readonly waiting?: Waiting;
  /** How the entry reads while it waits. */
  readonly entry: Partial<StoredEntry>;
}

function outlookAfter(call: Call, pending: Pending, { terms: changed, agreeing = [], ...step }: Step): Outlook {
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

/** Takes a step. The request is carried out if it then has nothing left to wait for. */
export function advance(call: Call, pending: Pending, step: Step): ActionAnswer {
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
  throw new RefusalThatWrites(conflict("request-changed", detail, "entry"), () => {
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

/** Refuses to go on while any player has yet to agree. The refusal suggests overruling the first of them. */
export function checkNoPlayerAwaited(call: Call, id: number, { consent, costs }: Waiting): void {
  const players = playersOf(call.store, consent);
  const stakes = players.map((player) => stakeOf(call, player, consent, costs));
  const [first] = players;
  if (!first) return;
  const detail = `Entry ${id} waits for ${namesOf(players)} to agree: ${stakes.join("; ")}.`;
  throw new Refusal(409, "waits-for-player", detail, "entry", {
    label: `Overrule ${first.name}: ${stakes[0]}`,
    options: { overrule: first.name },
  });
}

/** Returns the entry with a line that says whom the GM overruled, and what that costs them. */
function withOverruling(call: Call, { stored, waiting }: Pending, player: Member, gmChanges: GmChanges): EntryWithCode {
  if (player.role === "gm" || ownAmong(call, player, waiting.consent).length === 0)
    throw conflict("not-awaited", `Entry ${stored.id} does not wait for ${player.name}.`, "overrule");
  // The GM's options can change what the overruled player pays.
  const { costs } = gmChanges.options ? checkAgain(call, stored, gmChanges)[1] : waiting;
  const line = `The GM overruled ${player.name}: ${stakeOf(call, player, waiting.consent, costs)}.`;
  return { ...stored, amended: [...(stored.amended ?? []), line] };
}

/** The GM's approval does not count as a player's agreement, unless the GM overrules that player by name. */
export function approveAsGm(call: Call, pending: Pending, gmChanges: GmChanges, overruled?: Member): ActionAnswer {
  const { gm, consent, open } = pending.waiting;
  const stored = overruled ? withOverruling(call, pending, overruled, gmChanges) : pending.stored;
  const agreeing = [
    ...ownAmong(call, call.member, stored.characters),
    ...(overruled ? ownAmong(call, overruled, consent) : []),
  ];
  const stillAwaited = consent.filter(({ id }) => !agreeing.includes(id));

  const { options = {}, faces, free } = gmChanges;
  const hasChanges = Object.keys(options).length > 0 || faces || free;
  const addsNothing = gm.length === 0 && !open && stillAwaited.length === consent.length;
  if (hasChanges || addsNothing) checkNoPlayerAwaited(call, stored.id, { ...pending.waiting, consent: stillAwaited });

  // Only this check is made with the GM's knowledge, so only it gives the refusals that rest on a secret.
  const [, checked] = checkAgain(call, stored, gmChanges);
  if (hasChanges) return carryOut(call, stored, checked);
  const terms = open ? { open: undefined } : {};
  const { waiting, entry } = outlookAfter(call, { ...pending, stored }, { terms, agreeing, approved: true });
  return waiting ? revise(call, stored, { ...entry, waiting }) : carryOut(call, stored, checked);
}
