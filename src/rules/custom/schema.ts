import * as z from "zod";
import { byName, integer, listOf, longText, name, text } from "../../engine/input/fields.ts";
import { rowEffects, rowFields, tableOf } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import type { Amount } from "../../engine/sheet/amounts.ts";
import { ABILITIES } from "../../engine/sheet/character.ts";
import type { Adapter } from "./adapter.ts";
import { type Definition, idOf } from "./definition.ts";
import { faultIn } from "./faults/index.ts";
import { CUSTOM_LIMITS } from "./limits.ts";

export function optional<T extends z.ZodType>(schema: T, title: string, more?: z.GlobalMeta): z.ZodOptional<T> {
  return schema.optional().meta({ title, ...more });
}

export const ability = optional(z.enum(ABILITIES), "Ability");

const ADVANCED = { advanced: true };
const few = listOf(name, CUSTOM_LIMITS.list);
const short = name.max(CUSTOM_LIMITS.title);
const dc = integer(1, 1_000);

/** `faultIn` checks what it says. */
const expression = z.union([z.number(), z.string().max(LIMITS.notation)]).meta({ control: "notation" });
const bound = z.number().min(-CUSTOM_LIMITS.amount).max(CUSTOM_LIMITS.amount);

/** A value that is asked for when the activity is done. By default it is a number. A `check` is a choice of abilities or skills. */
export type Input = z.output<typeof input>;
const input = z.strictObject({
  name: short.meta({ title: "Name" }),
  type: optional(z.enum(["number", "money", "choice", "check"]), "Kind"),
  choices: optional(listOf(short, 2 * CUSTOM_LIMITS.list), "Choices", ADVANCED),
  min: optional(bound, "At least", ADVANCED),
  max: optional(bound, "At most", ADVANCED),
  default: optional(z.union([z.number(), short]), "Default", ADVANCED),
  gm: optional(z.boolean(), "Set by the GM", ADVANCED),
});

/** A table of numbers that formulas call by name, as in `pay(task_level, rank)`. `readGrid` reads its text. */
export type Lookup = z.output<typeof lookup>;
const lookup = z.strictObject({
  name: short.meta({ title: "Name" }),
  grid: longText.meta({ title: "Table" }),
});

function listFields({ lists }: Adapter, ending = ""): z.ZodRawShape {
  return Object.fromEntries(
    Object.entries(lists).map(([field, title]) => [field, optional(few, title + ending, ADVANCED)]),
  );
}

function amountFields(amounts: readonly Amount[], schemaOf: (amount: Amount) => z.ZodType): z.ZodRawShape {
  return Object.fromEntries(amounts.map((each) => [each.key, optional(schemaOf(each), each.title, ADVANCED)]));
}

function consequenceFields(adapter: Adapter): z.ZodRawShape {
  const item = adapter.item.extend({ quantity: optional(expression, "Quantity") });
  return {
    ...amountFields(adapter.amounts, ({ form }) => (form === "token" ? z.boolean() : expression)),
    counters: optional(byName(expression), "Counters", ADVANCED),
    losePercent: rowEffects.losePercent.meta({ title: "Coins lost, %", ...ADVANCED }),
    items: optional(listOf(item, CUSTOM_LIMITS.list), "Items", ADVANCED),
    conditions: optional(few, "Conditions gained", ADVANCED),
    lift: optional(few, "Conditions lifted", ADVANCED),
    contact: rowEffects.contact.meta({ title: "New contact", ...ADVANCED }),
    ...listFields(adapter, " gained"),
    ...(adapter.magicItems && { magicItem: rowEffects.magicItem.meta({ title: "Magic item", ...ADVANCED }) }),
  };
}

function definitionOf(adapter: Adapter): z.ZodType<Definition> {
  const reward = consequenceFields(adapter);
  const consequences = { ...reward, progress: optional(expression, "Progress", ADVANCED) };
  const requires = z.strictObject({
    level: optional(integer(0, 100), "Level, at least", ADVANCED),
    counters: optional(byName(integer(-CUSTOM_LIMITS.amount, CUSTOM_LIMITS.amount)), "Counters, at least", ADVANCED),
    items: optional(few, "Items carried", ADVANCED),
    contacts: optional(few, "Contacts", ADVANCED),
    conditions: optional(few, "Conditions held", ADVANCED),
    without: optional(few, "Conditions that bar it", ADVANCED),
    ...listFields(adapter),
  });
  const usedItem = z.strictObject({
    name: name.meta({ title: "Item" }),
    quantity: optional(integer(1, CUSTOM_LIMITS.amount), "Quantity"),
  });
  const used = integer(0, CUSTOM_LIMITS.amount);
  const uses = z.strictObject({
    ...amountFields(
      adapter.amounts.filter(({ form }) => form === "number"),
      () => used,
    ),
    counters: optional(byName(used), "Counters", ADVANCED),
    items: optional(listOf(usedItem, CUSTOM_LIMITS.list), "Items", ADVANCED),
  });
  const time = z.strictObject({
    days: optional(
      expression,
      "Days",
      adapter.days && { description: "Use Takes, in days instead.", deprecated: true },
    ),
    hours: optional(expression, "Hours"),
    minutes: optional(expression, "Minutes", ADVANCED),
  });
  const roll = z.strictObject({
    ...adapter.checkFields,
    dice: optional(expression, "Or dice", { description: "Instead of a check, such as 2d6." }),
    dc: optional(expression, "DC"),
    using: optional(short, "Check picked in", { description: "The name of an input of the kind check.", ...ADVANCED }),
    plus: optional(expression, "Plus", ADVANCED),
    times: optional(integer(1, CUSTOM_LIMITS.rolls), "Times", ADVANCED),
    label: optional(short, "Label", ADVANCED),
  });
  const row = z.strictObject({
    ...rowFields,
    outcome: optional(short, "Name"),
    text: optional(text, "Text"),
    ...consequences,
  });
  const stage = z.strictObject({
    name: optional(short, "Name"),
    goal: expression.meta({ title: "Goal", control: "notation" }),
    dc: optional(dc, "DC", { description: "For every roll in this stage." }),
    reward: optional(z.strictObject(reward), "Reward"),
  });
  return z.strictObject({
    title: short.meta({ title: "Title" }),
    id: optional(short, "Id", {
      description: "Its name in the API and in chat. Default: from the title.",
      ...ADVANCED,
    }),
    summary: optional(text.max(CUSTOM_LIMITS.summary), "Summary", { description: "The rule in one sentence." }),
    description: optional(text, "Description", { control: "long-text", ...ADVANCED }),
    place: optional(z.enum(adapter.places), "Place", { description: `Default: ${adapter.places[0]}.`, ...ADVANCED }),
    spends: optional(expression, `Takes, in ${adapter.unit[1]}`, {
      description: "A number, or a formula such as days. Default: 1.",
    }),
    group: optional(z.enum(["each", "together"]), "Several take part", {
      description:
        "With each, everyone gets their own outcome. With together, they take the rolls in turn and share the coins.",
    }),
    secret: optional(z.boolean(), "Secret rolls", {
      description: "In a campaign only the GM sees how it went.",
    }),
    inputs: optional(listOf(input, CUSTOM_LIMITS.inputs), "Inputs", {
      description:
        "What the player gives, such as a stake, a number of days or a choice of skill. Formulas use an input by its name, with _ for a space.",
    }),
    lookups: optional(listOf(lookup, CUSTOM_LIMITS.lookups), "Lookups", {
      description:
        "Paste a table with keys along its top and down its side. A formula reads one named pay as `pay(row, column)`.",
    }),
    cost: optional(expression, "Cost", {
      description: "Paid for each attempt. A sum such as 5 gp, or a formula such as level*2 gp.",
    }),
    time: optional(time, "Time taken", { description: "Each is a number, or dice such as 1d4." }),
    requires: optional(requires, "Requirements"),
    uses: optional(uses, "Used up by each attempt"),
    rolls: optional(listOf(roll, CUSTOM_LIMITS.rolls), "Rolls", {
      description: "Give every roll a DC to count successes, or none to add up the totals.",
    }),
    degrees: optional(z.boolean(), "Four degrees of success", {
      description:
        "For one roll with a DC. Rows 0 to 3 are then critical failure, failure, success and critical success.",
    }),
    outcomes: optional(tableOf(row), "Outcomes", {
      description:
        "Write a row for each number of successes, starting at 0, or for each range of totals. An amount can be a number, dice or a formula such as `total*2`. A negative amount is a loss.",
    }),
    complication: optional(
      z.strictObject({
        chance: expression.meta({ title: "Chance, %", control: "notation" }),
        rows: tableOf(row).meta({ title: "Complications", control: "table" }),
      }),
      "Complication",
      { description: "After the outcome, this is the chance of a roll on a table of its own. Number its rows from 1." },
    ),
    always: optional(z.strictObject(consequences), "After every attempt"),
    stages: optional(listOf(stage, CUSTOM_LIMITS.stages), "Stages", {
      description:
        "Stages are done in order, over as many attempts as it takes. Unless an outcome gives progress, the successes or the total are added to it.",
    }),
  });
}

/** A number that was typed as text becomes a number, so that text always means a formula. */
function tidied(definition: Definition): Definition {
  const number = <T>(written: T): T | number =>
    typeof written === "string" && /^\s*\d+\s*$/.test(written) ? Number(written) : written;
  const { spends, rolls, stages } = definition;
  return {
    ...definition,
    id: idOf(definition),
    ...(spends !== undefined && { spends: number(spends) }),
    ...(rolls && { rolls: rolls.map((rule) => (rule.dc === undefined ? rule : { ...rule, dc: number(rule.dc) })) }),
    ...(stages && { stages: stages.map((stage) => ({ ...stage, goal: number(stage.goal) })) }),
  };
}

/** The schema of the house rule `activities`. It writes each id down, so that a new title keeps the old projects. */
export function definitionsOf(adapter: Adapter): z.ZodType<Definition[]> {
  return listOf(definitionOf(adapter), CUSTOM_LIMITS.activities)
    .check(({ value, issues }) => {
      const fault = issues.length === 0 && faultIn(value, adapter);
      if (!fault) return;
      const { path, message, params } = fault;
      issues.push({ code: "custom", message, input: value, path: [...path], params });
    })
    .overwrite((all) => all.map(tidied))
    .meta({ control: "activities", examples: adapter.examples.map((example) => [example]) });
}
