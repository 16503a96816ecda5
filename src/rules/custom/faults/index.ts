import { describeRange } from "../../../engine/input/tables.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { hasNamed, indexOfNamed } from "../../../engine/names.ts";
import { counted, grouped, quoted } from "../../../engine/words.ts";
import { amountIn, spanOf } from "../amounts.ts";
import {
  countsSuccesses,
  DEGREES,
  type Definition,
  hasDc,
  idOf,
  type Kit,
  type RollRule,
  type Row,
  rollCount,
} from "../definition.ts";
import { keyOf } from "../inputs.ts";
import { CUSTOM_LIMITS } from "../limits.ts";
import { amountFault, consequenceFault } from "./amounts.ts";
import { type Fault, fault, tooMuch } from "./fault.ts";
import { inputFault } from "./formulas.ts";

/** Words that follow a rule set's name in a route or a command. */
const RESERVED = ["odds", "help", "roll"];

function idFault(all: readonly Definition[], ids: readonly string[], at: number): Fault | undefined {
  const id = ids[at];
  const field = all[at]?.id === undefined ? "title" : "id";
  if (!id || id.length > CUSTOM_LIMITS.title)
    return fault(`It needs 1 to ${CUSTOM_LIMITS.title} letters or digits.`, field);
  if (hasNamed(RESERVED, id)) return fault(`${quoted(id)} is a reserved word.`, field);
  const twin = all.slice(0, at)[indexOfNamed(ids, id)];
  return twin && fault(`${quoted(twin.title)} already has the id ${quoted(id)}. Give another title or id.`, "id");
}

function rollFault(definition: Definition, kit: Kit): Fault | undefined {
  const { rolls = [], stages = [] } = definition;
  const fields = Object.keys(kit.check);
  if (rollCount(definition) > CUSTOM_LIMITS.rolls)
    return tooMuch(`An attempt has at most ${CUSTOM_LIMITS.rolls} rolls.`, "rolls");
  const counting = countsSuccesses(definition);
  if (counting && rolls.length === 0) return fault("A stage has a DC, so there must be a roll to meet it.", "rolls");
  const bare = stages.findIndex(({ dc }) => dc === undefined);
  for (const [at, rule] of rolls.entries()) {
    if (rule.using !== undefined) {
      const picked = definition.inputs?.find((input) => keyOf(input) === keyOf({ name: `${rule.using}` }));
      if (picked?.type !== "check")
        return fault(`There is no input of the kind check called ${quoted(rule.using)}.`, "rolls", at, "using");
      const other = ["dice", ...fields].find((field) => field !== "tier" && rule[field] !== undefined);
      if (other) return fault(`Roll ${at + 1} is picked by the player, so leave out its ${other}.`, "rolls", at, other);
    } else if (rule.dice === undefined && !kit.checked(rule)) {
      return fault(`Roll ${at + 1} needs its ${fields[0]}, or dice.`, "rolls", at, fields[0] as string);
    }
    const spare = rule.dice !== undefined && fields.find((field) => rule[field] !== undefined);
    if (spare) return fault(`Roll ${at + 1} has both dice and its ${spare}. Give one.`, "rolls", at, "dice");
    if (rule.dc !== undefined && rule.tier !== undefined) {
      return fault(`Roll ${at + 1} has both a DC and a tier. Give one.`, "rolls", at, "dc");
    }
    if (!counting || hasDc(rule) || (stages.length > 0 && bare < 0)) continue;
    return stages.some(({ dc }) => dc !== undefined)
      ? fault(`Stage ${bare + 1} needs a DC, as roll ${at + 1} has none of its own.`, "stages", bare, "dc")
      : fault(`Roll ${at + 1} needs a DC like the others: outcomes count successes or add totals.`, "rolls", at, "dc");
  }
  return undefined;
}

/** What the rows are read against. A check can come to anything, as sheets differ. */
function reachOf(definition: Definition): [number, number] {
  if (definition.degrees) return [0, DEGREES.length - 1];
  if (countsSuccesses(definition)) return [0, rollCount(definition)];
  const spanOfRule = ({ dice, plus }: RollRule): number[] =>
    dice === undefined || plus !== undefined ? [-Infinity, Infinity] : spanOf(amountIn(dice));
  const end = (side: number): number =>
    (definition.rolls ?? []).reduce((sum, rule) => sum + (spanOfRule(rule)[side] as number) * (rule.times ?? 1), 0);
  return [end(0), end(1)];
}

function rowFault(definition: Definition): Fault | undefined {
  const { outcomes } = definition;
  if (!outcomes) return undefined;
  if (rollCount(definition) === 0) {
    return fault("Outcomes need a roll to choose among them.", "rolls");
  }
  const counting = countsSuccesses(definition);
  const [min, max] = reachOf(definition);
  const sorted = outcomes.toSorted((a, b) => a.min - b.min);
  const [first, last] = [sorted[0] as Row, sorted.at(-1) as Row];
  const reach = definition.degrees
    ? "the degrees of success are 0 to 3"
    : counting
      ? `with DCs, rows count successes, and ${counted(max, "roll")} can give 0 to ${max}`
      : `the dice give ${min} to ${max}`;
  const stray = outcomes.findIndex((row) => row.min > max || (row.max ?? (row === last ? Infinity : row.min)) < min);
  if (stray >= 0) {
    const range = describeRange(outcomes[stray] as Row);
    return fault(`Row ${stray + 1} (${range}) can never come up: ${reach}.`, "outcomes", stray, "min");
  }
  if (!counting) return undefined;
  if (first.min > 0) return fault(`No row covers 0 successes: ${reach}.`, "outcomes", outcomes.indexOf(first), "min");
  if ((last.max ?? max) >= max) return undefined;
  return fault(`No row covers ${counted(max, "success", "successes")}.`, "outcomes", outcomes.indexOf(last), "max");
}

function shapeFault(definition: Definition): Fault | undefined {
  const { degrees, group, stages = [], complication } = definition;
  if (degrees && (rollCount(definition) !== 1 || !countsSuccesses(definition))) {
    return fault("Four degrees of success need exactly one roll, with a DC.", "degrees");
  }
  if (group === "each" && stages.length > 0)
    return fault("Those who work toward one goal take part together.", "group");
  const sides = Math.max(...(complication?.rows ?? []).map(({ min, max = min }) => max));
  if (complication && (Math.min(...complication.rows.map(({ min }) => min)) !== 1 || sides > LIMITS.sides)) {
    return fault("Number the rows from 1, like the faces of a die.", "complication", "rows");
  }
  return undefined;
}

export function faultIn(all: readonly Definition[], kit: Kit): Fault | undefined {
  if (
    all.reduce(
      (rows, { outcomes = [], complication }) => rows + outcomes.length + (complication?.rows.length ?? 0),
      0,
    ) > CUSTOM_LIMITS.rows
  ) {
    return tooMuch(`The activities have at most ${grouped(CUSTOM_LIMITS.rows)} rows of outcomes in all.`);
  }
  const ids = all.map(idOf);
  const texts = new Set<string>();
  for (const [at, own] of all.entries()) {
    const found =
      inputFault(own, kit) ??
      amountFault(own, kit, texts) ??
      shapeFault(own) ??
      idFault(all, ids, at) ??
      rollFault(own, kit) ??
      rowFault(own) ??
      consequenceFault(own, kit);
    if (found) return { ...found, path: [at, ...found.path] };
  }
  return undefined;
}
