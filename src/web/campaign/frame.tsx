import type { ComponentChildren, FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { travelOf } from "../activity/options.ts";
import { lazy } from "../shell/lazy.tsx";
import { ICONS, type Tab, Tabs } from "../shell/tabs.tsx";
import { ActPage } from "./act/index.tsx";
import { RulingPage } from "./act/ruling.tsx";
import { HomePage } from "./board/home.tsx";
import { QueuePage } from "./board/queue.tsx";
import { PartyPage, TablePage } from "./board/table.tsx";
import { AddPage } from "./character/add.tsx";
import { CharacterPage } from "./character/index.tsx";
import { useInviteCheck } from "./components/access-links.tsx";
import type { ConnectionState } from "./connection/live.ts";
import { type PageProps, useBoard, waitingForMe } from "./context.ts";
import { RosterPage } from "./ledger/roster.tsx";
import { StatementPage } from "./ledger/statement.tsx";
import { LogPage } from "./log/index.tsx";
import { RecapPage } from "./log/recap.tsx";
import { lastScreen, ResultPage } from "./log/result.tsx";
import { ChatPage } from "./manage/chat.tsx";
import { MorePage } from "./manage/index.tsx";
import { PeoplePage } from "./manage/people.tsx";
import { SettingsPage } from "./manage/settings.tsx";
import { WorldPage } from "./manage/world.tsx";
import { OfferPage } from "./menu/offer-page.tsx";

interface Page {
  Body: FunctionComponent<PageProps>;
  /** The id of the tab that it is under. Default: the first. */
  tab?: string;
  /** Only a GM can open it. */
  gm?: boolean;
}

const HOME: Page = { Body: HomePage };

/** The pages, by the first step of the address. Only the editors load later, so the rest open on a bad connection too. */
const PAGES = new Map<string, Page>([
  ["table", { Body: TablePage, tab: "table" }],
  ["party", { Body: PartyPage, tab: "table" }],
  ["character", { Body: CharacterPage }],
  ["add", { Body: AddPage }],
  ["waiting", { Body: QueuePage }],
  ["do", { Body: OfferPage }],
  ["act", { Body: ActPage }],
  ["ruling", { Body: RulingPage, gm: true }],
  ["result", { Body: ResultPage }],
  ["log", { Body: LogPage, tab: "log" }],
  ["recap", { Body: RecapPage, tab: "log" }],
  ["map", { Body: lazy(async () => (await import("./map/index.tsx")).MapPage), tab: "map" }],
  ["more", { Body: MorePage, tab: "more" }],
  ["statement", { Body: StatementPage }],
  ["roster", { Body: RosterPage, tab: "more", gm: true }],
  ["people", { Body: PeoplePage, tab: "more", gm: true }],
  ["settings", { Body: SettingsPage, tab: "more", gm: true }],
  ["world", { Body: WorldPage, tab: "more", gm: true }],
  ["rules", { Body: lazy(async () => (await import("./manage/rules.tsx")).RulesPage), tab: "more" }],
  ["chat", { Body: ChatPage, tab: "more" }],
]);

const STATUSES: Record<ConnectionState["status"], string> = {
  connecting: "Connecting",
  live: "Live",
  lost: "Reconnecting",
  paused: "Paused",
};

interface Props {
  path: readonly string[];
  status: ConnectionState["status"];
  onRetry(): void;
}

/** The campaign's name and tabs, around the page that is open. */
export function Frame({ path: [name = "", ...at], status, onRetry }: Props): ComponentChildren {
  const board = useBoard();
  const { campaign, settings, activities, membership, isGm, to } = board;
  const asked = PAGES.get(name);
  const page = asked && (isGm || !asked.gm) ? asked : HOME;
  const hasMap = travelOf(activities) !== undefined && (isGm || settings.hasMap);
  const tabs: Tab[] = [
    ...(isGm ? [] : [{ id: "", title: "You", icon: ICONS.person }]),
    { id: isGm ? "" : "table", title: "Table", icon: ICONS.flag },
    { id: "log", title: "Log", icon: ICONS.book },
    ...(hasMap ? [{ id: "map", title: "Map", icon: ICONS.map }] : []),
    { id: "more", title: isGm ? "Manage" : "Settings", icon: ICONS.sliders },
  ];

  const leaf = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    leaf.current?.focus({ preventScroll: true });
    scrollTo({ top: 0, behavior: "instant" });
  }, [page, page.Body === CharacterPage && at.join()]);

  if (!["do", "act", "ruling", "result"].includes(name)) lastScreen.address = location.hash;

  useInviteCheck();
  const waiting = waitingForMe(board).length;
  return (
    <div class="stack campaign">
      <div class="banner">
        <div>
          <h2>{campaign.name}</h2>
          <p class="hint">
            {campaign.date} · {campaign.you.name} ·{" "}
            <span class={`line ${status}`} role="status">
              {STATUSES[status]}
            </span>
          </p>
        </div>
        {name !== "waiting" && (waiting > 0 || (isGm && campaign.pendingTotal > 0)) && (
          <a class={waiting > 0 ? "button primary" : "button quiet"} href={to("waiting")}>
            {waiting > 0 ? `${waiting} waiting` : "Requests"}
          </a>
        )}
        <Tabs
          label="Campaign"
          tabs={tabs}
          current={tabs.find(({ id }) => id === page.tab)?.id ?? ""}
          addressOf={(id) => (id ? to(id) : to())}
        />
      </div>
      {(status === "lost" || status === "paused") && (
        <p class="notice row spread">
          {status === "lost"
            ? "The connection has dropped. The board will catch up once it is back."
            : "This campaign is open in too many of your tabs, so this one has paused."}
          <button type="button" class="quiet" onClick={onRetry}>
            Try now
          </button>
        </p>
      )}
      <div ref={leaf} class="stack leaf" tabIndex={-1}>
        {isGm && !membership.saved && page === HOME && (
          <p class="notice narrow">
            <a href={to("more")}>Save your GM link.</a> If this browser forgets it, you can't get back in.
          </p>
        )}
        {page.tab === "more" && name !== "more" && (
          <a class="button quiet back" href={to("more")}>
            ‹ {isGm ? "Manage" : "Settings"}
          </a>
        )}
        <page.Body at={page === HOME ? [] : at} />
      </div>
    </div>
  );
}
