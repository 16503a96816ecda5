import { dequal } from "dequal/lite";
import type { CampaignView, Entry, LiveMessage } from "../../../campaign/contract.ts";

/** Past this many, the log is fetched afresh, so that a board left open for weeks stays small. */
const MAX_LIVE_ENTRIES = 1_000;

type Update = Exclude<LiveMessage, { type: "bye" }>;

/** The campaign as this browser knows it. */
export interface CampaignSnapshot {
  campaign: CampaignView;
  /** The latest version of each entry that has come in live. It overrules a fetched page. */
  liveEntries: ReadonlyMap<number, Entry>;
  /** Rises whenever the campaign changes. */
  version: number;
  /** Rises when fetched pages of the log can no longer be trusted. */
  logVersion: number;
  /** Rises when the settings may have changed although `settingsEntry` has not. */
  settingsVersion: number;
}

export function freshSnapshot(campaign: CampaignView, old?: CampaignSnapshot): CampaignSnapshot {
  return {
    campaign,
    liveEntries: new Map(),
    version: (old?.version ?? 0) + 1,
    logVersion: (old?.logVersion ?? 0) + 1,
    settingsVersion: (old?.settingsVersion ?? 0) + 1,
  };
}

/** Replaces by id, in place, and adds the rest at the end. */
export function mergedById<T extends { id: string | number }>(old: Iterable<T>, changed: Iterable<T>): T[] {
  return [...new Map([...old, ...changed].map((each) => [each.id, each])).values()];
}

export function newestFirst(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => b.order - a.order);
}

function changed(old: CampaignView, message: Update): CampaignView {
  if (message.type === "hello") return message.campaign;
  const { overview, characters, gone, entries, head, pendingTotal } = message;
  return {
    ...old,
    ...overview,
    head,
    pendingTotal,
    you: overview?.members.find(({ id }) => id === old.you.id) ?? old.you,
    characters: mergedById(old.characters, characters).filter(({ id }) => !gone.includes(id)),
    pending: newestFirst(mergedById(old.pending, entries)).filter(({ status }) => status === "pending"),
  };
}

export function withMessage(old: CampaignSnapshot, message: Update): CampaignSnapshot {
  const campaign = changed(old.campaign, message);
  const lost = message.type === "hello" && message.gap;
  // A new role sees the same entries differently.
  const startsAfresh = lost || campaign.you.role !== old.campaign.you.role || old.liveEntries.size > MAX_LIVE_ENTRIES;
  const kept = startsAfresh ? freshSnapshot(campaign, old) : old;
  return {
    ...kept,
    // The first message mostly repeats the campaign that was just fetched.
    version: old.version + Number(message.type === "change" || !dequal(campaign, old.campaign)),
    campaign,
    liveEntries: new Map([...kept.liveEntries, ...message.entries.map((entry) => [entry.id, entry] as const)]),
    settingsVersion: kept.settingsVersion + Number(message.entries.some(({ kind }) => kind === "undo")),
  };
}

/** Leaves out each entry that another one is about. An entry that is undone or revealed comes with one that says so. */
export function withoutAmended(entries: readonly Entry[]): Entry[] {
  return entries.filter(({ id }) => !entries.some(({ about }) => about === id));
}
