import type { HexMap } from "../../engine/hex/map.ts";
import type { Options } from "../../engine/run/activity.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { Stash } from "../../engine/sheet/amounts.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import type { Purse } from "../../engine/sheet/money.ts";
import type { LastImport } from "../../importers/characters/gains.ts";
import type { Calendar } from "../../present/date.ts";
import type { Accrual, Life, Note, Policy, ProjectState } from "../state.ts";
import type { Entry, Ref } from "./entries.ts";

export type Role = "gm" | "player";
/** What waits for the GM: whatever a player asserts, everything that a player does, or nothing. */
export type Approval = Policy["approval"];

export interface Member extends Ref {
  role: Role;
}

export interface Town {
  name: string;
  level?: number;
  /** Players get it once that hex is revealed. */
  hex?: string;
  /** The roll defaults of whoever is there. For the GM only. */
  standing?: Options;
}

export type { Accrual, Life, Note, Stash };

export interface PartyView extends Ref {
  /** The ids of its members, the dead and the retired included. */
  characters: string[];
  stash: Stash;
  /** The copper of upkeep that its stash could not pay. */
  owes?: number;
}

/** With neither a town nor a hex it is no particular place. Other keys are roll defaults for those who are there, such as `terrain`. */
export interface Place {
  town?: string;
  townLevel?: number;
  hex?: string;
  [option: string]: unknown;
}

export interface CharacterView {
  id: string;
  /** A member's id. The GM acts for every character, also one whose owner has left. */
  owner: string;
  /** Whom the GM's roster names as their player, until a member takes them over. */
  player?: string;
  character: Character;
  /** The copper of upkeep or living costs that they could not pay. */
  owes?: number;
  /** What their file stated when it was last imported. It is given only when one character is read. */
  lastImport?: LastImport;
  life: Life;
  /** Their party's id. */
  party?: string;
  /** The day that they have reached. If it is past the campaign's, they are away until then. */
  day: number;
  /** On a journey it is the last known place. Players get no roll defaults. */
  place: Place;
  /** Such as "in Fallow (level 3)" or "at Black Keep". It can be empty. */
  whereabouts: string;
  /**
   * It is counted in the campaign's `unit`. `open` says that the character may spend it, `left` is all that they can
   * spend, and `banked` is the part of that which never lapses.
   */
  allowance: { open: boolean; left: number; granted: number; banked: number };
  /** They are on a journey. Doing the same activity again continues it. */
  travelling: boolean;
  /** Where that journey stands, as its `details.resume`. For the GM only. */
  journey?: unknown;
  /** It is the same for everyone on one journey. */
  journeyId?: string;
  /** The hex that the journey has really reached. For the GM only. */
  trueHex?: string;
  retired: boolean;
}

export type SharedProject = Project & Omit<ProjectState, "project">;

/** A campaign without its characters and log. */
export interface Overview {
  id: string;
  name: string;
  ruleset: string;
  /** What the allowance counts. */
  unit: string;
  approval: Approval;
  day: number;
  /** The day in the campaign's calendar, or "Day 14" if it has none. */
  date: string;
  calendar: Calendar | null;
  timeZone: string;
  /** `next` is the time of the next refill, in ISO 8601. */
  accrual: (Accrual & { next: string }) | null;
  /** The stash of those who are in no party. `purse` is its coins. */
  stash: Stash;
  purse: Purse;
  parties: PartyView[];
  towns: Town[];
  projects: SharedProject[];
  /** The notes whose day has come, until the GM removes them. Players get only those that are shared. */
  reminders: Note[];
  members: Member[];
  /** The entry that last changed the settings: fetch them again when it changes. */
  settingsEntry: number;
}

export interface CampaignView extends Overview {
  you: Member;
  characters: CharacterView[];
  /** Newest first. If they are very large, it holds fewer than `pendingTotal`, and the log has the rest. */
  pending: Entry[];
  pendingTotal: number;
  /** The newest entry's id. */
  head: number;
}

export interface Settings extends Pick<Overview, "name" | "approval" | "day" | "timeZone" | "towns" | "calendar"> {
  accrual: Accrual | null;
  /** Players get them without the GM's tables and the workings of custom activities. */
  houseRules: HouseRules;
  /** The roll defaults: values for the GM's options, such as `danger`. Empty for players. */
  standing: Options;
  /** Players get only the revealed hexes, or all with `showMap`, and never the GM's notes. */
  map: HexMap | null;
  /** True also when a player has seen none of the map, and `map` is null. */
  hasMap: boolean;
  /** The entry that last changed the map. */
  mapEntry: number;
  /** The names of the revealed hexes. */
  revealed: string[];
  showMap: boolean;
}

/**
 * What `GET /{id}/live?since=` sends. Offer the subprotocols "interlude" and the key; `since` is the last `head`
 * seen. "ping" is answered with "pong".
 */
export type LiveMessage =
  | {
      type: "hello";
      head: number;
      campaign: CampaignView;
      /** Made or changed since `since`, oldest first. */
      entries: Entry[];
      /** Those are only the newest: drop the log that you hold, and page back from them. */
      gap: boolean;
    }
  | {
      type: "change";
      head: number;
      /** New or changed: replace by id, as with `characters`. */
      entries: Entry[];
      characters: CharacterView[];
      /** The ids of characters whose making was undone. */
      gone: string[];
      /** Present when any of it changed. */
      overview?: Overview;
      pendingTotal: number;
    }
  | { type: "bye"; code: CloseCode };

/**
 * Why the server ends a feed. 4401: the key was replaced, or its member removed. 4404: the campaign was deleted.
 * 4409: the member's role changed, so connect again. 4429: the member opened too many others.
 */
export type CloseCode = 4401 | 4404 | 4409 | 4429;
