import { findNamed } from "../../engine/names.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import { drop, type Effect, put } from "../../engine/sheet/effects.ts";
import { quoted } from "../../engine/words.ts";
import type { TownProject, TownRoad } from "./sheet.ts";

/** The project of that name, if one is open. A name belongs to one activity at a time. */
export function openProject(
  who: TownRoad,
  name: string,
  activity: string,
  option: string,
): TownProject | undefined | Refusal {
  const project = findNamed(who.projects, name);
  if (project?.activity === undefined || project.activity === activity) return project;
  const detail = `${who.name} already has a project ${quoted(project.name)}, which ${project.activity} continues.`;
  return refuse("name-taken", detail, option);
}

export interface Advance {
  readonly name: string;
  readonly progress: number;
  readonly goal: number;
  readonly finished: boolean;
}

/** Where `amount` more takes a project. Progress is kept to hundredths, as gp are. */
export function advanced({ name, progress, goal }: TownProject, amount: number): Advance {
  const reached = Math.round((progress + amount) * 100) / 100;
  return { name, progress: Math.min(reached, goal), goal, finished: reached >= goal };
}

/** Keeps the project on the sheet, or takes it off once finished. */
export function saveProgress(who: TownRoad, project: TownProject, { progress, finished }: Advance): Effect {
  return finished ? drop(who, "projects", project.name) : put(who, "projects", { ...project, progress });
}
