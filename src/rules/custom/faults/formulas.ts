import type { Term } from "../../../engine/dice/formula.ts";
import { termsIn } from "../../../engine/dice/formula.ts";
import { didYouMean, hasNamed, namedTwice } from "../../../engine/names.ts";
import { orThrow, Refusal } from "../../../engine/refusal.ts";
import { ABILITIES } from "../../../engine/sheet/character.ts";
import { type Counter, noSuchCounter } from "../../../engine/sheet/counters.ts";
import { grouped, listed, quoted } from "../../../engine/words.ts";
import { diceIn, namesIn, readField } from "../amounts.ts";
import type { Definition, Kit } from "../definition.ts";
import { rollCount } from "../definition.ts";
import type { Input } from "../inputs.ts";
import { defaultOf, isChoice, keyOf } from "../inputs.ts";
import { CUSTOM_LIMITS } from "../limits.ts";
import { readGrid } from "../lookups.ts";
import { FUNCTIONS, SCORE_NAMES } from "../scope.ts";
import { type WrittenAmount, writtenAmounts } from "../written-amounts.ts";
import type { Fault } from "./fault.ts";
import { fault } from "./fault.ts";

/** These are worked out before any die, so that nothing is refused after one. */
const WITHOUT_DICE = ["cost", "spends", "goal"];
const BEFORE_THE_OUTCOME = [...WITHOUT_DICE, "dc", "plus"];
/** Words that a line of chat or a request already uses. */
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
  "name",
  "gp",
  "sp",
  "cp",
  "gold",
  "silver",
  "copper",
  "constructor",
  "d",
  "x",
];

function builtInNames(kit: Kit): string[] {
  return ["level", "party", ...SCORE_NAMES, ...ABILITIES, ...kit.names.map((name) => keyOf({ name }))];
}

/** The names that a counter cannot have, because formulas, requests or chat already use them. */
export function namesTaken(kit: Kit): string[] {
  const amounts = kit.amounts.flatMap(({ key, title, one, many }) => [key, title, one, many]);
  const coins = ["gp", "sp", "cp", "pp", "ep", "gold", "silver", "copper", "coin"];
  return [...builtInNames(kit), ...FUNCTIONS.keys(), ...amounts, ...coins, ...kit.unit, "allowance", "d", "x"];
}

function unknownNameIn(definition: Definition, kit: Kit, counters: readonly Counter[]): Fault | undefined {
  const known = [...(definition.inputs ?? []).map(keyOf), ...counters.map(keyOf), ...builtInNames(kit)];
  for (const { field, written, path } of writtenAmounts(definition, kit)) {
    const counter = path.at(-2) === "counters" ? String(path.at(-1)) : undefined;
    if (counter !== undefined && !hasNamed(counters, counter)) return fault(noSuchCounter(counter, counters), ...path);
    if (typeof written !== "string") continue;
    const name = namesIn(orThrow(readField(field, written))).find((each) => !known.includes(each));
    if (name === undefined) continue;
    const advice = `Add it as an input or a counter, or use one of ${listed(known.slice(0, 20), "or")}.`;
    return fault(`There is no value called ${quoted(name)}. ${advice}`, ...path);
  }
  return undefined;
}

/** The first name in these activities that is no input, counter or built-in value. */
export function unknownName(all: readonly Definition[], kit: Kit, counters: readonly Counter[]): Fault | undefined {
  for (const [at, definition] of all.entries()) {
    const found = unknownNameIn(definition, kit, counters);
    if (found) return { ...found, path: [at, ...found.path] };
  }
  return undefined;
}

function callProblem(
  { inputs = [], lookups = [] }: Definition,
  name: string,
  args: readonly Term[],
): string | undefined {
  const lookup = lookups.find((each) => keyOf(each) === name);
  const grid = lookup && orThrow(readGrid(lookup.grid));
  const [, min, max] = grid ? [undefined, Math.min(grid.columns.length, 2), 2] : (FUNCTIONS.get(name) ?? []);
  if (min === undefined || max === undefined) {
    return `There is no lookup or function ${quoted(name)}.${didYouMean(name, [...lookups.map(keyOf), ...FUNCTIONS.keys()])}`;
  }
  if (args.length < min || args.length > max)
    return `${name} takes ${min === max ? min : `${min} to ${max}`} values, not ${args.length}.`;
  for (const [at, arg] of grid ? args.entries() : []) {
    const input = inputs.find((each) => arg.kind === "name" && keyOf(each) === arg.name && isChoice(each));
    const absent = input?.choices?.find((choice) => !hasNamed((at === 0 ? grid?.keys : grid?.columns) ?? [], choice));
    if (absent)
      return `${name} has no ${at === 0 ? "row" : "column"} for ${quoted(absent)}. Its row comes first, and then its column.`;
  }
  return undefined;
}

/** What is wrong with the names and dice in an amount that can be read. */
export function formulaProblem(
  definition: Definition,
  kit: Kit,
  { field, written }: WrittenAmount,
): string | undefined {
  const amount = orThrow(readField(field, written));
  if (WITHOUT_DICE.includes(field) && diceIn(amount) > 0)
    return "It is settled before any die is rolled, so it can't hold dice.";
  if (field === "spends" && !amount.formula && amount.factor > kit.maxSpent)
    return `It must be at most ${grouped(kit.maxSpent)}.`;
  if (!amount.formula) return undefined;
  for (const name of namesIn(amount)) {
    if (!SCORE_NAMES.includes(name)) continue;
    if (BEFORE_THE_OUTCOME.includes(field)) return `"${name}" is not known until the rolls are made.`;
    if (rollCount(definition) === 0) return `"${name}" comes from the rolls, and there are none.`;
    if (name === "degree" && !definition.degrees) return '"degree" needs four degrees of success to be turned on.';
  }
  const calls = termsIn(amount.formula.root).filter((term) => term.kind === "call");
  return calls.map(({ name, args }) => callProblem(definition, name, args)).find(Boolean);
}

function inputProblem(input: Input, kit: Kit): [field: string, message: string] | undefined {
  const { type, choices = [], min = 0, max = CUSTOM_LIMITS.amount } = input;
  if (isChoice(input) && choices.length === 0) return ["choices", "List what the player chooses from."];
  if (!isChoice(input) && choices.length > 0) return ["type", "An input with choices is of the kind choice or check."];
  const twin = namedTwice(choices);
  if (twin) return ["choices", `${quoted(twin)} is listed twice.`];
  const unknown = type === "check" && choices.find((choice) => !kit.checkNamed(choice));
  if (unknown) return ["choices", `These rules have no check of ${quoted(unknown)}.`];
  if (min > max) return ["min", "It is more than the most."];
  if (type === "money" ? min < 0 : !Number.isInteger(min) || !Number.isInteger(max))
    return ["min", "Limits are whole numbers, and those of money are not negative."];
  const preset = defaultOf(input);
  return preset instanceof Refusal ? ["default", preset.detail.replace(/^The request:?/, "The default")] : undefined;
}

/** The first input or lookup that is wrong. */
export function inputFault({ inputs = [], lookups = [] }: Definition, kit: Kit): Fault | undefined {
  const taken = [
    ...builtInNames(kit),
    ...FUNCTIONS.keys(),
    ...REQUEST_WORDS,
    ...Object.keys({ ...kit.options, ...kit.checkOptions }),
  ];
  for (const [list, entries] of [
    ["inputs", inputs],
    ["lookups", lookups],
  ] as const) {
    for (const [at, entry] of entries.entries()) {
      const key = keyOf(entry);
      if (!/^\p{L}[\p{L}_]*$/u.test(key))
        return fault("Use only letters and spaces, so that a formula can name it.", list, at, "name");
      if (hasNamed(taken, key))
        return fault(`${quoted(entry.name)} already means something. Choose another name.`, list, at, "name");
      taken.push(key);
    }
  }
  for (const [at, input] of inputs.entries()) {
    const problem = inputProblem(input, kit);
    if (problem) return fault(problem[1], "inputs", at, problem[0]);
  }
  for (const [at, { grid }] of lookups.entries()) {
    const read = readGrid(grid);
    if (read instanceof Refusal) return { path: ["lookups", at, "grid"], message: read.detail, params: read };
  }
  return undefined;
}
