import { describeRange, rowFor } from "../../../engine/input/tables.ts";
import { LIMITS } from "../../../engine/limits.ts";
import { hasNamed, indexOfNamed } from "../../../engine/names.ts";
import { own } from "../../../engine/records.ts";
import { counted, grouped, quoted } from "../../../engine/words.ts";
import type { Adapter } from "../adapter.ts";
import {
  countsSuccesses,
  DEGREES,
  type Definition,
  hasDc,
  idOf,
  type RollRule,
  rollCount,
  sidesOf,
} from "../definition.ts";
import { expressionOf, spanOf } from "../expression.ts";
import { inputNamed } from "../inputs.ts";
import { CUSTOM_LIMITS } from "../limits.ts";
import { consequenceFault, expressionFault } from "./expressions.ts";
import { type Fault, fault, firstFault, tooMuch } from "./fault.ts";
import { inputFault, lookupFault, nameFault } from "./names.ts";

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

/** A roll is exactly one of three things: a check, a check that the player picks, or plain dice. */
function kindFault(roll: RollRule, called: string, { inputs = [] }: Definition, adapter: Adapter): Fault | undefined {
  const fields = Object.keys(adapter.checkFields);
  const given = fields.filter((field) => own(roll, field) !== undefined);
  const { using, dice } = roll;
  if (using !== undefined) {
    if (inputNamed(inputs, using)?.type !== "check") {
      return fault(`There is no input of the kind check called ${quoted(using)}.`, "using");
    }
    const other = dice === undefined ? given.find((field) => field !== "tier") : "dice";
    return other ? fault(`${called} is picked by the player, so leave out its ${other}.`, other) : undefined;
  }
  if (dice !== undefined)
    return given[0] ? fault(`${called} has both dice and its ${given[0]}. Give one.`, "dice") : undefined;
  return adapter.checkIn(roll) ? undefined : fault(`${called} needs its ${fields[0]}, or dice.`, ...fields.slice(0, 1));
}

function rollFault(definition: Definition, adapter: Adapter): Fault | undefined {
  const { rolls = [] } = definition;
  if (rollCount(definition) > CUSTOM_LIMITS.rolls) {
    return tooMuch(`An attempt has at most ${CUSTOM_LIMITS.rolls} rolls.`, "rolls");
  }
  return firstFault(rolls, ["rolls"], (roll, at) => {
    const called = `Roll ${at + 1}`;
    const hasBoth = roll.dc !== undefined && roll.tier !== undefined;
    return (
      kindFault(roll, called, definition, adapter) ??
      (hasBoth ? fault(`${called} has both a DC and a tier. Give one.`, "dc") : undefined)
    );
  });
}

/** If any roll has a DC, every roll needs one: its own, or that of each stage. */
function dcFault(definition: Definition): Fault | undefined {
  const { rolls = [], stages = [] } = definition;
  if (!countsSuccesses(definition)) return undefined;
  if (rolls.length === 0) return fault("A stage has a DC, so there must be a roll to meet it.", "rolls");
  const roll = rolls.findIndex((each) => !hasDc(each));
  if (roll < 0) return undefined;
  if (stages.every(({ dc }) => dc === undefined)) {
    return fault(
      `Roll ${roll + 1} needs a DC like the others: outcomes count successes or add totals.`,
      "rolls",
      roll,
      "dc",
    );
  }
  const stage = stages.findIndex(({ dc }) => dc === undefined);
  if (stage < 0) return undefined;
  return fault(`Stage ${stage + 1} needs a DC, as roll ${roll + 1} has none of its own.`, "stages", stage, "dc");
}

/** The lowest and the highest result that the rolls can give. A check can have any total, because sheets differ. */
function reachOf(definition: Definition): [number, number] {
  if (definition.degrees) return [0, DEGREES.length - 1];
  if (countsSuccesses(definition)) return [0, rollCount(definition)];
  let [least, most] = [0, 0];
  for (const { dice, plus, times = 1 } of definition.rolls ?? []) {
    const [min, max] = dice === undefined || plus !== undefined ? [-Infinity, Infinity] : spanOf(expressionOf(dice));
    least += min * times;
    most += max * times;
  }
  return [least, most];
}

function rowFault(definition: Definition): Fault | undefined {
  const { outcomes } = definition;
  if (!outcomes) return undefined;
  if (rollCount(definition) === 0) {
    return fault("Outcomes need a roll to choose among them.", "rolls");
  }
  const counting = countsSuccesses(definition);
  const [min, max] = reachOf(definition);
  const [first, last] = [rowFor(outcomes, -Infinity), rowFor(outcomes, Infinity)];
  const reach = definition.degrees
    ? "the degrees of success are 0 to 3"
    : counting
      ? `with DCs, rows count successes, and ${counted(max, "roll")} can give 0 to ${max}`
      : `the dice give ${min} to ${max}`;
  const stray = outcomes.find((row) => row.min > max || (row.max ?? (row === last ? Infinity : row.min)) < min);
  if (stray) {
    const at = outcomes.indexOf(stray);
    return fault(`Row ${at + 1} (${describeRange(stray)}) can never come up: ${reach}.`, "outcomes", at, "min");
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
  if (complication && (rowFor(complication.rows, -Infinity).min !== 1 || sidesOf(complication) > LIMITS.sides)) {
    return fault("Number the rows from 1, like the faces of a die.", "complication", "rows");
  }
  return undefined;
}

/** The first thing that is wrong with a list of definitions. */
export function faultIn(all: readonly Definition[], adapter: Adapter): Fault | undefined {
  const rows = all.reduce(
    (sum, { outcomes = [], complication }) => sum + outcomes.length + (complication?.rows.length ?? 0),
    0,
  );
  if (rows > CUSTOM_LIMITS.rows) {
    return tooMuch(`The activities have at most ${grouped(CUSTOM_LIMITS.rows)} rows of outcomes in all.`);
  }
  const ids = all.map(idOf);
  const texts = new Set<string>();
  return firstFault(
    all,
    [],
    (definition, at) =>
      nameFault(definition, adapter) ??
      firstFault(definition.inputs ?? [], ["inputs"], (input) => inputFault(input, adapter)) ??
      firstFault(definition.lookups ?? [], ["lookups"], lookupFault) ??
      expressionFault(definition, adapter, texts) ??
      shapeFault(definition) ??
      idFault(all, ids, at) ??
      rollFault(definition, adapter) ??
      dcFault(definition) ??
      rowFault(definition) ??
      consequenceFault(definition, adapter),
  );
}
