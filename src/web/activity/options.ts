import { own } from "../../engine/records.ts";
import type { Options } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

/** Options that continue the actor's unfinished project or lesson, so that the form does not pay to start it again. */
export function openWork({ id, main = "", options }: ActivityEntry, actor: Character | undefined): Options | undefined {
  const { control } = options.properties?.[main] ?? {};
  const [lesson] = actor && control === "sheet:learning" ? Object.keys(own(actor, "learning") ?? {}) : [];
  const project =
    control === "sheet:projects" ? actor?.projects.find(({ activity = id }) => activity === id) : undefined;
  const name = project?.name ?? lesson;
  return name === undefined ? undefined : { [main]: name };
}

/** The numbers and choices of the activity's example that a form needs. Its made-up names suit only the samples. */
export function startingOptions({ example, options, main, gm }: ActivityEntry): Options {
  const needed = fieldsOf(options).filter(
    ([key, field]) =>
      (options.required?.includes(key) || (key === main && !gm && !field.description?.includes("Default"))) &&
      (typeof example[key] === "number" || field.enum),
  );
  return Object.fromEntries(needed.flatMap(([key]) => (key in example ? [[key, example[key]]] : [])));
}

/** The same activity, with changes to how a form shows its options. */
export function withFields(activity: ActivityEntry, change: (key: string, field: Schema) => Schema): ActivityEntry {
  const fields = fieldsOf(activity.options).map(([key, field]) => [key, change(key, field)]);
  return { ...activity, options: { ...activity.options, properties: Object.fromEntries(fields) } };
}

/** The activity that moves a party across the map. */
export function travelOf(activities: readonly ActivityEntry[]): ActivityEntry | undefined {
  return activities.find(({ journey }) => journey);
}

/** Options that come from a map or from the journey under way, and not from a form. */
export function isRouteOption(key: string, { control }: Schema): boolean {
  return key === "hoursToday" || ["map", "hex", "direction", "resume", "afresh"].includes(control ?? "");
}

/** Whether an option says which town an activity is done in. */
export function isTownOption({ control }: Schema): boolean {
  return control === "town" || control === "town-level";
}
