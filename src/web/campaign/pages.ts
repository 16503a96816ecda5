import type { FunctionComponent } from "preact";
import { lazy } from "../shell/lazy.tsx";
import { Board } from "./board/index.tsx";
import { LogPage } from "./log/index.tsx";
import type { PageProps } from "./session.ts";

export type Tab = "" | "act" | "log" | "more";

export interface Page {
  /** The tab that it is under. */
  tab: Tab;
  Body: FunctionComponent<PageProps>;
  gm?: boolean;
}

function page(tab: Tab, load: () => Promise<FunctionComponent<PageProps>>, gm = false): Page {
  return { tab, Body: lazy(load), gm };
}

export const BOARD: Page = { tab: "", Body: Board };

export const PAGES = new Map<string, Page>([
  ["log", { tab: "log", Body: LogPage }],
  ["act", page("act", async () => (await import("./act/index.tsx")).ActPage)],
  ["ruling", page("", async () => (await import("./act/ruling.tsx")).RulingPage, true)],
  ["add", page("", async () => (await import("./character/add.tsx")).AddPage)],
  ["character", page("", async () => (await import("./character/index.tsx")).CharacterPage)],
  ["give", page("", async () => (await import("./board/give.tsx")).GivePage)],
  ["downtime", page("", async () => (await import("./board/time.tsx")).DowntimePage, true)],
  ["move", page("", async () => (await import("./board/time.tsx")).MovePage, true)],
  ["projects", page("more", async () => (await import("./manage/projects.tsx")).ProjectsPage, true)],
  ["more", page("more", async () => (await import("./manage/index.tsx")).MorePage)],
  ["people", page("more", async () => (await import("./manage/people.tsx")).PeoplePage, true)],
  ["settings", page("more", async () => (await import("./manage/settings.tsx")).SettingsPage, true)],
  ["world", page("more", async () => (await import("./manage/world.tsx")).WorldPage, true)],
  ["map", page("more", async () => (await import("./manage/map.tsx")).MapPage)],
  ["rules", page("more", async () => (await import("./manage/rules.tsx")).RulesPage)],
  ["chat", page("more", async () => (await import("./manage/chat.tsx")).ChatPage)],
  ["files", page("more", async () => (await import("./manage/files.tsx")).FilesPage)],
]);
