import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { SaveKey, useInviteCheck } from "./components/access-links.tsx";
import type { ConnectionState } from "./connection/live.ts";
import { BOARD, PAGES, type Tab } from "./pages.ts";
import { useSession } from "./session.ts";

interface Props {
  path: readonly string[];
  status: ConnectionState["status"];
  onRetry(): void;
}

const STATUSES: Record<ConnectionState["status"], string> = {
  connecting: "Connecting",
  live: "Live",
  lost: "Reconnecting",
  paused: "Paused",
};

/** The campaign's name and tabs, around the page that is open. */
export function Frame({ path: [name = "", ...at], status, onRetry }: Props): ComponentChildren {
  const { campaign, ruleset, isGm, to } = useSession();
  const asked = PAGES.get(name);
  const page = asked && (isGm || !asked.gm) ? asked : BOARD;
  const tabs: [Tab, string][] = [
    ["", "Board"],
    ["act", "Act"],
    ["log", "Log"],
    ["more", isGm ? "Manage" : "More"],
  ];

  const leaf = useRef<HTMLDivElement>(null);
  useEffect(() => {
    leaf.current?.focus({ preventScroll: true });
    scrollTo({ top: 0, behavior: "instant" });
  }, [page]);

  useInviteCheck();
  const waiting = campaign.pendingTotal;
  return (
    <div class="stack campaign">
      <div class="banner">
        <div>
          <h2>{campaign.name}</h2>
          <p class="hint">
            {ruleset.title} · {campaign.date} · {campaign.you.name} ·{" "}
            <span class={`line ${status}`} role="status">
              {STATUSES[status]}
            </span>
          </p>
        </div>
        <nav class="leaves" aria-label="Campaign">
          {tabs.map(([tab, title]) => (
            <a key={tab} href={tab ? to(tab) : to()} aria-current={tab === page.tab ? "page" : undefined}>
              {title}
              {tab === "" && waiting > 0 && (
                <span class="count">
                  {waiting}
                  <span class="unseen"> waiting</span>
                </span>
              )}
            </a>
          ))}
        </nav>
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
        <SaveKey />
        {page.tab === "more" && name !== "more" && (
          <a class="button quiet back" href={to("more")}>
            ‹ {isGm ? "Manage" : "More"}
          </a>
        )}
        <page.Body at={at} />
      </div>
    </div>
  );
}
