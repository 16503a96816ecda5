import { name } from "../../engine/input/fields.ts";
import { findNamed, sameName } from "../../engine/names.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import type { Project } from "../../engine/sheet/character.ts";
import { quoted } from "../../engine/words.ts";

/** The option `item` of an activity that crafts something. */
export const itemToMake = name.meta({
  title: "Item",
  description: "What is made, or the project to continue.",
  control: "sheet:projects",
});

/** The open project of that name, if there is one. It is refused if it belongs to another activity. */
export function openProject<P extends Project>(
  who: { readonly name: string; readonly projects: readonly P[] },
  called: string,
  activity: string,
  option: string,
  code: "name-taken" | "project-taken" = "name-taken",
): P | undefined | Refusal {
  const project = findNamed(who.projects, called);
  if (project?.activity === undefined || sameName(project.activity, activity)) return project;
  const detail = `${who.name}'s project ${quoted(project.name)} belongs to the activity ${project.activity}. Choose another name.`;
  return refuse(code, detail, option);
}
