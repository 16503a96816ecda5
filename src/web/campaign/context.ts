import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CharacterView, Settings } from "../../campaign/contract.ts";
import type { Menu } from "../../campaign/menu/contract.ts";
import type { Amount } from "../../engine/sheet/amounts.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { type Answer, useAnswer } from "../hooks.ts";
import type { AnswerFor, RequestFor, Route, Send } from "./connection/client.ts";
import type { CampaignSnapshot } from "./connection/snapshot.ts";
import type { Membership } from "./memberships.ts";

/** What every page of an open campaign works with. */
export interface Board extends CampaignSnapshot {
  membership: Membership;
  ruleset: RulesetEntry;
  isGm: boolean;
  settings: Settings;
  /** The rule set's activities and the campaign's custom ones. */
  activities: ActivityEntry[];
  /** What this campaign's sheets count, such as coins and XP. */
  amounts: readonly Amount[];
  /** Those who are neither dead nor retired. */
  active: CharacterView[];
  /** The active characters that this member acts for. */
  controlled: CharacterView[];
  /** What this member can do now: a player's own character's menu, or the GM's for the whole table. */
  menu: Menu | undefined;
  send: Send;
  /** The address of a page. */
  to(...steps: (string | number)[]): string;
}

export interface PageProps {
  /** The steps after the page's name. */
  at: readonly string[];
}

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  const board = useContext(BoardContext);
  if (!board) throw new Error("No campaign is open.");
  return board;
}

/** The ids of the entries that wait for this member's answer. */
export function waitingForMe({ menu, campaign, isGm }: Board): number[] {
  const isOffered = (id: number): boolean =>
    !!menu?.offers.some(({ name, entry }) => entry === id && (name === "approve" || name === "join"));
  // A request that the GM can't approve at the moment is still theirs to answer.
  return campaign.pending.flatMap(({ id, waiting }) => (isOffered(id) || (isGm && waiting?.gm.length) ? id : []));
}

/** Reads something from the campaign, and again whenever the campaign changes. With no request, it reads nothing. */
export function useRead<R extends Route>(route: R, request: RequestFor<R> | undefined, wait = 0): Answer<AnswerFor<R>> {
  const { send, version } = useBoard();
  return useAnswer(request && JSON.stringify([route, request, version]), () => send(route, request), wait);
}
