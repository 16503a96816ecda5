import type { ComponentChildren } from "preact";
import type { NeededDie } from "../../engine/run/dice-needed.ts";

interface Props {
  dice: readonly NeededDie[];
  /** What has been typed for each die. */
  typed: readonly string[];
  onChange(typed: string[]): void;
}

/** The faces up to the first die that is left empty. What is not a number becomes 0, so that the API names that die. */
export function facesTyped(typed: readonly string[]): number[] | undefined {
  const end = [...typed, ""].findIndex((face) => !face?.trim());
  const words = typed
    .slice(0, end)
    .join(" ")
    .match(/[^\s,;]+/g);
  return words?.map((word) => (/^\d+$/.test(word) ? Number(word) : 0));
}

/** A field for each die, for those who roll real ones. */
export function HandDice({ dice, typed, onChange }: Props): ComponentChildren {
  const change = (index: number, face: string): void =>
    onChange(dice.map((_, at) => (at === index ? face : (typed[at] ?? ""))));
  return (
    <fieldset class="group">
      <legend>Dice rolled by hand</legend>
      <p class="hint">Fill in all of them, or none. If a result calls for more dice, more fields appear.</p>
      <div class="fields">
        {dice.map(({ label, by, sides }, index) => (
          <label key={index} class="field short die-field">
            {by ? `${by}, ` : ""}
            {label} (d{sides})
            <input
              type="text"
              inputMode="numeric"
              autocomplete="off"
              value={typed[index] ?? ""}
              onInput={(event) => change(index, event.currentTarget.value)}
            />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
