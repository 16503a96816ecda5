import type { Roll } from "../../engine/dice/dice.ts";
import type { Details, Fields, Time } from "../../engine/run/activity.ts";
import type { Change } from "../../engine/sheet/changes.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Ref } from "../state.ts";

export type { Ref };

export type EntryStatus = "done" | "pending" | "declined" | "undone";

export type EntryKind =
  | "action"
  | "roll"
  | "character"
  | "gift"
  | "project"
  | "downtime"
  | "place"
  | "settings"
  | "people"
  | "undo"
  | "reveal"
  | "findings"
  | "life"
  | "party"
  | "session"
  | "upkeep"
  | "note";

/** What one character pays for a waiting action. */
export interface Cost extends Ref {
  cp: number;
  /** The lower cost that the owner was shown before. It is present until they agree to the new one. */
  earlierCp?: number;
}

/** What a pending entry waits for. */
export interface Waiting {
  /** Why the GM is asked, a phrase each. Empty if the GM is not. */
  gm: string[];
  /** The characters whose owners have yet to agree. */
  consent: Ref[];
  /** The players among those owners. The GM cannot agree for them, and can only overrule them one by one. */
  players?: Ref[];
  /** Others may still join, until whoever proposed it approves. */
  open: boolean;
  /** For an action, a cost for each of its characters. */
  costs?: Cost[];
}

/** One line of the log, as its reader may see it. */
export interface Entry {
  /** Counts up from 1 in each campaign. An approved entry keeps its id. */
  id: number;
  /** Rises in the order in which things happened. A request that waited moves up when it is carried out. */
  order: number;
  kind: EntryKind;
  status: EntryStatus;
  /** When it was made, in ISO 8601. */
  at: string;
  /** The campaign's day, and its date if the campaign has a calendar. */
  day: number;
  date?: string;
  by: Ref;
  characters: Ref[];
  title: string;
  summary: string;
  rolls: Roll[];
  changes: Change[];
  /** Shows the public part to anyone. */
  link: string;
  /** The address of a PNG of a journey, as the players know it. */
  picture?: string;
  note?: string;

  ruleset?: string;
  activity?: string;
  options?: Fields;
  /** The options that the GM typed and owns. For the GM only. */
  gmOptions?: Fields;
  outcome?: string;
  story?: readonly string[];
  details?: Details;
  time?: Time;
  repeats?: number;
  /** "table": the GM typed the faces in. */
  dice?: "server" | "table";
  /** Players get none of an entry that has a secret roll, until it is revealed. */
  seed?: string;
  /** Part of it is for the GM only. */
  secret?: true;
  revealed?: true;
  /** What the GM has written for the players. Present, if empty, on every entry that takes findings. */
  findings?: string[];

  waiting?: Waiting;
  /** What a request that had to wait asked for besides its `changes`, a line each. It stays after approval. */
  requested?: readonly string[];
  /** What the GM changed in the request on approving it, a line each. */
  amended?: readonly string[];
  /** The fields of a sheet that wait for approval. */
  proposal?: Fields;
  /** Who approved, declined or undid it, and when. */
  settled?: { by: Ref; at: string; reason?: string };
  /** The entry that this one undoes, reveals or adds findings to. */
  about?: number;
  /** The reminders whose day this entry reached. For the GM only. */
  reminders?: string[];
  /** For a leg of a journey: the entries of the legs before it. */
  earlierLegs?: number[];
  /** It changed something that undo restores. A later entry may still stand in the way. */
  undoable?: true;
}

/** The answer to an action: its entry and, once done, the sheet or sheets as it left them. */
export interface ActionAnswer extends Entry {
  character?: Character;
  party?: Character[];
}

export interface CharacterAnswer {
  /** The character's id. */
  id: string;
  status: EntryStatus;
  /** The id of the entry that records it, or that waits. */
  entry: number;
  warnings?: string[];
}

export interface LogPage {
  /** The latest to happen comes first. */
  entries: Entry[];
  /** Send it as `before` for the next page. Absent on the last. */
  next?: number;
}

/** Sides → how often each face has come up, from 1. */
export interface Tally {
  dice: Record<string, number[]>;
}
