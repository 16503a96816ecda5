import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Answers, Ask, Choice, Offer, Value } from "../../../campaign/menu/contract.ts";
import { Chips } from "../../form/chips.tsx";
import { Field } from "../../form/field.tsx";
import { FieldNotes, Labelled } from "../../form/labelled.tsx";
import type { Schema } from "../../form/schema.ts";
import { withoutBlanks } from "../../form/values.ts";
import { SearchBox } from "../../form/widgets.tsx";
import { TYPING_DELAY_MS, useAnswer } from "../../hooks.ts";
import { ROUTES } from "../connection/routes.build.ts";
import { useBoard } from "../context.ts";

export const CHOICES_SHOWN = 16;

interface Props {
  offer: string;
  ask: Ask;
  answers: Answers;
  /** The offer can't be taken without it. */
  isNeeded: boolean;
  /** `isPicked` tells a tap on a choice from typing. */
  onAnswer(value: Value | undefined, isPicked: boolean): void;
}

function titleOf({ label, hint }: Choice): ComponentChildren {
  return (
    <>
      {label}
      {hint && <small> {hint}</small>}
    </>
  );
}

/** One question of an offer: its choices, and a box to type in if it takes other answers. */
function AskField({ offer, ask, answers, isNeeded, onAnswer }: Props): ComponentChildren {
  const { send } = useBoard();
  const { field, title, kind, description } = ask;
  const value = answers[field];
  const isTyped = kind !== "one" && kind !== "several";
  const [searched, setSearched] = useState("");
  const [isPicked, setPicked] = useState(false);
  const isLong = ask.total > ask.choices.length;
  // What is typed also searches a long list of choices, such as a price list.
  const search = (isLong && isTyped && !isPicked ? `${value ?? ""}` : searched).trim() || undefined;
  const { answer: found } = useAnswer(
    search || (ask.later && value !== undefined) ? `${search}` : undefined,
    () => send("POST /menu/step", { offer, answers, ask: field, search, limit: CHOICES_SHOWN }),
    TYPING_DELAY_MS,
  );
  const { choices } = found?.question ?? ask;

  const held = kind === "several" && Array.isArray(value) ? value : [value];
  const pick = (index: number): void => {
    const picked = choices[index]?.value ?? null;
    const others = held.filter((one): one is Value => one !== undefined && !dequal(one, picked));
    const isHeld = held.some((one) => dequal(one, picked));
    const list = isHeld ? others : [...others, picked];
    setPicked(true);
    if (kind === "several") onAnswer(list.length > 0 ? list : undefined, false);
    else onAnswer(isHeld && !isNeeded ? undefined : picked, true);
  };
  const type = (text: string): void => {
    setPicked(false);
    onAnswer(kind === "number" && `${Number(text)}` === text ? Number(text) : text || undefined, false);
  };

  const labelled = { schema: { description }, label: title, path: field, required: isNeeded };
  const chips = {
    choices: choices.map((choice, index) => ({ value: index, title: titleOf(choice) })),
    picked: choices.flatMap((choice, index) => (held.some((one) => dequal(one, choice.value)) ? index : [])),
    onPick: pick,
  };
  if (!isTyped) {
    return (
      <Chips {...chips} class="field wide" label={title} several={kind === "several" || !isNeeded}>
        {isLong && <SearchBox label={`Search all ${ask.total}`} value={searched} onChange={setSearched} />}
        <FieldNotes {...labelled} />
      </Chips>
    );
  }
  const isNumeric = kind === "number" || kind === "money";
  // Round numbers are a help for the main question, and clutter anywhere else.
  const hasChips = choices.length > 0 && (isNeeded || !isNumeric);
  const Input = kind === "long-text" ? "textarea" : "input";
  return (
    <Labelled {...labelled} kind={isNumeric && !hasChips ? "short" : "wide"}>
      {(attributes) => (
        <div class="suggested">
          <Input
            {...attributes}
            autocomplete="off"
            inputMode={kind === "number" && (ask.min ?? -1) >= 0 ? "numeric" : undefined}
            class={isNumeric ? undefined : "whole"}
            value={`${value ?? ""}`}
            onInput={(event: { currentTarget: { value: string } }) => type(event.currentTarget.value)}
          />
          {hasChips &&
            chips.choices.map((choice) => (
              <button
                key={choice.value}
                type="button"
                aria-pressed={chips.picked.includes(choice.value)}
                onClick={() => pick(choice.value)}
              >
                {choice.title}
              </button>
            ))}
        </div>
      )}
    </Labelled>
  );
}

/** Chat asks for one line of an optional list, such as loot. The page has room for the whole list, so this gives its schema. */
export function wholeListOf(offer: Offer, needed: readonly Ask[], ask: Ask): Schema | undefined {
  const [list = "", line] = ask.field.split(".");
  const isOptionalList = line === "0" && !needed.some(({ field }) => field.startsWith(`${list}.`));
  return isOptionalList ? ROUTES[`${offer.method} ${offer.path}`]?.fields[list] : undefined;
}

interface FieldsProps {
  offer: Offer;
  needed: readonly Ask[];
  optional: readonly Ask[];
  /** The optional questions that go under "More options". */
  folded: readonly Ask[];
  answers: Answers;
  onAnswer(field: string, value: Value | undefined, isPicked: boolean): void;
}

/** A field for each question of an offer. */
export function OfferFields({ offer, needed, optional, folded, answers, onAnswer }: FieldsProps): ComponentChildren {
  const fieldFor = (ask: Ask): ComponentChildren => {
    if (ask.later && !(ask.field in answers) && ask.kind === "one") return null;
    const schema = wholeListOf(offer, needed, ask);
    if (!schema) {
      return (
        <AskField
          key={ask.field}
          offer={offer.id}
          ask={ask}
          answers={withoutBlanks(answers)}
          isNeeded={needed.includes(ask)}
          onAnswer={(value, isPicked) => onAnswer(ask.field, value, isPicked)}
        />
      );
    }
    // One list stands for all the questions about its line, and takes the place of the first.
    const [list = ""] = ask.field.split(".");
    return (
      optional.find(({ field }) => field.startsWith(`${list}.`)) === ask && (
        <Field
          key={list}
          schema={schema}
          label={schema.title ?? ask.title}
          path={list}
          value={answers[list]}
          onChange={(rows) => onAnswer(list, Array.isArray(rows) && rows.length > 0 ? rows : undefined, false)}
        />
      )
    );
  };
  return (
    <div class="fields">
      {[...needed, ...optional].filter((ask) => !folded.includes(ask)).map(fieldFor)}
      {folded.length > 0 && (
        <details class="fold">
          <summary>More options</summary>
          <div class="fields">{folded.map(fieldFor)}</div>
        </details>
      )}
    </div>
  );
}
