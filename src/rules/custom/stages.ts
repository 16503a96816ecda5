import { sameName } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Character, Project } from "../../engine/sheet/character.ts";
import { drop, type Effect, put } from "../../engine/sheet/effects.ts";
import { openProject } from "../common/projects.ts";
import type { Definition, Stage } from "./definition.ts";
import type { Scope } from "./scope.ts";

/** A project, whose `progress` and `goal` are those of its current stage. */
export interface Work extends Project {
  stage: number;
}

function goalOf(stage: Stage | undefined, scope: Scope): number {
  return Math.max(scope.count("Goal", stage?.goal ?? 1), 1);
}

export function workOn(
  who: Character,
  name: string,
  activity: string,
  stages: readonly Stage[],
  scope: Scope,
): Work | Refusal {
  const open = openProject(who, name, activity, "project", "project-taken");
  if (open instanceof Refusal) return open;
  if (!open) return { name, progress: 0, goal: goalOf(stages[0], scope), activity, stage: 0 };
  // The GM may have cut stages since the work began.
  return { ...open, activity, stage: Math.min(open.stage ?? 0, stages.length - 1) };
}

export interface Headway {
  readonly effect: Effect;
  /** The progress of the stage that was worked on. */
  readonly progress: number;
  readonly stageDone: boolean;
  readonly finished: boolean;
  readonly sentence: string;
}

export function stageName(stages: readonly Stage[], at: number): string {
  return stages[at]?.name ?? `Stage ${at + 1}`;
}

/** Progress stays between 0 and the stage's goal. Any surplus is lost, and does not carry into the next stage. */
export function advance(
  who: Character,
  work: Work,
  { title, stages = [] }: Definition,
  amount: number,
  scope: Scope,
): Headway {
  const progress = Math.min(Math.max(work.progress + amount, 0), work.goal);
  const stageDone = progress >= work.goal;
  const next = stages[work.stage + 1];
  const finished = stageDone && !next;
  const stage = stages.length > 1 ? stageName(stages, work.stage) : "Progress";
  // The summary has already given the title.
  const ownName = sameName(work.name, title) ? undefined : work.name;
  const headway = (effect: Effect, sentence: string): Headway => ({ effect, progress, stageDone, finished, sentence });
  if (finished) return headway(drop(who, "projects", work.name), `${ownName ?? "The work"} is finished.`);
  const subject = ownName ? `${stage} of ${ownName}` : stage;
  if (stageDone && next) {
    return headway(
      put(who, "projects", { ...work, progress: 0, goal: goalOf(next, scope), stage: work.stage + 1 }),
      `${subject}: done. Next: ${stageName(stages, work.stage + 1)}.`,
    );
  }
  return headway(put(who, "projects", { ...work, progress }), `${subject}: ${progress} of ${work.goal}.`);
}
