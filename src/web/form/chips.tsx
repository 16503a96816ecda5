import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Chip<T> {
  value: T;
  title: ComponentChildren;
}

interface Props<T> {
  label: string;
  choices: readonly Chip<T>[];
  picked: readonly T[];
  /** With `several`, it is also called to unpick. */
  onPick(value: T): void;
  several?: boolean;
  class?: string;
  children?: ComponentChildren;
}

/** Radio buttons or checkboxes, each one tap away. */
export function Chips<T>({ label, choices, picked, onPick, several, children, ...rest }: Props<T>): ComponentChildren {
  const name = useId();
  return (
    <fieldset class={`choices ${rest.class ?? ""}`}>
      <legend>{label}</legend>
      <div class="chips">
        {choices.map(({ value, title }) => (
          <label key={value} class="chip">
            <input
              type={several ? "checkbox" : "radio"}
              name={name}
              checked={picked.includes(value)}
              onChange={() => onPick(value)}
            />
            <span>{title}</span>
          </label>
        ))}
      </div>
      {children}
    </fieldset>
  );
}
