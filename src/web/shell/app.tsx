import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { membershipAt } from "../campaign/memberships.ts";
import { download } from "../download.ts";
import { Chips } from "../form/chips.tsx";
import { RULESET_SUMMARIES } from "../rulesets.build.ts";
import { useRuleset } from "../rulesets.ts";
import { chosenRuleset, DEFAULT_RULESET } from "../store/settings.ts";
import { damagedData, discardDamagedData, type StorageFault, storageFaults } from "../store/stored.ts";
import { LoadFailure, Loading } from "./lazy.tsx";
import { route } from "./route.ts";
import { Tabs } from "./tabs.tsx";
import { VIEWS } from "./views.ts";

const WORDS: Record<StorageFault, string> = {
  unsaved:
    "This browser's storage is full or turned off, so your latest changes last only while this tab is open. To keep them, open Backup at the foot of the page.",
  newer:
    "A newer version of Interlude saved data in this browser. It is untouched, and changes made here are not saved. Reload the page.",
};

function StorageNotice(): ComponentChildren {
  const damaged = damagedData();
  return (
    <>
      {storageFaults().map((fault) => (
        <p key={fault} class="notice" role="alert">
          {WORDS[fault]}
        </p>
      ))}
      {damaged.length > 0 && (
        <p class="notice row" role="alert">
          Some data in this browser could not be read. It has been set aside.
          <button type="button" onClick={() => download("interlude-damaged.txt", damaged.join("\n\n"), "text/plain")}>
            Download it
          </button>
          <button type="button" onClick={discardDamagedData}>
            Discard it
          </button>
        </p>
      )}
    </>
  );
}

/** If a view throws, the masthead and the other views keep working. */
function ErrorBoundary({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error] = useErrorBoundary((thrown) => console.error(thrown));
  return error ? <LoadFailure /> : children;
}

export function App(): ComponentChildren {
  const [name, ...path] = route.value;
  const view = VIEWS.find(({ id }) => id === name) ?? VIEWS[0];
  const chosen = chosenRuleset.get();
  const rulesetId = RULESET_SUMMARIES.some(({ id }) => id === chosen) ? chosen : DEFAULT_RULESET;
  const { ruleset, hasFailed } = useRuleset(rulesetId);

  // An open campaign has its own heading and tabs, which all stay inside it.
  const isInCampaign = view.id === "campaign" && membershipAt(path) !== undefined;

  const main = useRef<HTMLElement>(null);
  const shown = useRef(view);
  // This runs before the view's own effects, which may move the focus on to a field.
  useLayoutEffect(() => {
    document.title = `${view.title} · Interlude`;
    if (shown.current === view) return;
    shown.current = view;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [view]);

  return (
    <div class="page app">
      {!isInCampaign && (
        <header class="masthead">
          <a class="brand" href="#/roll">
            Interlude
          </a>
          <Tabs label="Views" tabs={VIEWS.filter(({ icon }) => icon)} current={view.id} addressOf={(id) => `#/${id}`} />
          {!view.ownRuleset && (
            <Chips
              class="rulesets"
              label="Game"
              choices={RULESET_SUMMARIES.map(({ id, title }) => ({ value: id, title }))}
              picked={[rulesetId]}
              onPick={(id) => chosenRuleset.update(() => id)}
            />
          )}
        </header>
      )}
      <main ref={main} class="stack" tabIndex={-1}>
        <h1 class="unseen">{view.title}</h1>
        <StorageNotice />
        {!ruleset && (hasFailed ? <LoadFailure /> : <Loading />)}
        {ruleset && (
          <ErrorBoundary key={view.id + (view.perRuleset ? ruleset.id : "")}>
            <view.Body ruleset={ruleset} path={path} />
          </ErrorBoundary>
        )}
      </main>
      {ruleset && !isInCampaign && (
        <footer class="colophon">
          Interlude is unofficial. {!view.ownRuleset && `Rules: ${ruleset.source}. `}
          <a href="#/backup">Backup</a> · <a href="/docs">API reference</a>
          {ruleset.attribution && (
            <details>
              <summary>Attribution</summary>
              {ruleset.attribution.map((notice) => (
                <p key={notice}>{notice}</p>
              ))}
            </details>
          )}
        </footer>
      )}
    </div>
  );
}
