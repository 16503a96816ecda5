// A request that can no longer succeed lapses by itself, and comes back if what made it lapse is undone.

import { dequal } from "dequal";
import { type Named, nameOf, sameName } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import { findActivity } from "../../engine/run/request.ts";
import { entriesChanged } from "../../engine/sheet/difference.ts";
import { needsDowntime } from "../actions/permission.ts";
import { describeGroup } from "../characters/groups.ts";
import { handOver } from "../characters/operations.ts";
import { type EntryDifference, type RowDifference, setsField, stagedDifference } from "../log/difference.ts";
import { revise, settledBy } from "../log/write.ts";
import type { Call } from "../operation.ts";
import { characterKey, type Downtime, idIn, isActive, isKeyOf, lifeOf, type Ref } from "../state.ts";
import type { EntryWithCode } from "../storage/entries.ts";
import { checkAgain } from "./kinds.ts";
import { previewRequest } from "./preview.ts";

/** The codes of the refusals that neither the GM's nor a player's agreement can overcome. */
const FINAL = [
  "dead",
  "retired",
  "nobody",
  "no-downtime",
  "no-allowance",
  "on-a-journey",
  "wrong-place",
  "not-together",
];

const MAX_TOLD = 5;

/** Why a change to one of its characters ends a request, if it does. */
function reasonFrom({ store }: Call, entry: EntryWithCode, { id, name }: Ref, row: RowDifference): string | undefined {
  const character = store.state.get(characterKey(id));
  if (!character) return `${name} is no longer in the campaign.`;
  const mayHaveLeftPlay =
    setsField(row, "retired") || row.sheet?.some((step) => "field" in step && step.field === "conditions");
  if (mayHaveLeftPlay && !isActive(character))
    return `${name} ${lifeOf(character) === "dead" ? "is dead" : "has retired"}.`;

  const formerOwner = setsField(row, "owner")?.from;
  const wasSenders = formerOwner === entry.by.id && store.members.get(entry.by.id)?.role === "player";
  if (wasSenders || (formerOwner && entry.request?.proposal === handOver.id)) return `${name} has a new player.`;
  const activity = entry.activity === undefined ? undefined : findActivity(store.ruleset, store.house, entry.activity);
  if (!activity || activity instanceof Refusal) return undefined;
  if ((activity.journey || activity.shop) && setsField(row, "where")) return `${name} has moved since this was asked.`;
  const wasOpen = (setsField(row, "schedule", "downtime")?.from as Downtime | undefined)?.open;
  const isOver = wasOpen && needsDowntime(activity, store.house) && !entry.request?.terms.free;
  return isOver ? `The downtime in which ${name} would have done this is over.` : undefined;
}

/** Why the rules would now refuse a request, in words that anyone may read. */
function refusalOf(call: Call, entry: EntryWithCode): Refusal | undefined {
  const checked = call.store.tentatively(() => orRefusal(() => checkAgain({ ...call, seesSecrets: false }, entry)));
  return checked instanceof Refusal ? checked : undefined;
}

function finalReason(refusal: Refusal | undefined): string | undefined {
  return refusal && FINAL.includes(refusal.code) ? refusal.detail : undefined;
}

/** A request that is refused for now, such as for want of coins, goes on waiting and says why. */
function noteBlocked(call: Call, stored: EntryWithCode, blocked: string | undefined): void {
  const { waiting } = stored;
  if (waiting && waiting.blocked !== blocked) revise(call, stored, { waiting: { ...waiting, blocked } });
}

/** For a preview: the allowance and the waiting requests that the staged changes would make lapse, a sentence each. */
export function sayWhatLapses(call: Call): string[] {
  const { state, entries, ruleset } = call.store;
  const rows = new Map(stagedDifference(call).map((row) => [row.key, row]));
  const losers = [...rows].flatMap(([key, row]) => {
    const wasOpen = (setsField(row, "schedule", "downtime")?.from as Downtime | undefined)?.open;
    return (wasOpen?.left && isKeyOf("character", key) && state.get(key)) || [];
  });
  const lapsing = entries.pendingWith([...rows.keys()]).filter((stored) =>
    stored.characters.some((ref) => {
      const row = rows.get(characterKey(ref.id));
      return row && reasonFrom(call, stored, ref, row);
    }),
  );
  const more = lapsing.length - MAX_TOLD;
  return [
    ...(losers.length > 0 ? [`Unspent ${ruleset.allowance.unit} will be lost by ${describeGroup(losers)}.`] : []),
    ...lapsing.slice(0, MAX_TOLD).map((entry) => `${entry.by.name}'s waiting request will lapse: ${entry.summary}`),
    ...(more > 0 ? [`So will ${more} more.`] : []),
  ];
}

/** A contact who left the list under one name and came back under another, and is otherwise the same. */
function renamedContact({ sheet = [] }: RowDifference): [from: string, to: string] | undefined {
  const edits = sheet.flatMap((step) =>
    step.kind === "list" && step.field === "contacts" ? entriesChanged(step.edits) : [],
  );
  const [gone, come] = [edits.find(({ to }) => !to)?.from, edits.find(({ from }) => !from)?.to];
  const unnamed = (contact: Named): unknown => ({ ...(contact as object), name: "", note: "" });
  if (!gone || !come || gone.at !== come.at || !dequal(unnamed(gone.value), unnamed(come.value))) return undefined;
  return [nameOf(gone.value), nameOf(come.value)];
}

function withNameReplaced(value: unknown, from: string, to: string): unknown {
  if (typeof value === "string") return sameName(value, from) ? to : value;
  if (Array.isArray(value)) return value.map((each) => withNameReplaced(each, from, to));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withNameReplaced(each, from, to)]));
}

/** Contacts have no ids, so a request that names one has to follow them to their new name. */
function followRenaming(call: Call, stored: EntryWithCode, [from, to]: [string, string]): void {
  const { request } = stored;
  const terms = withNameReplaced(request?.terms, from, to) as NonNullable<typeof request>["terms"];
  if (!request || dequal(terms, request.terms)) return;
  const renamed = { ...request, terms };
  const shownAgain = orRefusal(() => {
    const [, checked] = checkAgain(call, { ...stored, request: renamed });
    const { entry, digest } = previewRequest(call, checked);
    return { ...entry, requested: checked.requested, request: { ...renamed, shown: request.shown && digest } };
  });
  revise(call, stored, shownAgain instanceof Refusal ? { request: renamed } : shownAgain);
}

function lapseAfter(call: Call, cause: number, difference: EntryDifference): void {
  const { entries, state } = call.store;
  if (!entries.hasPending()) return;
  const rows = new Map(difference.map((row) => [row.key, row]));
  const keys = [...rows.keys()];
  const disbanded = keys.flatMap((key) => (isKeyOf("party", key) && !state.get(key) ? idIn(key) : []));
  for (const stored of disbanded.length > 0 || rows.has("houseRules")
    ? [...entries.pending()]
    : entries.pendingWith(keys)) {
    const namesDisbanded = Object.values(stored.request?.terms ?? {}).some((term) =>
      disbanded.some((id) => id === term),
    );
    const changed = stored.characters.flatMap((ref) => {
      const row = rows.get(characterKey(ref.id));
      return row ? { ref, row } : [];
    });
    const refusal = refusalOf(call, stored);
    const reason = namesDisbanded
      ? "That party is no longer in the campaign."
      : (changed.map(({ ref, row }) => reasonFrom(call, stored, ref, row)).find(Boolean) ??
        (changed.length > 0 ? finalReason(refusal) : undefined));
    const renaming = changed.map(({ row }) => renamedContact(row)).find(Boolean);
    if (reason) {
      const lapsed = { cause, waiting: stored.waiting };
      revise(call, stored, { status: "declined", settled: settledBy(call, reason), waiting: undefined, lapsed });
    } else if (renaming) followRenaming(call, stored, renaming);
    else noteBlocked(call, stored, refusal?.detail);
  }
}

/** Brings the requests that wait up to date with the entries that have just been written. */
export function lapseRequests(call: Call): void {
  for (const [cause, difference] of call.store.newDifferences.splice(0)) lapseAfter(call, cause, difference);
}

/** Lets the requests that an entry made lapse wait again, unless they could not succeed for some other reason. */
export function restoreLapsed(call: Call, cause: number): void {
  for (const stored of call.store.entries.lapsedBy(cause)) {
    const { lapsed, by } = stored;
    if (!call.store.members.get(by.id) || finalReason(refusalOf(call, stored))) continue;
    revise(call, stored, { status: "pending", waiting: lapsed?.waiting, settled: undefined, lapsed: undefined });
  }
}
