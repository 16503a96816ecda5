import type { Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

/** What a filled-in form asks for. */
export interface Attempt {
  activity: string;
  options: Fields;
  repeat?: number;
  seed?: string;
  faces?: number[];
}

/** The fields of a request that are not the activity's options. */
export const ROLL_SETTINGS: Schema = {
  properties: {
    repeat: { type: "integer", minimum: 1, default: 1, title: "Times", description: "Stops when the work is done." },
    seed: { type: "string", title: "Seed", description: "The same seed rolls the same dice." },
  },
};

/** What is no number is sent as 0, which the API refuses by its place among the dice. */
export function facesOf(typed: unknown): Attempt["faces"] {
  return `${typed ?? ""}`.match(/[^\s,;]+/g)?.map((word) => (/^\d+$/.test(word) ? Number(word) : 0));
}

/** The work that this activity would go on with, so that a form does not pay to start it a second time. */
export function openWork({ id, main = "", options }: ActivityEntry, actor: Character | undefined): Fields | undefined {
  const { control } = (options as Schema).properties?.[main] ?? {};
  const [lesson] = control === "sheet:learning" ? Object.keys((actor as Fields | undefined)?.learning ?? {}) : [];
  const project =
    control === "sheet:projects" ? actor?.projects.find(({ activity = id }) => activity === id) : undefined;
  const name = project?.name ?? lesson;
  return name === undefined ? undefined : { [main]: name };
}

/** Options to start a form with. The example suits the sample party; anyone else gets only what it must have. */
export function startingOptions({ example, options, main, gm }: ActivityEntry, forSample: boolean): Fields {
  if (forSample) return example;
  const general = fieldsOf(options).filter(
    ([key, { control, type, description = "" }]) =>
      (options.required?.includes(key) || (key === main && !gm && !description.includes("Default"))) &&
      type !== "array" &&
      control !== "member" &&
      !control?.startsWith("sheet:"),
  );
  return Object.fromEntries(general.flatMap(([key]) => (key in example ? [[key, example[key]]] : [])));
}

/** The same activity, with its options dressed differently for a form. */
export function withFields(activity: ActivityEntry, change: (key: string, field: Schema) => Schema): ActivityEntry {
  const fields = fieldsOf(activity.options).map(([key, field]) => [key, change(key, field)]);
  return { ...activity, options: { ...activity.options, properties: Object.fromEntries(fields) } };
}
