import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { didYouMean, findNamed } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Scene } from "../../engine/run/activity.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { loseItem } from "../../engine/sheet/effects.ts";
import { itemsCalled } from "../../engine/sheet/item-search.ts";
import { COPPER_IN, type Copper, copper, formatMoney } from "../../engine/sheet/money.ts";
import { quoted } from "../../engine/words.ts";
import { itemToMake, openProject } from "../common/projects.ts";
import { POTION_OF_HEALING } from "./equipment.ts";
import { activity, daysAtMost, type House } from "./kit.ts";
import { requireProficiency } from "./proficiencies.ts";
import type { FifthEdition, Work } from "./sheet.ts";
import { extraAssistants, materialCosts, resolveMaking, shiftOn } from "./work.ts";

const RARITIES = {
  common: { days: 5, gp: 50 },
  uncommon: { days: 10, gp: 200 },
  rare: { days: 50, gp: 2_000 },
  "very-rare": { days: 125, gp: 20_000 },
  legendary: { days: 250, gp: 100_000 },
} as const;

const options = z.strictObject({
  item: itemToMake,
  rarity: z
    .enum(["common", "uncommon", "rare", "very-rare", "legendary"])
    .optional()
    .meta({ title: "Rarity", description: "Needed to start an item." }),
  consumable: z.boolean().default(false).meta({ title: "Consumable", description: "It halves the time and the cost." }),
  days: daysAtMost,
  base: name.optional().meta({
    title: "Base item",
    description: "The weapon or armour that it is made from. One that is not carried is bought.",
    control: "sheet:items",
    advanced: true,
  }),
  tool: name.optional().meta({ title: "Tool", control: "sheet:proficiencies", advanced: true }),
});

type EnchantScene = Scene<FifthEdition, z.output<typeof options>, House>;

interface Base {
  readonly value: Copper;
  /** What is paid for it, if it is not carried. */
  readonly price: Copper;
  readonly used: readonly Item[];
}

function baseOf({ actor, house, options: { base } }: EnchantScene): Base | Refusal {
  if (base === undefined) return { value: 0, price: 0, used: [] };
  const carried = findNamed(actor.items, base);
  const cost = carried?.cost ?? findNamed(house.prices, base)?.cost;
  if (carried) return { value: copper(cost ?? 0), price: 0, used: [{ ...carried, quantity: 1 }] };
  if (cost !== undefined) return { value: copper(cost), price: copper(cost), used: [] };
  const advice = didYouMean(base, [...actor.items, ...house.prices]);
  return refuse("no-price", `${quoted(base)} is neither carried nor on the price list.${advice}`, "base");
}

interface Start {
  readonly work: Work;
  readonly materials: Copper;
  readonly used: readonly Item[];
  readonly claims: readonly string[];
}

/** Scrolls of Protection and of Titan Summoning hold no spell, so they are made like any other magic item. */
const SPELL_SCROLL = /\bspell\s*scroll|^scrolls?(?:$|\s*[(:]| of (?!protection(?! from)|titan summoning))/i;

function otherWayToMake(item: string): "scribe" | "brew" | undefined {
  if (SPELL_SCROLL.test(item)) return "scribe";
  return itemsCalled(item, [POTION_OF_HEALING]).length > 0 ? "brew" : undefined;
}

function start(scene: EnchantScene): Start | Refusal {
  const { item, rarity, consumable, tool } = scene.options;
  const otherWay = scene.house.enchantsAnything ? undefined : otherWayToMake(item);
  if (otherWay) return refuse("cannot-craft", `${item} has rules of its own. Make it with ${otherWay}.`, "item");
  if (rarity === undefined) return refuse("no-rarity", `Give the rarity of ${item}.`, "rarity");
  const base = baseOf(scene);
  if (base instanceof Refusal) return base;
  const share = consumable ? 0.5 : 1;
  const materials = RARITIES[rarity].gp * COPPER_IN.gp * share;
  const goal = RARITIES[rarity].days * share;
  const cost = formatMoney(materials * 2 + base.value);
  const traits = `${rarity}${consumable ? " and consumable" : ""}${tool === undefined ? "" : `, made with ${tool}`}`;
  return {
    work: { name: item, progress: 0, goal, activity: "enchant", kind: "magic", cost, ...(tool && { tool }) },
    materials: materials + base.price,
    used: base.used,
    claims: [`${item} as ${traits}`],
  };
}

export const enchant = activity({
  id: "enchant",
  title: "Craft a magic item",
  summary: "Make a magic item. Its rarity sets the days and the cost, and assistants share the days.",
  rules: [
    "A common item takes 5 days and 50 gp, an uncommon one 10 days and 200 gp, a rare one 50 days and 2,000 gp, a very rare one 125 days and 20,000 gp, and a legendary one 250 days and 100,000 gp. A consumable takes half of both. The item is worth twice that cost. A `base` item, such as a suit of armour, is used up or bought, and adds its cost to the value. Spell Scrolls are made with `scribe`, and Potions of Healing with `brew`.",
    "The days are divided among the workers, and need not be in a row. The first worker pays at the start†, holds the project and gets the item. The GM must approve more than one assistant.",
    "Every worker must be proficient in Arcana, and with the `tool` if one is named. The GM decides which tool the item needs, whether the materials can be found, and whether its spells are prepared.",
  ],
  outcomes: ["finished", "progress"],
  who: "party",
  place: "downtime",
  spends: 1,
  options,
  main: "item",
  example: { item: "Ever-warm Mug", rarity: "common" },

  quote(scene) {
    const { actor, party } = scene;
    const open = requireProficiency(party, "Arcana") ?? openProject(actor, scene.options.item, "enchant", "item");
    if (open instanceof Refusal) return open;
    const begun: Start | Refusal = open ? { work: open, materials: 0, used: [], claims: [] } : start(scene);
    if (begun instanceof Refusal) return begun;
    const { work, materials, claims } = begun;
    const untrained = work.tool === undefined ? undefined : requireProficiency(party, work.tool, "tool");
    const shift = shiftOn(scene, work, party.length);
    return (
      untrained ?? {
        ...begun,
        ...shift,
        cost: materialCosts(scene, materials),
        claims: [...claims, ...extraAssistants(scene)],
      }
    );
  },

  resolve({ actor, party }, plan) {
    const making = resolveMaking({ actor, party }, plan);
    return { ...making, effects: [...plan.used.map((base) => loseItem(actor, base)), ...making.effects] };
  },
});
