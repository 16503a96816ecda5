import type { ComponentChildren } from "preact";
import type { Roll } from "../../engine/dice/dice.ts";
import { diceOf } from "../../engine/dice/notation.ts";

function RollLine({ roll }: { roll: Roll }): ComponentChildren {
  const { label, by, notation, total, dc, success, secret } = roll;
  const verdict = success === undefined ? "" : success ? "success" : "failure";
  const terms = [by, notation, dc !== undefined && `DC ${dc}`, verdict, secret && "GM's roll"];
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
        <span class="hint">{terms.filter(Boolean).join(" · ")}</span>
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
