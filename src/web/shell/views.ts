import type { FunctionComponent } from "preact";
import { RollView } from "../roll/index.tsx";
import { lazy } from "./lazy.tsx";
import type { ViewProps } from "./view.ts";

export interface View {
  id: string;
  title: string;
  /** An SVG path, 24 units square. A view without one has no tab. */
  icon?: string;
  Body: FunctionComponent<ViewProps>;
  /** It settles its own rule set, so the masthead offers none. */
  ownRuleset?: boolean;
  /** It starts afresh when the rule set changes. */
  perRuleset?: boolean;
}

export const VIEWS: readonly [View, ...View[]] = [
  {
    id: "roll",
    title: "Roll",
    icon: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5.5 9h-11zM12 2v5M21 17l-3.5-1M3 17l3.5-1",
    Body: RollView,
    perRuleset: true,
  },
  {
    id: "characters",
    title: "Characters",
    icon: "M12 3a4 4 0 100 8 4 4 0 000-8zM4 21c0-9 16-9 16 0z",
    Body: lazy(async () => (await import("../characters/index.tsx")).CharactersView),
  },
  {
    id: "travel",
    title: "Travel",
    icon: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    Body: lazy(async () => (await import("../travel/index.tsx")).TravelView),
    ownRuleset: true,
  },
  {
    id: "campaign",
    title: "Campaign",
    icon: "M5 22V3M5 4h15l-4 5 4 5H5",
    Body: lazy(async () => (await import("../campaign/index.tsx")).CampaignView),
    ownRuleset: true,
  },
  {
    id: "house-rules",
    title: "House rules",
    icon: "M4 19V5a2 2 0 012-2h14v14H6a2 2 0 000 4h14M9 8h7M9 12h4",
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
