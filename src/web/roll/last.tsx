import type { ComponentChildren } from "preact";
import type { RulesetEntry } from "../../http/catalogue.ts";
import { announce } from "../hooks.ts";
import { ResultCard } from "../result/card.tsx";
import { canUndo, type Deed, historyOf, undo } from "../store/history.ts";
import { dropLeg } from "../store/journey.ts";
import { rosterOf } from "../store/roster.ts";
import { useStored } from "../store/stored.ts";
import type { Table } from "./table.ts";

export function UndoButton({ ruleset, deed }: { ruleset: RulesetEntry; deed: Deed }): ComponentChildren {
  const roster = useStored(rosterOf(ruleset));
  const take = (): void => {
    if (!undo(ruleset, deed)) return;
    dropLeg(ruleset.id, deed);
    announce(`Undone: ${deed.summary}`);
    // The button is about to go, and the keyboard's place must not go with it.
    document.querySelector("main")?.focus({ preventScroll: true });
  };
  return (
    canUndo(roster, deed) && (
      <button type="button" class="quiet" title={deed.summary} onClick={take}>
        Undo
      </button>
    )
  );
}

/** The latest result, until it is undone. */
export function LastResult({ ruleset, table }: { ruleset: RulesetEntry; table: Table }): ComponentChildren {
  const history = useStored(historyOf(ruleset));
  if (!table.last) return null;
  const { result, deed } = table.last;
  const title = table.activities.find(({ id }) => id === result.activity)?.title ?? "";
  return (
    !history.some(({ id, undone }) => id === deed.id && undone) && (
      <ResultCard key={deed.id} result={result} title={title} fresh>
        {result.details.resume !== undefined && (
          <a class="button" href="#/travel">
            Carry on
          </a>
        )}
        <UndoButton ruleset={ruleset} deed={deed} />
      </ResultCard>
    )
  );
}
