import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RulesetEntry } from "../../http/catalogue.ts";
import { UndoButton } from "../roll/last.tsx";
import { historyOf } from "../store/history.ts";
import { useStored } from "../store/stored.ts";
import { timeOf } from "../words.tsx";

const FIRST_SHOWN = 8;
export function History({ ruleset }: { ruleset: RulesetEntry }): ComponentChildren {
  const history = useStored(historyOf(ruleset));
  const [all, setAll] = useState(false);
  return (
    <section class="card stack tight" aria-label="History">
      <h2>History</h2>
      {history.length === 0 && <p class="hint">Rolls and edits will be listed here, where they can be undone.</p>}
      <ol class="plain history">
        {(all ? history : history.slice(0, FIRST_SHOWN)).map((deed) => (
          <li key={deed.id}>
            <p>{deed.undone ? <s>{deed.summary}</s> : deed.summary}</p>
            <div class="row hint">
              {timeOf(deed.at)}
              {deed.undone && " · undone"}
              {deed.link && (
                <a class="button quiet" href={deed.link} target="_blank" rel="noreferrer">
                  See the roll
                </a>
              )}
              <UndoButton ruleset={ruleset} deed={deed} />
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
