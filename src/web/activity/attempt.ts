import { own } from "../../engine/records.ts";
import type { Options } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import type { RequestFor } from "../campaign/connection/client.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

/** What a filled-in activity form asks for. */
export interface Attempt extends Pick<RequestFor<"POST /actions">, "note" | "open" | "ask" | "free"> {
  activity: string;
  options: Options;
  repeat?: number;
  seed?: string;
  faces?: number[];
}

export const REPEAT: Schema = {
  type: "integer",
  minimum: 1,
  default: 1,
  title: "Times",
  description: "It stops early when the work is done.",
};

/** The work that this activity would go on with, so that a form does not pay to start it a second time. */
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
