import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import { didYouMean, findNamed, fold } from "../../engine/names.ts";
import { malformed, type Refusal } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { diceFields, repeatField } from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { fieldsOf, type Shape, typeOf } from "./shapes.ts";

export type RequestPart = "options" | "request" | "sheet" | "houseRules";

/** Where in a request a typed name puts its value. */
export interface Slot {
  readonly name: string;
  readonly part: RequestPart;
  readonly path: readonly string[];
  readonly schema: Schema;
}

/** All the names that a command's name=value pairs may have. */
export interface Slots {
  readonly title: string;
  readonly options: Shape;
  readonly main?: string;
  /** The fields of the request itself, such as `repeat`. */
  readonly request?: Shape;
  /** Lets the command give this rule set's sheet fields and house rules. */
  readonly inline?: Ruleset;
}

export const DICE_FIELDS: Shape = { ...diceFields, repeat: repeatField };

const COIN_WORDS = { gold: "gp", silver: "sp", copper: "cp" };
const PREFIXES = new Map<string, RequestPart>([
  ["sheet", "sheet"],
  ["character", "sheet"],
  ["house", "houseRules"],
  ["houserules", "houseRules"],
  ["options", "options"],
]);

function slotsIn(part: RequestPart, shape: Shape): Slot[] {
  return Object.entries(shape).map(([name, schema]) => ({ name, part, path: [name], schema }));
}

export function slotIn(part: RequestPart, shape: Shape, typed: string): Slot | undefined {
  return findNamed(slotsIn(part, shape), typed);
}

function within(slot: Slot | undefined, typed: string): Slot | undefined {
  if (!slot) return undefined;
  const { def } = unwrapped(slot.schema)._zod;
  const inner =
    def.type === "record" && typed && typed !== "__proto__"
      ? { name: findNamed(metaOf(slot.schema).suggestions ?? [], typed) ?? typed, schema: def.valueType }
      : slotIn(slot.part, fieldsOf(slot.schema), typed);
  return inner && { name: inner.name, part: slot.part, path: [...slot.path, inner.name], schema: inner.schema };
}

export function slotsOf({ id, options, main }: Pick<Activity, "id" | "options" | "main">): Slots {
  return { title: id, options: options.shape, main };
}

/** A sheet's fields, and the parts of them that need no prefix: coins, abilities, and the skills that it lists. */
function sheetSlots(ruleset: Ruleset): Map<string, Slot> {
  const byName = new Map<string, Slot>();
  const add = (name: string, slot: Slot | undefined): unknown => slot && byName.set(fold(name), slot);
  const fields = slotsIn("sheet", ruleset.fields);
  for (const field of fields) {
    const shape = fieldsOf(field.schema);
    const listed = typeOf(field.schema) === "record" ? (metaOf(field.schema).suggestions ?? []) : Object.keys(shape);
    for (const name of shape.current ? [] : listed) {
      const slot = within(field, name);
      add(name, slot);
      if (shape[name]) add(metaOf(shape[name]).title ?? name, slot);
    }
  }
  for (const [word, coin] of Object.entries(COIN_WORDS)) add(word, byName.get(coin));
  for (const field of fields) add(field.name, field);
  add("character", byName.get("name"));
  return byName;
}

function topSlot({ options, request = {}, inline }: Slots, name: string, part?: RequestPart): Slot | undefined {
  if (part === "houseRules") return inline && slotIn(part, inline.houseRules.shape, name);
  const option = part === "sheet" ? undefined : (slotIn("options", options, name) ?? slotIn("request", request, name));
  return option ?? (inline && part !== "options" ? sheetSlots(inline).get(fold(name)) : undefined);
}

/** If an option and a sheet's field have the same name, that name means the option, and `sheet.name` the field. */
export function findSlot(slots: Slots, key: string): Slot | undefined {
  const steps = key.split(".");
  const part = steps.length > 1 ? PREFIXES.get(fold(steps[0] ?? "")) : undefined;
  const [first = "", ...rest] = part ? steps.slice(1) : steps;
  return rest.reduce(within, topSlot(slots, first, part));
}

export function unknownName(slots: Slots, key: string): Refusal {
  const { options, request = {}, inline } = slots;
  const prefix = key.slice(0, key.lastIndexOf(".") + 1);
  const parent = prefix ? findSlot(slots, prefix.slice(0, -1)) : undefined;
  const sheet = inline ? [...sheetSlots(inline).values()].map((slot) => slot.name.replaceAll(" ", "-")) : [];
  const known =
    inline && PREFIXES.get(fold(prefix.slice(0, -1))) === "houseRules"
      ? Object.keys(inline.houseRules.shape)
      : parent
        ? Object.keys(fieldsOf(parent.schema))
        : [...Object.keys(options), ...Object.keys(request), ...sheet];
  const advice = didYouMean(
    key,
    known.map((name) => prefix + name),
  );
  return malformed("unknown-key", `${slots.title} takes no ${quoted(key)}.${advice}`, "text");
}
