// Puts a line's name=value pairs, and the values that a pattern read from its words, into the parts of a request.

import type { Schema } from "../../engine/input/schemas.ts";
import { findNamed, sameName } from "../../engine/names.ts";
import { isRecord, own } from "../../engine/records.ts";
import type { Options } from "../../engine/run/activity.ts";
import type { HouseRules, SheetInput } from "../../engine/run/ruleset.ts";
import { quoted, signed } from "../../engine/words.ts";
import type { Values } from "./patterns.ts";
import { enumValuesOf, typeOf } from "./shapes.ts";
import { findSlot, type Slot, type Slots, slotIn, unknownName } from "./slots.ts";
import { badCommand, type Term, typedValue } from "./terms.ts";
import { valueFor } from "./values.ts";

/** A command's values, sorted into the parts of a request. */
export interface Filled {
  readonly options: Options;
  readonly request: Values;
  readonly houseRules: HouseRules;
  /** Each further `name=` starts another sheet. */
  readonly sheets: [SheetInput, ...SheetInput[]];
}

/** A word that sets an option by itself: a yes-or-no option's name, or a choice that only one option has. */
export function switchOf({ options, request }: Slots, word: string): [option: string, value: string] | undefined {
  const named = slotIn("options", options, word) ?? slotIn("request", request ?? {}, word);
  if (named && typeOf(named.schema) === "boolean") return [named.name, "yes"];
  const [only, another] = Object.entries(options).filter(([, schema]) => findNamed(enumValuesOf(schema), word));
  return only && !another ? [only[0], word] : undefined;
}

/** A switch that names its option, as "luck" and "disadvantage" do. A choice such as "poison" could just be text. */
export function flagOf(slots: Slots, word: string): [option: string, value: string] | undefined {
  const [option = "", value = ""] = switchOf(slots, word) ?? [];
  return option && (value === "yes" || value.toLowerCase().endsWith(option)) ? [option, value] : undefined;
}

/** "Elvish luck" could be a skill, or a skill and a switch. */
export function checkLastWord(slots: Slots, text: string): void {
  const word = /(?<= )\S+$/.exec(text)?.[0] ?? "";
  const flag = word && flagOf(slots, word);
  if (!flag) return;
  throw badCommand(
    `${quoted(word)} could be an option or part of ${quoted(text)}. Write ${flag.join("=")}, or put the whole in quotes.`,
  );
}

/** Whether a word that follows an unquoted pair is part of its value, as in `name=Old Bram` and `spend=5 gp`. */
function continues(schema: Schema, { value, isQuoted }: Term, word: Term): boolean {
  if (isQuoted || word.isQuoted || findNamed(enumValuesOf(schema), value)) return false;
  if (typeOf(schema) === "money") return /^(?:[\d.,]*(?:[gscpe]p?|gold|silver|copper)|[\d.,]+)$/i.test(word.value);
  return !["number", "boolean", "literal"].includes(typeOf(schema));
}

/** The same terms, with each pair holding all the words of its value. */
export function withWholePairs(slots: Slots, terms: readonly Term[]): Term[] {
  const { main = "" } = slots;
  const whole: Term[] = [];
  let hasMain = !main || terms.some(({ key }) => key !== undefined && sameName(key, main));
  // The schema of the pair that the next word may belong to.
  let schema: Schema | undefined;
  for (const term of terms) {
    const last = whole.at(-1);
    if (term.key !== undefined || !last || !schema || !continues(schema, last, term)) {
      schema = term.key === undefined ? undefined : findSlot(slots, term.key)?.schema;
      hasMain ||= term.key === undefined;
      whole.push(term);
      continue;
    }
    const value = `${last.value} ${term.value}`;
    if (!hasMain && typeOf(schema) !== "money") {
      throw badCommand(
        `${quoted(term.value)} could be the ${main} or part of ${last.key}. Write ${main}=${typedValue(term.value)} or ${last.key}=${typedValue(value)}.`,
      );
    }
    whole[whole.length - 1] = { ...last, value };
  }
  return whole;
}

/** No ability modifier is this high in ordinary play, and most ability scores are. */
const LOWEST_LIKELY_SCORE = 8;

/** Refuses `con=14` where the sheet holds modifiers, because the player probably typed a score. */
function checkModifiers(slot: Slot, text: string): void {
  // JSON has no plus sign to tell the two apart with.
  if (slot.part !== "sheet" || slot.path[0] !== "modifiers" || text.startsWith("{")) return;
  for (const [, ability = slot.name, digits] of text.matchAll(/(?:^|(\p{L}+)[\s=:]+)(\d+)/gu)) {
    const score = Number(digits);
    if (score < LOWEST_LIKELY_SCORE) continue;
    throw badCommand(
      `These rules use modifiers, and ${ability}=${score} looks like a score. For a score of ${score}, write ${ability}=${signed(Math.floor((score - 10) / 2))}. If you mean the modifier, write ${ability}=+${score}.`,
    );
  }
}

function place(target: Values, [key = "", ...rest]: readonly string[], value: unknown, name: string): void {
  const held = own(target, key);
  if (rest.length > 0 && (held === undefined || isRecord(held))) {
    const inner = held ?? {};
    target[key] = inner;
    place(inner, rest, value, name);
  } else if (held === undefined) target[key] = value;
  else if (Array.isArray(held) && Array.isArray(value)) target[key] = held.concat(value);
  else throw badCommand(`${name} is given twice.`);
}

/**
 * `terms` must come from `withWholePairs`. Only their pairs are read, because a pattern has turned their words into
 * `values`.
 */
export function fill(slots: Slots, terms: readonly Term[], values: Values = {}): Filled {
  let sheet: SheetInput = {};
  const filled: Filled = { options: {}, request: {}, houseRules: {}, sheets: [sheet] };
  const put = (key: string, typed: unknown): void => {
    const slot = findSlot(slots, key);
    if (!slot) throw unknownName(slots, key);
    const { name, part, path, schema } = slot;
    if (typeof typed === "string") checkModifiers(slot, typed);
    if (part === "sheet" && path[0] === "name" && sheet.name !== undefined) {
      sheet = {};
      filled.sheets.push(sheet);
    }
    place(
      part === "sheet" ? sheet : filled[part],
      path,
      typeof typed === "string" ? valueFor(schema, typed) : typed,
      name,
    );
  };
  for (const [key, value] of Object.entries(values)) put(key, typeof value === "number" ? `${value}` : value);
  for (const { key, value, isQuoted } of terms) {
    if (key === undefined) continue;
    if (value === "" && !isQuoted) throw badCommand(`${key}= needs a value.`);
    if (!isQuoted) checkLastWord(slots, value);
    put(key, value);
  }
  return filled;
}

/** The fields of the only sheet that a line gave. `title` names the command in a refusal. */
export function onlySheet({ sheets: [sheet, another], houseRules }: Filled, title: string): SheetInput {
  if (another || Object.keys(houseRules).length > 0) throw badCommand(`"${title}" takes one sheet's fields.`);
  return sheet;
}
