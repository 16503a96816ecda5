// Checks the names that a definition introduces, which are its inputs and lookups, and the names that it uses.

import { hasNamed, namedTwice } from "../../../engine/names.ts";
import { orThrow, Refusal } from "../../../engine/refusal.ts";
import { ABILITIES } from "../../../engine/sheet/character.ts";
import { type Counter, noSuchCounter } from "../../../engine/sheet/counters.ts";
import { listed, quoted } from "../../../engine/words.ts";
import type { Adapter } from "../adapter.ts";
import type { Definition } from "../definition.ts";
import { namesIn } from "../expression.ts";
import { fieldsWithExpressions, readField } from "../expression-fields.ts";
import { defaultOf, isChoice, keyOf } from "../inputs.ts";
import { CUSTOM_LIMITS } from "../limits.ts";
import { readGrid } from "../lookups.ts";
import type { Input, Lookup } from "../schema.ts";
import { FUNCTIONS, SCORE_NAMES } from "../scope.ts";
import { type Fault, fault, faultOf } from "./fault.ts";

/** The words that dice and sums of money are written with. */
const NOTATION_WORDS = ["d", "x", "gp", "sp", "cp", "gold", "silver", "copper"];
/** The words that a request or a line of chat already uses. */
const REQUEST_WORDS = [
  "project",
  "character",
  "with",
  "group",
  "ask",
  "repeat",
  "note",
  "leave",
  "faces",
  "free",
  "seed",
];

function builtInValues({ names }: Adapter): string[] {
  return ["level", "party", ...SCORE_NAMES, ...ABILITIES, ...names.map((name) => keyOf({ name }))];
}

function formulaWords(adapter: Adapter): string[] {
  return [...builtInValues(adapter), ...FUNCTIONS.keys(), ...NOTATION_WORDS];
}

/** The names that a counter cannot have, because formulas, requests or chat already use them. */
export function namesTaken(adapter: Adapter): string[] {
  const amounts = adapter.amounts.flatMap(({ key, title, one, many }) => [key, title, one, many]);
  return [...formulaWords(adapter), ...amounts, ...adapter.unit, "pp", "ep", "coin", "allowance"];
}

/** The first name in a definition that is not an input, a counter or a built-in value. */
export function unknownName(definition: Definition, adapter: Adapter, counters: readonly Counter[]): Fault | undefined {
  const known = [...(definition.inputs ?? []).map(keyOf), ...counters.map(keyOf), ...builtInValues(adapter)];
  for (const field of fieldsWithExpressions(definition, adapter)) {
    const { written, path } = field;
    const counter = path.at(-2) === "counters" ? String(path.at(-1)) : undefined;
    if (counter !== undefined && !hasNamed(counters, counter)) return fault(noSuchCounter(counter, counters), ...path);
    if (typeof written !== "string") continue;
    const name = namesIn(orThrow(readField(field))).find((each) => !known.includes(each));
    if (name === undefined) continue;
    const advice = `Add it as an input or a counter, or use one of ${listed(known.slice(0, 20), "or")}.`;
    return fault(`There is no value called ${quoted(name)}. ${advice}`, ...path);
  }
  return undefined;
}

/** The first input or lookup whose name can't be used. */
export function nameFault(definition: Definition, adapter: Adapter): Fault | undefined {
  const options = Object.keys({ ...adapter.options, ...adapter.checkOptions });
  const taken = [...formulaWords(adapter), ...REQUEST_WORDS, ...options, "name", "constructor"];
  for (const list of ["inputs", "lookups"] as const) {
    for (const [at, entry] of (definition[list] ?? []).entries()) {
      const key = keyOf(entry);
      const wrong = (message: string): Fault => fault(message, list, at, "name");
      if (!/^\p{L}[\p{L}_]*$/u.test(key)) return wrong("Use only letters and spaces, so that a formula can name it.");
      if (hasNamed(taken, key)) return wrong(`${quoted(entry.name)} already means something. Choose another name.`);
      taken.push(key);
    }
  }
  return undefined;
}

export function inputFault(input: Input, adapter: Adapter): Fault | undefined {
  const { type, choices = [], min = 0, max = CUSTOM_LIMITS.amount } = input;
  if (isChoice(input) && choices.length === 0) return fault("List what the player chooses from.", "choices");
  if (!isChoice(input) && choices.length > 0)
    return fault("An input with choices is of the kind choice or check.", "type");
  const twin = namedTwice(choices);
  if (twin) return fault(`${quoted(twin)} is listed twice.`, "choices");
  const unknown = type === "check" && choices.find((choice) => !adapter.checkNamed(choice));
  if (unknown) return fault(`These rules have no check of ${quoted(unknown)}.`, "choices");
  if (min > max) return fault("The minimum is more than the maximum.", "min");
  if (type === "money" ? min < 0 : !Number.isInteger(min) || !Number.isInteger(max)) {
    return fault("Limits are whole numbers, and those of money are not negative.", "min");
  }
  const preset = defaultOf(input);
  return preset instanceof Refusal
    ? fault(preset.detail.replace(/^The request:?/, "The default"), "default")
    : undefined;
}

export function lookupFault({ grid }: Lookup): Fault | undefined {
  const read = readGrid(grid);
  return read instanceof Refusal ? faultOf(read, "grid") : undefined;
}
