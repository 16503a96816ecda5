import type { Fields } from "../../engine/run/activity.ts";
import type { Item } from "../../engine/sheet/character.ts";
import type { Price } from "../../engine/sheet/money.ts";
import type { EntryStatus } from "./entries.ts";
import type { Accrual, Approval, Place, Settings } from "./views.ts";

// Wherever a request names a character, it takes the id, the name, or a prefix that only one name has.

export interface CreateRequest {
  name: string;
  ruleset: string;
  approval?: Approval;
  gmName?: string;
  timeZone?: string;
}

export interface Created {
  id: string;
  gmKey: string;
  inviteKey: string;
}

export interface ActionRequest {
  activity: string;
  /** The first leads. Default: the caller's only character. */
  characters?: string[];
  options?: Fields;
  repeat?: number;
  note?: string;
  /** Wait for the GM, who can set their own options on approval. */
  ask?: boolean;
  /** Wait for others to join a group activity. Approving it yourself starts it. */
  open?: boolean;
  /** GM only: dice rolled at the table. */
  faces?: number[];
  /** GM only: it takes no allowance, and may be done anywhere. */
  free?: boolean;
}

export interface ApproveRequest extends Pick<ActionRequest, "options" | "faces" | "free"> {
  entry: number;
}

export interface DowntimeRequest {
  /** Default: 1. */
  days?: number;
  /** Default: the road. */
  place?: Place;
  /** Default: all. */
  characters?: string[];
}

export interface GiftRequest {
  /** A character or "purse". Only the GM may leave it out, and give from nowhere. */
  from?: string;
  /** A character or "purse". Absent: it is spent. */
  to?: string;
  coins?: Price;
  items?: (Pick<Item, "name"> & Partial<Item>)[];
  rations?: number;
  note?: string;
}

/** Shares the project of that name on a character's sheet or, for the GM, starts `project` from nothing. */
export interface ShareRequest {
  character?: string;
  name?: string;
  project?: Fields;
}

/** Only what is given changes. `houseRules` and `standing` change key by key, and null removes a key. */
export interface SettingsRequest extends Partial<Omit<Settings, "accrual">> {
  accrual?: (Pick<Accrual, "every" | "cap"> & Partial<Accrual>) | null;
  /** A pasted price list. Any warnings are the entry's `story`. */
  prices?: string;
}

export interface LogRequest {
  before?: number;
  limit?: number;
  character?: string;
  status?: EntryStatus;
}

export interface CharacterAnswer {
  /** The character's. */
  id: string;
  status: EntryStatus;
  /** The id of the entry that records it, or that waits. */
  entry: number;
  warnings?: string[];
}

/** What `GET export` streams. With `more`, `POST import` takes it in parts: see files/parts.ts. */
export interface CampaignFile {
  format: "interlude-campaign";
  version: 1;
  ruleset: string;
  counts: { state: number; entries: number };
  members: unknown[];
  tally: unknown;
  state: unknown[];
  entries: unknown[];
}

export interface ImportPart extends Partial<Pick<CampaignFile, "state" | "entries">> {
  /** Further parts follow. */
  more?: boolean;
}

/** How many of each have arrived. Sending a part twice does no harm. */
export interface ImportProgress {
  state: number;
  entries: number;
  done: boolean;
}
