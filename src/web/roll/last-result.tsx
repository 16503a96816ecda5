import type { ComponentChildren } from "preact";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { announce } from "../hooks.ts";
import { ResultCard } from "../result/card.tsx";
import { canUndo, type HistoryEntry, historyOf, undo } from "../store/history.ts";
import { dropLeg } from "../store/journey.ts";
import { rosterOf } from "../store/roster.ts";
import type { LocalPlay } from "./local-play.ts";

export function UndoButton({ ruleset, entry }: { ruleset: RulesetEntry; entry: HistoryEntry }): ComponentChildren {
  const roster = rosterOf(ruleset).get();
  const take = (event: MouseEvent): void => {
    // After one undo, the next entry's button moves under the second click of a double click.
    if (event.detail > 1 || !undo(ruleset, entry)) return;
    dropLeg(ruleset.id, entry);
    announce(`Undone: ${entry.summary}`);
    // The button is about to go, and the keyboard's place must not go with it.
    document.querySelector("main")?.focus({ preventScroll: true });
  };
  return (
    canUndo(roster, entry) && (
      <button type="button" class="quiet" title={entry.summary} onClick={take}>
        Undo
      </button>
    )
  );
}

export function LastResult({ ruleset, play }: { ruleset: RulesetEntry; play: LocalPlay }): ComponentChildren {
  const history = historyOf(ruleset).get();
  if (!play.last) return null;
  const { result, entry } = play.last;
  const title = play.activities.find(({ id }) => id === result.activity)?.title ?? "";
  if (history.some(({ id, undone }) => id === entry.id && undone)) return <p class="notice">Undone: {entry.summary}</p>;
  return (
    <ResultCard key={entry.id} result={result} title={title} fresh>
      {result.details.resume !== undefined && (
        <a class="button" href="#/travel">
          Carry on
        </a>
      )}
      <UndoButton ruleset={ruleset} entry={entry} />
    </ResultCard>
  );
}
