import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CharacterView, Settings } from "../../campaign/contract.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { Send } from "./connection/client.ts";
import type { CampaignSnapshot } from "./connection/snapshot.ts";
import type { Membership } from "./memberships.ts";

/** What every page of an open campaign works with. */
export interface Session extends CampaignSnapshot {
  membership: Membership;
  ruleset: RulesetEntry;
  isGm: boolean;
  settings: Settings;
  /** The rule set's own and the campaign's. */
  activities: ActivityEntry[];
  /** Those who are neither dead nor retired. */
  active: CharacterView[];
  /** Those of them that this member acts for. */
  controlled: CharacterView[];
  send: Send;
  /** The address of a page. */
  to(...steps: (string | number)[]): string;
  openBoard(): void;
}

export interface PageProps {
  /** The steps after the page's name. */
  at: readonly string[];
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}
