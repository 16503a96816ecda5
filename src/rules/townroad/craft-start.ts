import * as z from "zod";
import { integer, name, price } from "../../engine/input/fields.ts";
import { allOf, Refusal, refuse } from "../../engine/refusal.ts";
import type { Scene } from "../../engine/run/activity.ts";
import { ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import { add, type Effect, loseItem } from "../../engine/sheet/effects.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import { COPPER_IN, type Copper, copper, formatMoney, percentOf, worth } from "../../engine/sheet/money.ts";
import { itemToMake } from "../common/projects.ts";
import { type House, timesWealth, townOptions } from "./kit.ts";
import { appraiseGoods } from "./pricing.ts";
import { KINDS, type Kind, type TownItem, type TownProject, type TownRoad } from "./sheet.ts";

export const craftOptions = z.strictObject({
  item: itemToMake,
  cost: price
    .optional()
    .meta({ title: "Cost", description: "The value of one. Default: the price list's, or by a magic item's level." }),
  kind: z.enum(KINDS).optional().meta({
    title: "Kind",
    description:
      "Default: the price list's. If it is not listed, it is magic if it has a level, and otherwise mundane.",
  }),
  quantity: integer(1).default(1).meta({ title: "Quantity", description: "How many are made." }),
  rarity: z.enum(["common", "uncommon", "rare"]).default("common").meta({
    title: "Rarity",
    description: "A magic item above common rarity needs an ingredient.",
    advanced: true,
  }),
  level: integer(0, 100).optional().meta({ title: "Level", description: "The level of a magic item.", advanced: true }),
  base: name.optional().meta({
    title: "Base item",
    description: "What a magic item is made from.",
    control: "sheet:items",
    advanced: true,
  }),
  ingredient: name.optional().meta({
    title: "Ingredient",
    description: "For a magic item above common rarity.",
    control: "sheet:items",
    advanced: true,
  }),
  town: townOptions.town,
  townLevel: townOptions.townLevel.meta({ description: "If it is left out, the work is done on the road." }),
});

export const craftRulings = {
  craftPace: ruling("†", "Value crafted in a period, in W of the character's level", timesWealth.positive(), 4),
  craftPaidFirst: ruling("†", "Coins are paid at the start, not in the period that finishes", z.boolean(), true),
  craftPercent: ruling("†", "Share of the value that is paid, %", integer(0, 1_000), 50),
  craftMagicPercent: ruling("†", "Share of a magic item's value that is paid, %", integer(0, 1_000), 100),
};

export type CraftScene = Scene<TownRoad, z.output<typeof craftOptions>, House & ValuesOf<typeof craftRulings>>;

/** A piece of work, and what is still to be paid or used up for it. */
export type Start = {
  readonly work: TownProject;
  readonly cost?: Copper;
  readonly claims?: readonly string[];
  readonly residuum?: Copper;
  readonly consumed?: readonly Effect[];
};

function useUpIngredients({ actor, options }: CraftScene): Effect[] | Refusal {
  const inventory = new Inventory(actor);
  const needed = options.rarity === "common" ? (["base"] as const) : (["base", "ingredient"] as const);
  const taken = needed.map((option) => {
    const named = options[option];
    if (named !== undefined) return inventory.take({ name: named, quantity: options.quantity }, option);
    const need = option === "base" ? "A magic item uses up a base item" : "Above common rarity it takes an ingredient";
    return refuse(`needs-${option}`, `${need}: name one that ${actor.name} carries.`, option);
  });
  return (
    allOf(taken) ??
    taken.flatMap((pieces) => (pieces instanceof Refusal ? [] : pieces.map((piece) => loseItem(actor, piece))))
  );
}

function enchant(scene: CraftScene, start: Start, value: Copper): Start | Refusal {
  const { actor, house } = scene;
  const consumed = useUpIngredients(scene);

  const due = percentOf(value, house.craftMagicPercent);
  const residuum = Math.min(due, copper(actor.residuum));
  if (house.craftPaidFirst && due - residuum > worth(actor.coins)) {
    const held = `${formatMoney(residuum)} of residuum and ${formatMoney(worth(actor.coins))} in coin`;
    const short = refuse("cannot-afford", `${actor.name} needs ${formatMoney(due)} and has ${held}.`);
    return allOf([consumed, short]) ?? short;
  }
  if (consumed instanceof Refusal) return consumed;
  if (residuum > 0) consumed.push(add(actor, "residuum", -residuum / COPPER_IN.gp));
  // No price list says how rare an item is, or what will do to make it from.
  const { item, rarity, base, ingredient } = scene.options;
  const recipe = `${item} as ${rarity} magic, made from ${base}${rarity === "common" ? "" : ` and ${ingredient}`}`;
  return { ...start, cost: due - residuum, residuum, consumed, claims: [...(start.claims ?? []), recipe] };
}

/** Fixes a new project's details and its price. `bar` says why a kind cannot be made. */
export function startWork(scene: CraftScene, bar: (kind: Kind) => Refusal | undefined): Start | Refusal {
  const { item: called, cost, kind, level, quantity } = scene.options;
  const line: TownItem = { name: called, quantity, cost, ...(kind && { kind }), ...(level !== undefined && { level }) };
  const priced = appraiseGoods(scene.house, line, "cost");
  if (priced instanceof Refusal) return allOf([priced, kind && bar(kind)]) ?? priced;
  const { item, claims, price: value } = priced;
  const { kind: made, ...traits } = item;
  if (made === "treasure") return refuse("cannot-craft", `${called} is treasure, which is found and not made.`, "item");
  const start = {
    work: { ...traits, ...(made && { kind: made }), progress: 0, goal: value / COPPER_IN.gp, activity: "craft" },
    claims,
  };
  const begun =
    item.kind === "magic"
      ? enchant(scene, start, value)
      : { ...start, cost: percentOf(value, scene.house.craftPercent) };
  return allOf([bar(made ?? KINDS[0]), begun]) ?? begun;
}
