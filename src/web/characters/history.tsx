import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { UndoButton } from "../roll/last-result.tsx";
import { historyOf } from "../store/history.ts";
import { timeOf } from "../words.tsx";

const FIRST_SHOWN = 8;
export function History({ ruleset }: { ruleset: RulesetEntry }): ComponentChildren {
  const history = historyOf(ruleset).get();
  const [all, setAll] = useState(false);
  return (
    <section class="card stack tight" aria-label="History">
      <h2>History</h2>
      {history.length === 0 && <p class="hint">Rolls and edits will be listed here, where they can be undone.</p>}
      <ol class="plain history">
        {(all ? history : history.slice(0, FIRST_SHOWN)).map((entry) => (
          <li key={entry.id}>
            <p>{entry.undone ? <s>{entry.summary}</s> : entry.summary}</p>
            <div class="row hint">
              {timeOf(entry.at)}
              {entry.undone && " · undone"}
              {entry.link && (
                <a class="button quiet" href={entry.link} target="_blank" rel="noreferrer">
                  See the roll
                </a>
              )}
              <UndoButton ruleset={ruleset} entry={entry} />
            </div>
          </li>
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
