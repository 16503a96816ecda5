import type { Fields, Options } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

/** What a filled-in form asks for. */
export interface Attempt {
  activity: string;
  options: Options;
  repeat?: number;
  seed?: string;
  faces?: number[];
  /** A table may take more, such as a note. */
  [setting: string]: unknown;
}

export const REPEAT: Schema = {
  type: "integer",
  minimum: 1,
  default: 1,
  title: "Times",
  description: "It stops early when the work is done.",
};

/** What is no number is sent as 0, which the API refuses by its place among the dice. */
export function facesOf(typed: unknown): Attempt["faces"] {
  return `${typed ?? ""}`.match(/[^\s,;]+/g)?.map((word) => (/^\d+$/.test(word) ? Number(word) : 0));
}

/** The work that this activity would go on with, so that a form does not pay to start it a second time. */
export function openWork({ id, main = "", options }: ActivityEntry, actor: Character | undefined): Options | undefined {
  const { control } = options.properties?.[main] ?? {};
  const [lesson] = control === "sheet:learning" ? Object.keys((actor as Fields | undefined)?.learning ?? {}) : [];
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
