import type { ComponentChildren } from "preact";
import { counted } from "../../../engine/words.ts";
import { Bars } from "../../activity/odds.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { useRead } from "../context.ts";

/** The tally is fetched again only once the campaign has been quiet for this long. */
const QUIET_MS = 1_000;

function Die({ faces }: { faces: readonly number[] }): ComponentChildren {
  const sides = faces.length;
  const rolls = faces.reduce((sum, times) => sum + times, 0);
  const mean = faces.reduce((sum, times, at) => sum + times * (at + 1), 0) / rolls;
  const counts = faces.map((times, at) => `${at + 1}: ${counted(times, "time")}`);
  return (
    <div class="measure">
      <p>
        <b>d{sides}</b> · {counted(rolls, "roll")}, averaging {mean.toFixed(1)} (fair: {(sides + 1) / 2})
      </p>
      <Bars heights={faces} labels={counts} />
      <p class="hint row spread" aria-hidden="true">
        <span>1</span>
        <span>{sides}</span>
      </p>
    </div>
  );
}

export function Tally(): ComponentChildren {
  const { answer, problem } = useRead("GET /tally", {}, QUIET_MS);
  if (!answer) return <ProblemNote problem={problem} />;
  const dice = Object.values(answer.dice).filter((faces) => faces.some(Boolean));
  if (dice.length === 0) return <p class="hint">No dice have been rolled yet.</p>;
  return (
    <div class="odds stack">
      {dice.toReversed().map((faces) => (
        <Die key={faces.length} faces={faces} />
      ))}
    </div>
  );
}
