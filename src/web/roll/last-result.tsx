import type { ComponentChildren } from "preact";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { announce } from "../hooks.ts";
import type { ResultCard as Card } from "../result/card.tsx";
import { lazy } from "../shell/lazy.tsx";
import { canUndo, type HistoryEntry, historyOf, undo } from "../store/history.ts";
import { dropLeg } from "../store/journey.ts";
import { rosterOf } from "../store/roster.ts";

/** A first visit doesn't wait for the card's code. It is fetched while the first dice are rolled. */
export async function loadResultCard(): Promise<typeof Card> {
  return (await import("../result/card.tsx")).ResultCard;
}

const ResultCard = lazy(loadResultCard);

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

interface Props {
  ruleset: RulesetEntry;
  activity: ActivityEntry;
  /** The id of the entry that was just made on this screen. */
  freshId: string | undefined;
}

/** The latest roll, if it was of this activity. */
export function LastResult({ ruleset, activity, freshId }: Props): ComponentChildren {
  const entry = historyOf(ruleset)
    .get()
    .find(({ result }) => result);
  if (entry?.result?.activity !== activity.id) return null;
  if (entry.undone) return <p class="notice">Undone: {entry.summary}</p>;
  const fresh = entry.id === freshId;
  return (
    <ResultCard
      key={`${entry.id} ${fresh}`}
      result={{ ...entry.result, link: entry.link }}
      title={activity.title}
      fresh={fresh}
    >
      {entry.result.details.resume !== undefined && (
        <a class="button" href="#/travel">
          Carry on
        </a>
      )}
      <UndoButton ruleset={ruleset} entry={entry} />
    </ResultCard>
  );
}
