import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import type { RulesetEntry } from "../../http/catalogue.ts";
import { call, Problem } from "../api.ts";
import { Chips } from "../form/chips.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { useAnswer } from "../hooks.ts";
import { chosenRuleset } from "../store/settings.ts";
import { useStored } from "../store/stored.ts";
import { LoadFailure } from "./lazy.tsx";
import { StorageNotice } from "./storage-notice.tsx";
import { VIEWS, type View } from "./views.ts";

function useFragment(): string[] {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setFragment(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return fragment.split("/").slice(1);
}

function Tabs({ current }: { current: View }): ComponentChildren {
  return (
    <nav class="tabs" aria-label="Views">
      {VIEWS.map(({ id, title, icon }) => (
        <a key={id} href={`#/${id}`} aria-current={id === current.id ? "page" : undefined}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
          {title}
        </a>
      ))}
    </nav>
  );
}

/** A view that fails takes only itself down. */
function ErrorBoundary({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error] = useErrorBoundary((thrown) => console.error(thrown));
  return error ? <LoadFailure /> : children;
}

export function App(): ComponentChildren {
  const [name, ...path] = useFragment();
  const view = VIEWS.find(({ id }) => id === name) ?? VIEWS[0];
  const { answer } = useAnswer("catalogue", () => call<RulesetEntry[]>("GET", "/v1/rulesets"));
  const catalogue = answer instanceof Problem ? [] : (answer ?? []);
  const chosen = useStored(chosenRuleset);
  const ruleset = catalogue.find(({ id }) => id === chosen) ?? catalogue[0];

  const main = useRef<HTMLElement>(null);
  const shown = useRef(view);
  useEffect(() => {
    document.title = `${view.title} · Interlude`;
    if (shown.current === view) return;
    shown.current = view;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [view]);

  return (
    <div class="page app">
      <header class="masthead">
        <a class="brand" href="#/roll">
          Interlude
        </a>
        <Tabs current={view} />
        {ruleset && !view.ownRuleset && (
          <Chips
            class="rulesets"
            label="Rule set"
            choices={catalogue.map(({ id, title }) => ({ value: id, title }))}
            picked={[ruleset.id]}
            onPick={(id) => chosenRuleset.update(() => id)}
          />
        )}
      </header>
      <main ref={main} class="stack" tabIndex={-1}>
        <h1 class="unseen">{view.title}</h1>
        <StorageNotice />
        {answer instanceof Problem && <ProblemNote problem={answer} />}
        {ruleset && (
          <ErrorBoundary key={view.id + (view.perRuleset ? ruleset.id : "")}>
            <view.Body catalogue={catalogue} ruleset={ruleset} path={path} />
          </ErrorBoundary>
        )}
      </main>
      {ruleset && (
        <footer class="colophon">
          Interlude is unofficial. {!view.ownRuleset && `Rules: ${ruleset.source}. `}
          <a href="/docs">API reference</a>
        </footer>
      )}
    </div>
  );
}
