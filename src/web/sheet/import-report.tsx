import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { capitalised } from "../../engine/words.ts";
import type { Report, Words } from "../../importers/account.ts";

interface Props {
  report: Report;
  words?: Words;
  onWords?(words: Words): void;
}

/** What an import has to say: its questions first, and then its warnings. */
export function ImportReport({ report: { questions = [], warnings }, words = {}, onWords }: Props): ComponentChildren {
  const id = useId();
  return (
    <>
      {questions.map(({ word, label, text, choices, answer = "" }, index) => (
        <div key={word} class="field">
          <label for={`${id}-${index}`}>{label}</label>
          <select
            id={`${id}-${index}`}
            value={words[word] ?? answer}
            onChange={(event) => onWords?.({ ...words, [word]: event.currentTarget.value })}
          >
            {!answer && (
              <option value="" disabled>
                Choose…
              </option>
            )}
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {/^[gsc]p$/.test(choice) ? choice : capitalised(choice)}
              </option>
            ))}
          </select>
          {warnings.includes(text) && <p class="hint">{text}</p>}
        </div>
      ))}
      {warnings
        .filter((warning) => !questions.some(({ text }) => text === warning))
        .map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
    </>
  );
}
