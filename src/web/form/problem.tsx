import type { ComponentChildren } from "preact";
import type { Problem } from "../api.ts";

interface Props {
  problem: Problem | undefined;
  /** What the player calls the field that the API names by its path. */
  label?: string;
  id?: string;
}

export function ProblemNote({ problem, label, id }: Props): ComponentChildren {
  if (!problem) return null;
  const { detail, field } = problem;
  return (
    <p class="problem" id={id}>
      {label && field && detail.startsWith(field) ? label + detail.slice(field.length) : detail}
    </p>
  );
}
