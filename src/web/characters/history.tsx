import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { ResultCard } from "../result/card.tsx";
import { UndoButton } from "../roll/last-result.tsx";
import { historyOf } from "../store/history.ts";
import { HistoryRow } from "../table/history.tsx";
import { entryOf } from "../table/local.ts";
import { timeOf } from "../words.tsx";

const FIRST_SHOWN = 8;

export function History({ ruleset }: { ruleset: RulesetEntry }): ComponentChildren {
  const history = historyOf(ruleset).get();
  const [all, setAll] = useState(false);
  return (
    <section class="card stack tight" aria-label="History">
      <h2>History</h2>
      {history.length === 0 && <p class="hint">Rolls and edits will be listed here, where they can be undone.</p>}
      <ol class="plain ledger">
        {(all ? history : history.slice(0, FIRST_SHOWN)).map((saved) => (
          <HistoryRow
            key={saved.id}
            entry={entryOf(saved)}
            caption={timeOf(saved.at) + (saved.undone ? " · undone" : "")}
            aside={<UndoButton ruleset={ruleset} entry={saved} />}
          >
            <ResultCard result={entryOf(saved)} title={saved.link ? "Roll" : "Change"} />
          </HistoryRow>
        ))}
      </ol>
      {!all && history.length > FIRST_SHOWN && (
        <button type="button" class="quiet" onClick={() => setAll(true)}>
          Show all {history.length}
        </button>
      )}
    </section>
  );
}
