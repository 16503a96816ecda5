import type { ComponentChildren } from "preact";
import type { Roll } from "../../engine/dice/dice.ts";
import { diceOf } from "../../engine/dice/notation.ts";
import { checkOf, rollCaption } from "../../present/roll.ts";

function RollLine({ roll }: { roll: Roll }): ComponentChildren {
  const { label, total } = roll;
  const { verdict = "" } = checkOf(roll);
  return (
    <li class={`roll ${verdict}`}>
      <span class="dice">
        {diceOf(roll).map(({ sides, face, kept }, at) => (
          <span
            key={at}
            class={`die d${sides}${kept ? "" : " dropped"}`}
            role="img"
            aria-label={`${face} on a d${sides}${kept ? "" : ", dropped"}`}
          >
            {face}
          </span>
        ))}
      </span>
      <span class="roll-label">
        {label}
        <span class="hint">{rollCaption(roll)}</span>
      </span>
      <span class="total">{total}</span>
    </li>
  );
}

export function RollList({ rolls }: { rolls: readonly Roll[] }): ComponentChildren {
  return (
    <ul class="rolls">
      {rolls.map((roll, at) => (
        <RollLine key={at} roll={roll} />
      ))}
    </ul>
  );
}
