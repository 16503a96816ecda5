import { bare, metaOf, type Schema } from "../../engine/input/schemas.ts";
import { beginningWith, findNamed, type Named, nameOf } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { refuse } from "../../engine/refusal.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { listed, quoted } from "../../engine/words.ts";

function fullName(typed: string, known: readonly Named[], option: string): string {
  if (findNamed(known, typed)) return typed;
  const names = beginningWith(typed, known).map(nameOf);
  if (names.length < 2) return names[0] ?? typed;
  throw refuse("ambiguous-name", `${quoted(typed)} could be ${listed(names.slice(0, 8), "or")}.`, option);
}

/** The control of an option, or of the entries of a list or record. */
export function controlOf(schema: Schema): string | undefined {
  const { def } = bare(schema)._zod;
  const entry = def.type === "array" ? def.element : def.type === "record" ? def.valueType : undefined;
  return metaOf(schema).control ?? (entry && metaOf(entry).control);
}

/** In chat, the start of a contact's or a member's name is enough. What matches nobody is left to the rule. */
export function withFullNames(activity: Activity, options: Fields, party: readonly Character[]): Fields {
  const full = { ...options };
  for (const [key, value] of Object.entries(options)) {
    const schema: Schema | undefined = activity.options.shape[key];
    const control = schema && controlOf(schema);
    const known = control === "member" ? party : control === "sheet:contacts" ? party[0]?.contacts : undefined;
    if (!known) continue;
    const expand = (typed: unknown): unknown => (typeof typed === "string" ? fullName(typed, known, key) : typed);
    if (isRecord(value)) full[key] = Object.fromEntries(Object.entries(value).map(([at, who]) => [at, expand(who)]));
    else full[key] = Array.isArray(value) ? value.map(expand) : expand(value);
  }
  return full;
}
