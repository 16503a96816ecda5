import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Answers, Ask, Choice, Value } from "../../../campaign/menu/contract.ts";
import { Chips } from "../../form/chips.tsx";
import { FieldNotes, Labelled } from "../../form/labelled.tsx";
import { SearchBox } from "../../form/widgets.tsx";
import { TYPING_DELAY_MS, useAnswer } from "../../hooks.ts";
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
export function AskField({ offer, ask, answers, isNeeded, onAnswer }: Props): ComponentChildren {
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
