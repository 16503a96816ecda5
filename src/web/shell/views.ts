import type { FunctionComponent } from "preact";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { RollView } from "../roll/index.tsx";
import { lazy } from "./lazy.tsx";
import { ICONS } from "./tabs.tsx";

/** What the shell gives each view. */
export interface ViewProps {
  /** The one picked in the masthead. */
  ruleset: RulesetEntry;
  /** The steps of the address after the view's name: `#/campaign/abc/gm` gives `["abc", "gm"]`. */
  path: readonly string[];
}

export interface View {
  id: string;
  title: string;
  /** A view without one has no tab. */
  icon?: string;
  Body: FunctionComponent<ViewProps>;
  /** It chooses its own rule set, so the masthead offers no choice. */
  ownRuleset?: boolean;
  /** It starts afresh when the rule set changes. */
  perRuleset?: boolean;
}

export const VIEWS: readonly [View, ...View[]] = [
  {
    id: "roll",
    title: "Roll",
    icon: ICONS.die,
    Body: RollView,
    perRuleset: true,
  },
  {
    id: "characters",
    title: "Characters",
    icon: ICONS.person,
    Body: lazy(async () => (await import("../characters/index.tsx")).CharactersView),
  },
  {
    id: "travel",
    title: "Travel",
    icon: ICONS.map,
    Body: lazy(async () => (await import("../travel/index.tsx")).TravelView),
    ownRuleset: true,
  },
  {
    id: "campaign",
    title: "Campaign",
    icon: ICONS.flag,
    Body: lazy(async () => (await import("../campaign/index.tsx")).CampaignsView),
    ownRuleset: true,
  },
  {
    id: "house-rules",
    title: "House rules",
    icon: ICONS.book,
    Body: lazy(async () => (await import("../house-rules/index.tsx")).HouseRulesView),
    perRuleset: true,
  },
  {
    id: "backup",
    title: "Backup",
    Body: lazy(async () => (await import("../backup/index.tsx")).BackupView),
    ownRuleset: true,
  },
];
