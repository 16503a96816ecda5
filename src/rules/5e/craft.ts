import * as z from "zod";
import { integer, name, price } from "../../engine/input/fields.ts";
import { hasNamed } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Scene } from "../../engine/run/activity.ts";
import { COPPER_IN, type Copper } from "../../engine/sheet/money.ts";
import { appraise } from "../../engine/sheet/prices.ts";
import { listed, namesOf } from "../../engine/words.ts";
import { itemToMake, openProject } from "../common/projects.ts";
import { CRAFTING_TOOLS, toolsFor } from "./equipment.ts";
import { activity, daysAtMost, type House } from "./kit.ts";
import { DAILY_COST } from "./lifestyle.ts";
import { isProficient, requireProficiency } from "./proficiencies.ts";
import { type FifthEdition, type FifthEditionItem, KINDS, type Lifestyle, type Work } from "./sheet.ts";
import { extraAssistants, materialCosts, resolveMaking, shiftOn } from "./work.ts";

/** The value in gp that one worker adds in a day. */
const PACE = { "2024": 10, "2014": 5 } as const;

const options = z.strictObject({
  item: itemToMake,
  cost: price.optional().meta({ title: "Cost", description: "The full price of one. Default: the price list's." }),
  days: daysAtMost,
  tool: name.optional().meta({
    title: "Tool",
    description: "Default: one that every worker is proficient with.",
    control: "sheet:proficiencies",
    advanced: true,
  }),
  quantity: integer(1, 10_000).default(1).meta({ title: "Quantity", advanced: true }),
});

type CraftScene = Scene<FifthEdition, z.output<typeof options>, House>;

interface Start {
  readonly work: Work;
  readonly materials: Copper;
  readonly claims: readonly string[];
  readonly notes: readonly string[];
}

/** The tool named, else one that all the workers know. Those that the SRD lists for the item come first. */
function chooseTool({ party, options: { item, tool } }: CraftScene): string | Refusal {
  const known = (candidate: string): boolean => party.every((who) => isProficient(who, candidate));
  const chosen = tool ?? [...toolsFor(item), ...CRAFTING_TOOLS].find(known) ?? toolsFor(item)[0];
  if (chosen !== undefined) return requireProficiency(party, chosen, "tool") ?? chosen;
  const lack = party.length === 1 ? "has none" : "share none";
  return refuse(
    "not-proficient",
    `Crafting needs proficiency with a tool, and ${namesOf(party)} ${lack}. Edit the sheet to add one.`,
    "tool",
  );
}

function start(scene: CraftScene): Start | Refusal {
  const { item: called, cost, quantity } = scene.options;
  const priced = appraise<FifthEditionItem>(scene.house.prices, { name: called, quantity, cost }, "cost", KINDS[0]);
  if (priced instanceof Refusal) return priced;
  if (priced.item.kind === "magic") {
    return refuse("cannot-craft", `${called} is a magic item. Those are made with brew, scribe or enchant.`, "item");
  }
  const tool = chooseTool(scene);
  if (tool instanceof Refusal) return tool;
  const value = priced.price;
  const proper = toolsFor(called);
  const suits = hasNamed(proper, tool);
  return {
    work: { ...priced.item, progress: 0, goal: value / COPPER_IN.gp, activity: "craft", tool },
    materials: Math.floor(value / 2),
    claims: suits ? priced.claims : [...priced.claims, `making ${called} with ${tool}`],
    notes:
      suits || proper.length === 0
        ? []
        : [`By the rules this takes ${listed(proper, "or")}, so using ${tool} is the GM's call.`],
  };
}

function resume({ party }: CraftScene, work: Work): Start | Refusal {
  const untrained = work.tool === undefined ? undefined : requireProficiency(party, work.tool, "tool");
  return untrained ?? { work, materials: 0, claims: [], notes: [] };
}

/** In the 2014 rules, crafting pays for a modest lifestyle, or for half of a comfortable one. */
function coveredIn2014(lifestyle: Lifestyle): Copper {
  return DAILY_COST[lifestyle] <= DAILY_COST.comfortable ? DAILY_COST.modest : 0;
}

export const craft = activity({
  id: "craft",
  title: "Craft",
  summary: "Make a nonmagical item: 10 gp of its value a day for each worker, with materials at half.",
  rules: [
    "Each worker adds 10 gp of the item's cost a day, and the days need not be in a row. Raw materials cost half the item's price. The first worker pays for them at the start†, holds the project and gets the item. The GM must approve more than one assistant.",
    "Every worker must be proficient with the tool. The SRD says which tool makes each item of its equipment. The GM must approve any other tool, and decides whether the tool and a workshop are at hand.",
    'With the house rule `edition: "2014"`, each worker adds 5 gp a day, any number can work together, and a modest lifestyle is free and a comfortable one half price.',
  ],
  outcomes: ["finished", "progress"],
  who: "party",
  place: "downtime",
  spends: 1,
  options,
  main: "item",
  example: { item: "Longsword" },

  quote(scene) {
    const { actor, party, house } = scene;
    const open = openProject(actor, scene.options.item, "craft", "item");
    if (open instanceof Refusal) return open;
    const begun = open ? resume(scene, open) : start(scene);
    if (begun instanceof Refusal) return begun;
    const shift = shiftOn(scene, begun.work, PACE[house.edition] * party.length);
    const plan = { ...begun, ...shift, cost: materialCosts(scene, begun.materials) };
    if (house.edition === "2014") return { ...plan, covers: coveredIn2014 };
    return { ...plan, claims: [...begun.claims, ...extraAssistants(scene)] };
  },

  resolve: (play, plan) => resolveMaking(play, plan),
});
