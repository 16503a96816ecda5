import type { FunctionComponent } from "preact";
import { lazy } from "../shell/lazy.tsx";
import { ActPage } from "./act/index.tsx";
import { RulingPage } from "./act/ruling.tsx";
import { GivePage } from "./board/give.tsx";
import { Board } from "./board/index.tsx";
import { PartyPage } from "./board/party-page.tsx";
import { DowntimePage, MovePage, SessionPage } from "./board/time.tsx";
import { AddPage } from "./character/add.tsx";
import { AdjustPage } from "./character/adjust.tsx";
import { CharacterPage } from "./character/index.tsx";
import { LogPage } from "./log/index.tsx";
import { ChatPage } from "./manage/chat.tsx";
import { FilesPage } from "./manage/files.tsx";
import { MorePage } from "./manage/index.tsx";
import { PeoplePage } from "./manage/people.tsx";
import { ProjectsPage } from "./manage/projects.tsx";
import { SettingsPage } from "./manage/settings.tsx";
import { WorldPage } from "./manage/world.tsx";
import type { PageProps } from "./session.ts";

export type Tab = "" | "act" | "log" | "more";

export interface Page {
  /** The tab that it is under. */
  tab: Tab;
  Body: FunctionComponent<PageProps>;
  gm?: boolean;
}

export const BOARD: Page = { tab: "", Body: Board };

/** All but the editors come with the board, so that they open on a bad connection too. */
export const PAGES = new Map<string, Page>([
  ["log", { tab: "log", Body: LogPage }],
  ["act", { tab: "act", Body: ActPage }],
  ["ruling", { tab: "", Body: RulingPage, gm: true }],
  ["add", { tab: "", Body: AddPage }],
  ["character", { tab: "", Body: CharacterPage }],
  ["give", { tab: "", Body: GivePage }],
  ["adjust", { tab: "", Body: AdjustPage }],
  ["session", { tab: "", Body: SessionPage, gm: true }],
  ["party", { tab: "", Body: PartyPage, gm: true }],
  ["downtime", { tab: "", Body: DowntimePage, gm: true }],
  ["move", { tab: "", Body: MovePage, gm: true }],
  ["projects", { tab: "more", Body: ProjectsPage, gm: true }],
  ["more", { tab: "more", Body: MorePage }],
  ["people", { tab: "more", Body: PeoplePage, gm: true }],
  ["settings", { tab: "more", Body: SettingsPage, gm: true }],
  ["world", { tab: "more", Body: WorldPage, gm: true }],
  ["map", { tab: "more", Body: lazy(async () => (await import("./manage/map.tsx")).MapPage) }],
  ["rules", { tab: "more", Body: lazy(async () => (await import("./manage/rules.tsx")).RulesPage) }],
  ["chat", { tab: "more", Body: ChatPage }],
  ["files", { tab: "more", Body: FilesPage }],
]);
