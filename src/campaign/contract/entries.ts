import type { Character } from "../../engine/sheet/character.ts";
import type { Cost, StoredEntry, Waiting, Without } from "../log/entry.ts";
import type { Ref } from "../state.ts";

export type { Cost, Ref, Waiting };

export type EntryStatus = StoredEntry["status"];
export type EntryKind = StoredEntry["kind"];

/** One line of the log, as its reader may see it. log/entry-view.ts says who gets which field. */
export type Entry = Without<StoredEntry, "veiled" | "withheld" | "request" | "lapsed"> & {
  /** A request that waited moves up in this order when it is carried out. */
  order: number;
  /** Its status is "declined", but nobody declined it: it could no longer succeed. */
  lapsed?: true;
  /** The date of its `day`, if the campaign has a calendar. */
  date?: string;
  /** Shows the public part to anyone. */
  link: string;
  /** The address of a PNG of a journey, as the players know it. */
  picture?: string;
};

/** The answer to an action: its entry and, once done, the sheet or sheets as it left them. */
export type ActionAnswer = Entry & { character?: Character; party?: Character[] };

export interface CharacterAnswer {
  /** The character's id. */
  id: string;
  status: EntryStatus;
  /** The id of its entry in the log. */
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
