import * as z from "zod";
import { integer, listOf, name, price, text } from "../../engine/input/fields.ts";
import { rowEffects, rowFields, tableOf } from "../../engine/input/tables.ts";
import { ABILITIES } from "../../engine/sheet/character.ts";
import { amount } from "./amounts.ts";
import { type Definition, idOf, type Kit } from "./definition.ts";
import { faultIn } from "./faults/index.ts";
import { CUSTOM_LIMITS as MOST } from "./limits.ts";

export function optional<T extends z.ZodType>(schema: T, title: string, more?: z.GlobalMeta): z.ZodOptional<T> {
  return schema.optional().meta({ title, ...more });
}

export const ability = optional(z.enum(ABILITIES), "Ability");

const ADVANCED = { advanced: true };
const few = listOf(name, MOST.list);
const short = name.max(MOST.title);
const dc = integer(1, 1_000);

function listFields({ lists }: Kit, ending = ""): z.ZodRawShape {
  return Object.fromEntries(
    Object.entries(lists).map(([field, title]) => [field, optional(few, title + ending, ADVANCED)]),
  );
}

function consequenceFields(kit: Kit): z.ZodRawShape {
  const item = kit.item.extend({ quantity: optional(amount, "Quantity") });
  return {
    xp: optional(amount, "XP", ADVANCED),
    coins: optional(amount, "Coins", ADVANCED),
    losePercent: rowEffects.losePercent.meta({ title: "Coins lost, %", ...ADVANCED }),
    hp: optional(amount, "HP", ADVANCED),
    rations: optional(amount, "Rations", ADVANCED),
    items: optional(listOf(item, MOST.list), "Items", ADVANCED),
    conditions: optional(few, "Conditions gained", ADVANCED),
    lift: optional(few, "Conditions lifted", ADVANCED),
    contact: rowEffects.contact.meta({ title: "New contact", ...ADVANCED }),
    ...listFields(kit, " gained"),
    ...kit.more?.fields,
  };
}

function definitionOf(kit: Kit): z.ZodType<Definition> {
  const reward = consequenceFields(kit);
  const consequences = { ...reward, progress: optional(amount, "Progress", ADVANCED) };
  const requires = z.strictObject({
    level: optional(integer(0, 100), "Level, at least", ADVANCED),
    items: optional(few, "Items carried", ADVANCED),
    contacts: optional(few, "Contacts", ADVANCED),
    conditions: optional(few, "Conditions held", ADVANCED),
    without: optional(few, "Conditions that bar it", ADVANCED),
    ...listFields(kit),
  });
  const usedItem = z.strictObject({
    name: name.meta({ title: "Item" }),
    quantity: optional(integer(1, MOST.amount), "Quantity"),
  });
  const uses = z.strictObject({
    xp: optional(integer(0, MOST.amount), "XP", ADVANCED),
    rations: optional(integer(0, MOST.amount), "Rations", ADVANCED),
    items: optional(listOf(usedItem, MOST.list), "Items", ADVANCED),
  });
  const time = z.strictObject({
    days: optional(amount, "Days"),
    hours: optional(amount, "Hours"),
    minutes: optional(amount, "Minutes", ADVANCED),
  });
  const roll = z.strictObject({
    ...kit.check,
    dice: optional(amount, "Or dice", { description: "Instead of a check, such as 2d6." }),
    dc: optional(dc, "DC"),
    times: optional(integer(1, MOST.rolls), "Times", ADVANCED),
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
    goal: integer(1, MOST.amount).meta({ title: "Goal" }),
    dc: optional(dc, "DC", { description: "For every roll in this stage." }),
    reward: optional(z.strictObject(reward), "Reward"),
  });
  const definition = z.strictObject({
    title: short.meta({ title: "Title" }),
    id: optional(short, "Id", {
      description: "Its name in the API and in chat. Default: from the title.",
      ...ADVANCED,
    }),
    summary: optional(text.max(MOST.summary), "Summary", { description: "The rule in one sentence." }),
    description: optional(text, "Description", { control: "long-text", ...ADVANCED }),
    place: optional(z.enum(kit.places), "Place", { description: `Default: ${kit.places[0]}.`, ...ADVANCED }),
    spends: optional(integer(0, kit.mostSpent), `Takes, in ${kit.unit[1]}`, {
      description: "Default: 1.",
      ...ADVANCED,
    }),
    cost: optional(price, "Cost", { description: "Paid for each attempt." }),
    time: optional(time, "Time taken", { description: "Each is a number, or dice such as 1d4." }),
    requires: optional(requires, "Requirements"),
    uses: optional(uses, "Used up by each attempt"),
    rolls: optional(listOf(roll, MOST.rolls), "Rolls", {
      description: "Give every roll a DC to count successes, or none to add up the totals.",
    }),
    outcomes: optional(tableOf(row), "Outcomes", {
      description:
        "A row for each count of successes, from 0, or for each range of totals. An amount is a number, dice or `total`, and a loss if negative.",
    }),
    always: optional(z.strictObject(consequences), "After every attempt"),
    stages: optional(listOf(stage, MOST.stages), "Stages", {
      description:
        "Done in order, over as many attempts as it takes. Unless an outcome gives progress, the successes or the total are added to it.",
    }),
  });
  return definition as unknown as z.ZodType<Definition>;
}

/** The schema of the house rule `activities`. It writes each id down, so that a new title keeps the old projects. */
export function definitionsOf(kit: Kit): z.ZodType<Definition[]> {
  return listOf(definitionOf(kit), MOST.activities)
    .check(({ value, issues }) => {
      const fault = issues.length === 0 && faultIn(value, kit);
      if (!fault) return;
      const { path, message, params } = fault;
      issues.push({ code: "custom", message, input: value, path: [...path], params });
    })
    .overwrite((all) => all.map((definition) => ({ ...definition, id: idOf(definition) })))
    .meta({ control: "activities", examples: kit.examples.map((example) => [example]) });
}
