import * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import { checkOptions, name, price } from "../../engine/input/fields.ts";
import { findNamed, hasNamed } from "../../engine/names.ts";
import { withoutUndefined } from "../../engine/records.ts";
import { allOf, Refusal, refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { drop, gainItem, put } from "../../engine/sheet/effects.ts";
import { COPPER_IN, copper, formatMoney, percentOf } from "../../engine/sheet/money.ts";
import { appraise } from "../../engine/sheet/prices.ts";
import { itemToMake, openProject } from "../common/projects.ts";
import { activity } from "./kit.ts";
import { KINDS, type Splat } from "./sheet.ts";

function checkTool(who: Splat, tools: readonly string[], named: string | undefined): Refusal | undefined {
  const lacks = (what: string): Refusal => refuse("no-tool", what, "tool");
  if (named === undefined) {
    if (who.proficiencies.some((tool) => hasNamed(tools, tool) && hasNamed(who.items, tool))) return undefined;
    return lacks(`Crafting needs an artisan's tool among both items and proficiencies, and ${who.name} has none.`);
  }
  if (!hasNamed(tools, named))
    return lacks(`${named} is not an artisan's tool. The house rule artisansTools can make it one.`);
  return allOf([
    !hasNamed(who.items, named) && lacks(`${who.name} is not carrying ${named}.`),
    !hasNamed(who.proficiencies, named) && lacks(`${who.name} is not proficient with ${named}.`),
  ]);
}

function checkKind(who: Splat, item: string, kind: (typeof KINDS)[number] = "common"): Refusal | undefined {
  if (kind === "common") return undefined;
  if (kind !== "trinket" && kind !== "mystic")
    return refuse("cannot-craft", `Items of the kind ${kind} cannot be crafted.`, "kind");
  if (hasNamed(who.items, item) || hasNamed(who.recipes, item)) return undefined;
  return refuse("no-recipe", `Crafting ${item} needs a copy or a recipe, and ${who.name} has neither.`, "item");
}

export function productOf({ name, goal, kind, cost = goal * 2 }: Splat["projects"][number]): Splat["items"][number] {
  return { name, quantity: 1, cost, ...(kind && { kind }) };
}

export const craft = activity({
  id: "craft",
  title: "Craft",
  summary: "Add an INT check to an item's progress. It is finished at half its cost in gp.",
  rules: [
    "This is an enterprise. The character must carry an artisan's tool† and be proficient with it. The GM decides whether it suits the item. An INT check plus the proficiency bonus is added to the project's progress, and the item is finished when that reaches half its cost in gp. Materials cost nothing†.",
    "Trinkets and mystic items need a copy in `items` or a recipe. Relics, artifacts and trade goods cannot be crafted. Naming an open project continues it, with the cost and kind that it started with.",
  ],
  outcomes: ["finished", "progress"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    item: itemToMake,
    cost: price
      .optional()
      .meta({ title: "Cost", description: "Its full price. Default: the price list's, or a carried copy's." }),
    kind: z.enum(KINDS).optional().meta({
      title: "Kind",
      description: "Default: that of a carried copy or of the price list, or else common.",
      advanced: true,
    }),
    tool: name.optional().meta({
      title: "Tool",
      description: "Default: any that qualifies.",
      advanced: true,
      control: "sheet:proficiencies",
    }),
    ...checkOptions,
  }),
  main: "item",
  example: { item: "Chain shirt", cost: "50 gp" },
  rulings: {
    craftMaterialsPercent: ruling(
      "†",
      "Materials, as a percentage of a crafted item's cost",
      z.number().min(0).max(1_000),
      0,
    ),
  },

  quote({ actor, house, options: { item, cost, kind, tool } }) {
    const toolless = checkTool(actor, house.artisansTools, tool);

    const open = openProject(actor, item, "craft", "item", "project-taken");
    if (open instanceof Refusal) return open;
    if (open) return toolless ?? { project: open.name, work: open, cost: 0 };

    const copy = findNamed(actor.items, item);
    const uncraftable = checkKind(actor, item, kind ?? copy?.kind);

    const wanted = { name: item, quantity: 1, cost, kind: kind ?? copy?.kind };
    const priced = appraise(
      copy?.cost === undefined ? house.prices : [...house.prices, { ...copy, cost: copy.cost }],
      wanted,
      "cost",
      KINDS[0],
    );
    const lacking = allOf([toolless, uncraftable, priced]);
    if (priced instanceof Refusal) return lacking ?? priced;
    if (lacking) return lacking;
    const value = copper(priced.item.cost);
    const goal = Math.ceil(value / 2) / COPPER_IN.gp;
    const work = withoutUndefined({
      name: item,
      progress: 0,
      goal,
      activity: "craft",
      cost: priced.item.cost,
      kind: priced.item.kind,
    });
    const plan = { project: item, work, claims: priced.claims, cost: percentOf(value, house.craftMaterialsPercent) };
    return checkKind(actor, item, work.kind) ?? plan;
  },

  resolve({ actor, dice, options: { bonus, advantage } }, { work, cost = 0 }) {
    const modifier = actor.modifiers.int + actor.proficiencyBonus + bonus;
    const { total } = dice.roll("Intelligence", d20(advantage), { by: actor, modifier });
    const gained = Math.max(total, 0);
    const { name, goal } = work;
    const progress = work.progress + gained;
    const finished = progress >= goal;
    const state = finished ? `and finishes ${name}` : `on ${name}, which stands at ${progress} of ${goal}`;
    return {
      outcome: finished ? "finished" : "progress",
      finished,
      measures: { progress: gained },
      effects: finished
        ? [drop(actor, "projects", name), gainItem(actor, productOf(work))]
        : [put(actor, "projects", { ...work, progress })],
      tell: () => ({
        summary: `${actor.name} makes ${gained} progress ${state}.${cost > 0 ? ` Materials cost ${formatMoney(cost)}.` : ""}`,
        details: { progress, goal },
      }),
    };
  },
});
