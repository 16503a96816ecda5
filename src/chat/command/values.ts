import type * as z from "zod";
import { price } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { readJson } from "../../engine/input/json.ts";
import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import { tidy } from "../../engine/input/tidy.ts";
import { findNamed, fold } from "../../engine/names.ts";
import { orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import { readItem } from "../../engine/sheet/item-text.ts";
import { deposit, readMoney } from "../../engine/sheet/money.ts";
import { quoted } from "../../engine/words.ts";
import type { Values } from "./patterns.ts";
import { enumValuesOf, type Shape, typeOf } from "./shapes.ts";
import { badCommand } from "./terms.ts";

// It allows only two decimals, so that the money reader can say that "1.200" is ambiguous.
const PLAIN_SUM = /^-?\d{1,9}(?:\.\d{1,2})?$/;
const JSON_START = /^(?:\{\s*["}]|\[\s*[-\d"{[\]])/;

/** Splits at semicolons if there are any, else at commas, but never inside brackets or a number such as 1,200. */
function entriesOf(text: string): string[] {
  const [semicolons, commas]: [number[], number[]] = [[], []];
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/[();]|(?<!\d),|,(?!\d{3}(?!\d))/g)) {
    if (mark === "(") depth++;
    else if (mark === ")") depth = Math.max(depth - 1, 0);
    else if (depth === 0) (mark === ";" ? semicolons : commas).push(index);
  }
  const cuts = [-1, ...(semicolons.length > 0 ? semicolons : commas)];
  return cuts.map((cut, place) => text.slice(cut + 1, cuts[place + 1]).trim()).filter(Boolean);
}

function listOf(element: Schema, text: string): unknown[] {
  const type = typeOf(element);
  const numbers = type === "number" || (type === "money" && /^[\d,]+$|^[\d ]+$/.test(text));
  return (numbers ? text.split(/[\s,;]+/).filter(Boolean) : entriesOf(text)).map((entry) => valueFor(element, entry));
}

/** Reads "magic, level 3". It gives undefined unless every part is a field, because a name can also have brackets. */
function detailsOf(shape: Shape, text: string): Values | undefined {
  const fields = Object.entries(shape).map(([name, schema]) => ({ name, schema }));
  const details: Values = {};
  for (const part of entriesOf(text)) {
    const [, word = part, rest] = /^([^\s=:]+)[\s=:]+(.+)$/.exec(part) ?? [];
    const named = findNamed(fields, word);
    const field = named ?? fields.find(({ schema }) => findNamed(enumValuesOf(schema), part));
    if (!field) return undefined;
    details[field.name] = valueFor(field.schema, named ? (rest ?? "yes") : part);
  }
  return details;
}

/** "Shield (goal 9)" or "2 rope at 1 gp". Brackets can give any field of the entry. */
function namedEntryOf(shape: Shape, typed: string): Values {
  const entry: Values = {};
  const text = typed.replace(/ ?\(([^()]+)\)/g, (whole, inside: string) => {
    const details = detailsOf(shape, inside);
    Object.assign(entry, details);
    return details ? "" : whole;
  });
  if (!shape.quantity && !shape.cost) return { name: text.trim(), ...entry };
  return { ...orThrow(readItem(text, { kinds: shape.kind ? enumValuesOf(shape.kind) : [] })), ...entry };
}

function objectOf(shape: Shape, text: string): unknown {
  if (shape.name) return namedEntryOf(shape, text);
  const [, current, max] = /^(-?\d+)(?: ?\/ ?(\d+))?$/.exec(text) ?? [];
  if (shape.current && current) return { current: Number(current), ...(max && { max: Number(max) }) };
  const details = detailsOf(shape, text);
  if (details) return details;
  const sum = shape.gp && readMoney(text);
  if (sum !== undefined && (sum instanceof Refusal || sum >= 0)) return deposit({ gp: 0, sp: 0, cp: 0 }, orThrow(sum));
  return text;
}

/** "Fighter 2, Thief 1" or "stealth: Ann, athletics: Brim". */
function recordOf(value: Schema, text: string): Values {
  const seen = new Set<string>();
  return Object.fromEntries(
    entriesOf(text).map((entry) => {
      const [, key, rest] = /^([^:=]+)[:=](.+)$/.exec(entry) ?? /^(.+) (\S+)$/.exec(entry) ?? [];
      if (!key || !rest) throw badCommand(`${quoted(entry)} needs a name and a value, with a colon between them.`);
      if (seen.has(fold(key))) throw badCommand(`${quoted(key.trim())} is given twice.`);
      seen.add(fold(key));
      return [key.trim(), valueFor(value, rest.trim())];
    }),
  );
}

function jsonOf(text: string): unknown {
  const value = readJson(text, "Typed JSON");
  if (value instanceof Refusal && value.status === 400) {
    throw badCommand(`${quoted(text)} starts like JSON, but is not. Put JSON in single quotes.`);
  }
  return orThrow(value);
}

/** Gives the first reading that fits the union. If none does, the first alternative that refused the text says why. */
function oneOf(schema: Schema, alternatives: readonly Schema[], text: string): unknown {
  let refusal: Refusal | undefined;
  for (const alternative of alternatives) {
    const reading = orRefusal(() => valueFor(alternative, text));
    if (reading instanceof Refusal) refusal ??= reading;
    else if (!(read(schema as z.ZodType, reading) instanceof Refusal)) return reading;
  }
  return orThrow(refusal ?? text);
}

/** Turns typed text into the JSON that the schema expects. Text that makes no sense is left for the schema to refuse. */
export function valueFor(schema: Schema, text: string): unknown {
  if (typeOf(schema) === "money") return PLAIN_SUM.test(text) ? Number(text) : text;
  const { def } = unwrapped(schema)._zod;
  if (def.type !== "string" && JSON_START.test(text)) return jsonOf(text);
  switch (def.type) {
    case "array":
      return listOf(def.element, text);
    case "object":
      return objectOf(def.shape, text);
    case "record":
      return recordOf(def.valueType, text);
    case "union":
      // Shares are a list of sums, or sums by name.
      if (metaOf(schema).control === "shares" && /^\p{L}/u.test(text)) return recordOf(price, text);
      return oneOf(schema, def.options, text);
    default:
      return tidy(schema, text);
  }
}
