import type { ComponentChildren } from "preact";
import type { Problem } from "../api.ts";

interface Props {
  problem: Problem | undefined;
  /** What the player calls the field that the API names by its path. */
  label?: string;
}

export function ProblemNote({ problem, label }: Props): ComponentChildren {
  if (!problem) return null;
  const { detail, field } = problem;
  return (
    <p class="problem">{label && field && detail.startsWith(field) ? label + detail.slice(field.length) : detail}</p>
  );
}
