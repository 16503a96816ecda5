import type { Fields } from "../../engine/run/activity.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

/** What a filled-in form asks for. */
export interface Attempt {
  activity: string;
  options: Fields;
  repeat?: number;
  seed?: string;
  faces?: (number | string)[];
}

/** The fields of a request that are not the activity's options. */
export const ROLL_SETTINGS: Schema = {
  properties: {
    repeat: { type: "integer", minimum: 1, default: 1, title: "Times", description: "Stops when the work is done." },
    faces: {
      type: "string",
      title: "Dice rolled by hand",
      description: "Each die in the order rolled, like 14 3 6. Too few, and you are told which comes next.",
    },
    seed: { type: "string", title: "Seed", description: "The same seed rolls the same dice." },
  },
};

export function facesOf(typed: unknown): Attempt["faces"] {
  const words = `${typed ?? ""}`.match(/[^\s,;]+/g);
  return words?.map((word) => (/^\d+$/.test(word) ? Number(word) : word));
}

/** Options to start a form with. The example suits the sample party; anyone else gets only what it must have. */
export function startingOptions({ example, options, main, gm }: ActivityEntry, forSample: boolean): Fields {
  if (forSample) return example;
  const general = fieldsOf(options).filter(
    ([key, { control, type }]) =>
      (options.required?.includes(key) || (key === main && !gm)) &&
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
