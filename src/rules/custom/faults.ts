import { sameName } from "../../engine/names.ts";
import { orThrow } from "../../engine/refusal.ts";
import { describeRange } from "../../engine/tables.ts";
import { counted, quoted } from "../../engine/words.ts";
import { diceIn, readAmount, spanOf } from "./amounts.ts";
import {
  amountsOf,
  type Consequences,
  countsSuccesses,
  type Definition,
  hasDc,
  idOf,
  type Kit,
  type RollRule,
  type Row,
  rollCount,
  timesOf,
} from "./definition.ts";
import { CUSTOM_LIMITS as MOST } from "./limits.ts";

/** What is wrong with a definition whose fields are each in order. */
export interface Fault {
  readonly path: readonly (string | number)[];
  readonly message: string;
  readonly params?: { readonly status: 413; readonly code: string };
}

type Path = Fault["path"];

/** Words that follow a rule set's name in a route or a command. */
const RESERVED = ["odds", "help", "roll"];

const fault = (message: string, ...path: Path): Fault => ({ path, message });
const tooMuch = (message: string, ...path: Path): Fault => ({
  path,
  message,
  params: { status: 413, code: "past-limit" },
});

function idFault(definition: Definition): Fault | undefined {
  const id = idOf(definition);
  const field = definition.id === undefined ? "title" : "id";
  if (!id || id.length > MOST.title) return fault(`It needs 1 to ${MOST.title} letters or digits.`, field);
  return RESERVED.some((word) => sameName(word, id)) ? fault(`${quoted(id)} is a reserved word.`, field) : undefined;
}

export function twinIn(all: readonly Definition[], at: number): Fault | undefined {
  const id = idOf(all[at] as Definition);
  const twin = all.slice(0, at).find((other) => sameName(idOf(other), id));
  return twin && fault(`${quoted(twin.title)} already has the id ${quoted(id)}. Give another title or id.`, "id");
}

function rollFault(definition: Definition, kit: Kit): Fault | undefined {
  const { rolls = [], stages = [] } = definition;
  const fields = Object.keys(kit.check);
  if (rollCount(definition) > MOST.rolls) return tooMuch(`An attempt has at most ${MOST.rolls} rolls.`, "rolls");
  const counting = countsSuccesses(definition);
  if (counting && rolls.length === 0) return fault("A stage has a DC, so there must be a roll to meet it.", "rolls");
  const bare = stages.findIndex(({ dc }) => dc === undefined);
  for (const [at, rule] of rolls.entries()) {
    if (rule.dice === undefined && !kit.checked(rule)) {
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
  if (countsSuccesses(definition)) return [0, rollCount(definition)];
  const spanOfRule = ({ dice }: RollRule): number[] =>
    dice === undefined ? [-Infinity, Infinity] : spanOf(orThrow(readAmount(dice)));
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
  const [least, most] = reachOf(definition);
  const sorted = outcomes.toSorted((a, b) => a.min - b.min);
  const [first, last] = [sorted[0] as Row, sorted.at(-1) as Row];
  const reach = counting
    ? `with DCs, rows count successes, and ${counted(most, "roll")} can give 0 to ${most}`
    : `the dice give ${least} to ${most}`;
  const stray = outcomes.findIndex((row) => row.min > most || (row.max ?? (row === last ? Infinity : row.min)) < least);
  if (stray >= 0) {
    const range = describeRange(outcomes[stray] as Row);
    return fault(`Row ${stray + 1} (${range}) can never come up: ${reach}.`, "outcomes", stray, "min");
  }
  if (!counting) return undefined;
  if (first.min > 0) return fault(`No row covers 0 successes: ${reach}.`, "outcomes", outcomes.indexOf(first), "min");
  if ((last.max ?? most) >= most) return undefined;
  return fault(`No row covers ${counted(most, "success", "successes")}.`, "outcomes", outcomes.indexOf(last), "max");
}

function consequenceFault(definition: Definition, kit: Kit): Fault | undefined {
  const { always, outcomes = [], stages = [] } = definition;
  const groups: [Consequences | undefined, Path][][] = [
    [[always, ["always"]]],
    outcomes.map((row, at) => [row, ["outcomes", at]]),
    stages.map(({ reward }, at) => [reward, ["stages", at, "reward"]]),
  ];
  const rollless = rollCount(definition) === 0;
  const noTotal = '"total" is the sum of the rolls, and there are none.';
  const times = timesOf(definition);
  if (rollless && times.some(({ total }) => total)) return fault(noTotal, "time");

  let dice = times.reduce((sum, amount) => sum + diceIn(amount.dice), 0);
  for (const rule of definition.rolls ?? []) {
    dice += (rule.dice === undefined ? 1 : diceIn(orThrow(readAmount(rule.dice)).dice)) * (rule.times ?? 1);
  }
  const tooManyDice = `An attempt rolls at most ${MOST.dicePerAttempt} dice.`;
  if (dice > MOST.dicePerAttempt) return tooMuch(tooManyDice, "rolls");
  let effects = 0;
  // An attempt meets one of each group, so the dearest of each is what counts.
  for (const group of groups) {
    const before = { dice, effects };
    for (const [given, path] of group) {
      if (!given) continue;
      const amounts = amountsOf(given, kit);
      if (rollless && amounts.some(({ total }) => total)) return fault(noTotal, ...path);
      if (given.progress !== undefined && stages.length === 0) {
        return fault("Progress needs a stage with a goal.", ...path, "progress");
      }
      const { min: _min, max: _max, text: _text, outcome: _outcome, ...changes } = given;
      dice = Math.max(dice, before.dice + amounts.reduce((sum, amount) => sum + diceIn(amount.dice), 0));
      effects = Math.max(effects, before.effects + Object.values(changes).flat().length);
      if (dice > MOST.dicePerAttempt) return tooMuch(tooManyDice, ...path);
      if (effects > MOST.effectsPerAttempt) {
        return tooMuch(`An attempt has at most ${MOST.effectsPerAttempt} effects.`, ...path);
      }
    }
  }
  return undefined;
}

export function faultIn(definition: Definition, kit: Kit): Fault | undefined {
  return idFault(definition) ?? rollFault(definition, kit) ?? rowFault(definition) ?? consequenceFault(definition, kit);
}
