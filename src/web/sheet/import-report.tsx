import type { ComponentChildren } from "preact";
import type { Report, Words } from "../../importers/report.ts";
import { Select } from "../form/widgets.tsx";
import { inWords } from "../words.tsx";

interface Props {
  report: Report;
  words?: Words;
  onWords?(words: Words): void;
}

/** What an import has to say: its questions first, and then its warnings. */
export function ImportReport({ report: { questions = [], warnings }, words = {}, onWords }: Props): ComponentChildren {
  return (
    <>
      {questions.map(({ word, label, text, choices, answer }) => (
        <Select
          key={word}
          label={label}
          options={choices.map((choice) => [choice, inWords(choice)])}
          value={words[word] ?? answer}
          onChange={(choice) => onWords?.({ ...words, [word]: choice })}
          hint={warnings.includes(text) && text}
        />
      ))}
      {warnings
        .filter((warning) => !questions.some(({ text }) => text === warning))
        .map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
    </>
  );
}
