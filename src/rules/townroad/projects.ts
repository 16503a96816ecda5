import { drop, type Effect, put } from "../../engine/sheet/effects.ts";
import type { TownProject, TownRoad } from "./sheet.ts";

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
