// A request that can no longer succeed lapses by itself, and comes back if what made it lapse is undone.

import { dequal } from "dequal";
import { type Named, nameOf, sameName } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import { findActivity } from "../../engine/run/request.ts";
import { entriesChanged } from "../../engine/sheet/difference.ts";
import { needsDowntime } from "../actions/permission.ts";
import { areAll, describeGroup } from "../characters/groups.ts";
import { handOver } from "../characters/operations.ts";
import {
  changeAt,
  downtimeChange,
  type EntryDifference,
  holderName,
  type RowDifference,
  stagedDifference,
} from "../log/difference.ts";
import type { StoredEntry } from "../log/entry.ts";
import { revise, settledBy } from "../log/write.ts";
import type { Call } from "../operation.ts";
import { characterKey, idIn, isActive, isKeyOf, lifeOf, type Ref, type StateKey } from "../state.ts";
import type { EntryWithCode } from "../storage/entries.ts";
import { checkAgain } from "./kinds.ts";
import { previewRequest } from "./preview.ts";
import type { AnyTerms, CheckedRequest } from "./requests.ts";

/** The codes of the refusals that neither the GM's nor a player's agreement can overcome. */
const FINAL_CODES = [
  "dead",
  "retired",
  "nobody",
  "no-downtime",
  "no-allowance",
  "on-a-journey",
  "wrong-place",
  "not-together",
];

const MAX_NAMED = 5;

function changesToCharactersOf(
  { characters }: StoredEntry,
  rows: ReadonlyMap<StateKey, RowDifference>,
): { ref: Ref; row: RowDifference }[] {
  return characters.flatMap((ref) => {
    const row = rows.get(characterKey(ref.id));
    return row ? { ref, row } : [];
  });
}

/** Why a change to one of its characters ends a request, if it does. */
function reasonFrom({ store }: Call, entry: EntryWithCode, { id, name }: Ref, row: RowDifference): string | undefined {
  const character = store.state.get(characterKey(id));
  if (!character) return `${name} is no longer in the campaign.`;
  const mayHaveLeftPlay =
    changeAt(row, "retired") || row.sheet?.some((step) => "field" in step && step.field === "conditions");
  if (mayHaveLeftPlay && !isActive(character))
    return `${name} ${lifeOf(character) === "dead" ? "is dead" : "has retired"}.`;

  const formerOwner = changeAt(row, "owner")?.from;
  const wasSenders = formerOwner === entry.by.id && store.members.get(entry.by.id)?.role === "player";
  if (wasSenders || (formerOwner && entry.request?.proposal === handOver.id)) return `${name} has a new player.`;
  const activity = entry.activity === undefined ? undefined : findActivity(store.ruleset, store.house, entry.activity);
  if (!activity || activity instanceof Refusal) return undefined;
  if ((activity.journey || activity.shop) && changeAt(row, "where")) return `${name} has moved since this was asked.`;
  const wasOpen = downtimeChange(row).from?.open;
  const isOver = wasOpen && needsDowntime(activity, store.house) && !entry.request?.terms.free;
  return isOver ? `The downtime in which ${name} would have done this is over.` : undefined;
}

/** Checks a request as things are now. A refusal is in words that anyone may read. */
function checkNow(call: Call, entry: StoredEntry): CheckedRequest | Refusal {
  return call.store.tentatively(() => orRefusal(() => checkAgain({ ...call, seesSecrets: false }, entry)[1]));
}

function finalReason(checked: CheckedRequest | Refusal): string | undefined {
  return checked instanceof Refusal && FINAL_CODES.includes(checked.code) ? checked.detail : undefined;
}

/**
 * What a waiting entry should now show. If its request is refused for now, such as for want of coins, it says why. If
 * the request would still do the same thing, its `changes` start from the present balances.
 */
function refreshed(
  call: Call,
  entry: StoredEntry,
  checked: CheckedRequest | Refusal,
): Pick<StoredEntry, "changes" | "waiting"> {
  const { changes, waiting, request } = entry;
  if (checked instanceof Refusal) return { changes, waiting: waiting && { ...waiting, blocked: checked.detail } };
  const preview = changes.length > 0 && orRefusal(() => previewRequest(call, checked));
  const isSame = preview && !(preview instanceof Refusal) && preview.digest === request?.shown;
  return { changes: isSame ? preview.entry.changes : changes, waiting: waiting && { ...waiting, blocked: undefined } };
}

/** For a preview: the allowance and the waiting requests that the staged changes would make lapse, a sentence each. */
export function sayWhatLapses(call: Call, named: readonly Ref[] = []): string[] {
  const { state, entries, ruleset } = call.store;
  const rows = new Map(stagedDifference(call).map((row) => [row.key, row]));
  const losing = [...rows].flatMap(([key, row]) => {
    const wasOpen = downtimeChange(row).from?.open;
    return (wasOpen?.left && isKeyOf("character", key) && state.get(key)) || [];
  });
  const lapsing = entries
    .pendingWith([...rows.keys()])
    .filter((stored) => changesToCharactersOf(stored, rows).some(({ ref, row }) => reasonFrom(call, stored, ref, row)));
  const more = lapsing.length - MAX_NAMED;
  const byWhom = areAll(losing, named) ? "" : ` by ${describeGroup(losing)}`;
  return [
    ...(losing.length > 0 ? [`The last downtime's unspent ${ruleset.allowance.unit} will be lost${byWhom}.`] : []),
    ...lapsing.slice(0, MAX_NAMED).map((entry) => `${entry.by.name}'s waiting request will lapse: ${entry.summary}`),
    ...(more > 0 ? [`So will ${more} more.`] : []),
  ];
}

/** Finds a renamed contact. A difference shows that as one contact removed and a like one added in the same position. */
function renamedContact({ sheet = [] }: RowDifference): [from: string, to: string] | undefined {
  const edits = sheet.flatMap((step) =>
    step.kind === "list" && step.field === "contacts" ? entriesChanged(step.edits) : [],
  );
  const [gone, come] = [edits.find(({ to }) => !to)?.from, edits.find(({ from }) => !from)?.to];
  const unnamed = (contact: Named): unknown => ({ ...(typeof contact === "object" && contact), name: "", note: "" });
  if (!gone || !come || gone.at !== come.at || !dequal(unnamed(gone.value), unnamed(come.value))) return undefined;
  return [nameOf(gone.value), nameOf(come.value)];
}

function withNameReplaced(value: unknown, from: string, to: string): unknown {
  if (typeof value === "string") return sameName(value, from) ? to : value;
  if (Array.isArray(value)) return value.map((each) => withNameReplaced(each, from, to));
  return isRecord(value) ? termsWithNameReplaced(value, from, to) : value;
}

function termsWithNameReplaced(terms: AnyTerms, from: string, to: string): AnyTerms {
  return Object.fromEntries(Object.entries(terms).map(([key, each]) => [key, withNameReplaced(each, from, to)]));
}

/** Contacts have no ids, so a request that names one has to follow them to their new name. */
function followRenaming(call: Call, stored: EntryWithCode, [from, to]: [string, string]): void {
  const { request } = stored;
  if (!request) return;
  const terms = termsWithNameReplaced(request.terms, from, to);
  if (dequal(terms, request.terms)) return;
  const renamed = { ...request, terms };
  const shownAgain = orRefusal(() => {
    const [, checked] = checkAgain(call, { ...stored, request: renamed });
    const { entry, digest } = previewRequest(call, checked);
    return { ...entry, requested: checked.requested, request: { ...renamed, shown: request.shown && digest } };
  });
  revise(call, stored, shownAgain instanceof Refusal ? { request: renamed } : shownAgain);
}

/** The waiting requests that a change to these rows may affect. */
function affectedBy({ store }: Call, keys: readonly StateKey[]): EntryWithCode[] {
  const { entries, state } = store;
  if (keys.some((key) => key === "houseRules" || (isKeyOf("party", key) && !state.get(key))))
    return [...entries.pending()];
  const stashes = keys.filter((key) => isKeyOf("stash", key)).map((key) => holderName(store, key));
  if (stashes.length === 0) return entries.pendingWith(keys);
  return [...entries.pending()].filter(
    ({ characters, changes }) =>
      characters.some(({ id }) => keys.includes(characterKey(id))) || changes.some(({ by }) => stashes.includes(by)),
  );
}

function lapseAfter(call: Call, cause: number, difference: EntryDifference): void {
  const { entries, state } = call.store;
  if (!entries.hasPending()) return;
  const rows = new Map(difference.map((row) => [row.key, row]));
  const keys = [...rows.keys()];
  const disbanded = new Set<unknown>(
    keys.flatMap((key) => (isKeyOf("party", key) && !state.get(key) ? idIn(key) : [])),
  );
  for (const stored of affectedBy(call, keys)) {
    const changed = changesToCharactersOf(stored, rows);
    const checked = checkNow(call, stored);
    const reason = [
      Object.values(stored.request?.terms ?? {}).some((term) => disbanded.has(term)) &&
        "That party is no longer in the campaign.",
      ...changed.map(({ ref, row }) => reasonFrom(call, stored, ref, row)),
      changed.length > 0 && finalReason(checked),
    ].find(Boolean);
    const renaming = changed.map(({ row }) => renamedContact(row)).find(Boolean);
    if (reason) {
      const lapsed = { cause, waiting: stored.waiting };
      revise(call, stored, { status: "declined", settled: settledBy(call, reason), waiting: undefined, lapsed });
    } else if (renaming) followRenaming(call, stored, renaming);
    else {
      const now = refreshed(call, stored, checked);
      if (now.waiting?.blocked !== stored.waiting?.blocked || !dequal(now.changes, stored.changes))
        revise(call, stored, now);
    }
  }
}

/** Brings the requests that wait up to date with the entries that have just been written. */
export function lapseRequests(call: Call): void {
  for (const [cause, difference] of call.store.newDifferences.splice(0)) lapseAfter(call, cause, difference);
}

/** Lets the requests that an entry made lapse wait again, unless they could not succeed for some other reason. */
export function restoreLapsed(call: Call, cause: number): void {
  for (const stored of call.store.entries.lapsedBy(cause)) {
    const checked = checkNow(call, stored);
    if (!call.store.members.get(stored.by.id) || finalReason(checked)) continue;
    const now = refreshed(call, { ...stored, waiting: stored.lapsed?.waiting }, checked);
    revise(call, stored, { ...now, status: "pending", settled: undefined, lapsed: undefined });
  }
}
