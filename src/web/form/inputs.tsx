import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { isRecord, own } from "../../engine/records.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { inputText, inWords } from "../words.tsx";
import { Chips } from "./chips.tsx";
import { type FieldProps, FormContext } from "./context.ts";
import { FieldNotes, Labelled } from "./labelled.tsx";
import type { Schema } from "./schema.ts";

const MAX_CHIPS = 8;

function suggestionsFor({ control, suggestions = [] }: Schema, party: readonly Character[]): string[] {
  const source = control?.startsWith("sheet:") && own(party[0] ?? {}, control.slice("sheet:".length));
  const entries = control === "member" ? party : isRecord(source) ? Object.keys(source) : source;
  const names = Array.isArray(entries) ? entries.map((entry) => entry.name ?? entry) : [];
  return [...new Set([...names, ...suggestions])];
}

export function TextInput(props: FieldProps): ComponentChildren {
  const { schema, value, onChange, compact, label } = props;
  const numeric = schema.type === "integer" || schema.type === "number";
  const suggestions = suggestionsFor(schema, useContext(FormContext).party ?? []);
  const tappable = !compact && suggestions.length > 0 && suggestions.length <= MAX_CHIPS;
  const text = inputText(schema, value);
  // Half-typed and mistyped numbers stay text, for the API to read or refuse.
  const type = (typed: string): void =>
    onChange(numeric && Number.isFinite(+typed) && `${+typed}` === typed ? +typed : typed || undefined);
  const wordy = !compact && (label.length > 12 || schema.description);
  const short = numeric || schema.control === "money" || schema.control === "notation";
  const size = numeric && !wordy ? "number" : short ? "short" : "text";
  return (
    <Labelled {...props} kind={tappable ? "wide" : size}>
      {(attributes) => (
        <div class="suggested">
          <input
            {...attributes}
            type="text"
            autocomplete="off"
            inputMode={numeric && (schema.minimum ?? -1) >= 0 ? "decimal" : undefined}
            list={suggestions.length > 0 && !tappable ? `${attributes.id}-list` : undefined}
            placeholder={inputText(schema, schema.default)}
            value={text}
            onInput={(event) => type(event.currentTarget.value)}
          />
          {tappable ? (
            suggestions.map((word) => (
              <button key={word} type="button" aria-pressed={word === text} title={label} onClick={() => type(word)}>
                {word}
              </button>
            ))
          ) : (
            <datalist id={`${attributes.id}-list`}>
              {suggestions.map((word) => (
                <option key={word} value={word} />
              ))}
            </datalist>
          )}
        </div>
      )}
    </Labelled>
  );
}

export function LongText(props: FieldProps): ComponentChildren {
  return (
    <Labelled {...props} kind="wide">
      {(attributes) => (
        <textarea
          {...attributes}
          rows={3}
          value={`${props.value ?? ""}`}
          onInput={(event) => props.onChange(event.currentTarget.value || undefined)}
        />
      )}
    </Labelled>
  );
}

export function Checkbox(props: FieldProps): ComponentChildren {
  return (
    <Labelled {...props} kind="check">
      {(attributes) => (
        <input
          {...attributes}
          type="checkbox"
          checked={(props.value ?? props.schema.default) === true}
          onChange={(event) => props.onChange(event.currentTarget.checked)}
        />
      )}
    </Labelled>
  );
}

export function OneOf(props: FieldProps): ComponentChildren {
  const { schema, label, onChange, required, compact } = props;
  const value = props.value ?? schema.default;
  const choices = (schema.enum ?? [true, false]).map((choice) => ({
    value: choice,
    title:
      typeof choice === "boolean" ? (choice ? "Yes" : "No") : (schema.labels?.[`${choice}`] ?? inWords(`${choice}`)),
  }));
  const settled = required || schema.default !== undefined;
  if (required && !compact && choices.length <= MAX_CHIPS) {
    return (
      <Chips class="field wide" label={label} choices={choices} picked={[value]} onPick={onChange}>
        <FieldNotes {...props} />
      </Chips>
    );
  }
  const at = choices.findIndex((choice) => choice.value === value);
  return (
    <Labelled {...props} kind="short">
      {(attributes) => (
        <select {...attributes} value={at} onChange={(event) => onChange(choices[+event.currentTarget.value]?.value)}>
          {(!settled || at < 0) && <option value={-1}>{required || compact ? "—" : "Default"}</option>}
          {choices.map(({ title }, index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}
