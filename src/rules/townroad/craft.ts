import { hasNamed } from "../../engine/names.ts";
import { withoutUndefined } from "../../engine/records.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { gainItem } from "../../engine/sheet/effects.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { COPPER_IN, copper, formatMoney } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import { openProject } from "../common/projects.ts";
import { competencyIn, STEMS } from "./competencies.ts";
import { type CraftScene, craftOptions, craftRulings, type Start, startWork } from "./craft-start.ts";
import { activity } from "./kit.ts";
import { wealth } from "./levels.ts";
import { type Advance, advanced, saveProgress } from "./projects.ts";
import { KINDS, type Kind, type TownItem, type TownProject } from "./sheet.ts";

function barred({ actor, options }: CraftScene, kind: Kind): Refusal | undefined {
  if (options.townLevel === undefined && (kind === "alchemy" || kind === "magic")) {
    return refuse(
      "needs-town",
      `Crafting ${kind} takes a town, and without a town level this is the road.`,
      "townLevel",
    );
  }
  if (kind === "magic" && !hasNamed(actor.trained, "Arcana")) {
    return refuse("untrained", `Crafting magic takes training in Arcana, which ${actor.name} lacks.`, "kind");
  }
  if (kind === "mundane" || kind === "magic" || competencyIn(actor, STEMS[kind])) return undefined;
  return refuse("untrained", `That takes the ${kind} competency, which ${actor.name} lacks.`, "kind");
}

function kindOf(work: TownProject): Kind | undefined {
  return KINDS.find((kind) => kind === work.kind);
}

export function productOf(work: TownProject): TownItem {
  const { name, quantity = 1, level } = work;
  const cost = work.cost ?? Math.floor(copper(work.goal) / quantity) / COPPER_IN.gp;
  return withoutUndefined({ name, quantity, cost, kind: kindOf(work), level });
}

function afterPeriod({ actor, house }: CraftScene, work: TownProject): Advance {
  return advanced(work, wealth(actor.level, house, house.craftPace) / COPPER_IN.gp);
}

/** A payment that is put off is noted on the project, so a change of house rule neither forgives it nor charges it twice. */
function billed(scene: CraftScene, start: Start): Start {
  const { work, cost = 0 } = start;
  if (afterPeriod(scene, work).finished) return { ...start, cost: cost + copper(work.due ?? 0) };
  if (cost === 0 || scene.house.craftPaidFirst) return start;
  return { ...start, cost: 0, work: { ...work, due: cost / COPPER_IN.gp } };
}

export const craft = activity({
  id: "craft",
  title: "Craft",
  summary: "Make goods, forgeries, poisons, alchemy or magic items, a period's worth at a time.",
  rules: [
    "A period makes 4 W† of value, where W is that of the character's level. That may be many cheap goods, or part of an expensive one. The goods arrive when the whole `quantity` is made. Without `townLevel` the work is on the road, where only `mundane`, `forgery` and `poison` can be made.",
    "`forgery`, `poison` and `alchemy` each need the competency of that name, and `magic` needs training in Arcana. Each magic item uses up a `base` item. One above common rarity also uses up an `ingredient`.",
    "The crafter pays half the value at the start†. For a magic item they pay the full value, in residuum first and then in coins.",
  ],
  outcomes: ["progress", "finished"],
  spends: 1,
  options: craftOptions,
  main: "item",
  example: { item: "Chain shirt", cost: "50 gp" },
  rulings: craftRulings,

  quote(scene): (Start & { readonly project: string }) | Refusal {
    const work = openProject(scene.actor, scene.options.item, "craft", "item");
    if (work instanceof Refusal) return work;
    const bar = (kind: Kind): Refusal | undefined => barred(scene, kind);
    const start = work ? (bar(kindOf(work) ?? KINDS[0]) ?? { work }) : startWork(scene, bar);
    return start instanceof Refusal ? start : { ...billed(scene, start), project: start.work.name };
  },

  resolve(play, { work, cost = 0, residuum = 0, consumed = [] }) {
    const { actor, options, note } = play;
    const state = afterPeriod(play, work);
    const { finished, progress, goal } = state;
    const product = productOf(work);
    if (options.cost !== undefined && copper(options.cost) !== copper(product.cost ?? 0)) {
      note(`The cost of ${work.name} was fixed when the work began.`);
    }
    return {
      outcome: finished ? "finished" : "progress",
      finished,
      effects: [...consumed, saveProgress(actor, work, state), ...(finished ? [gainItem(actor, product)] : [])],
      tell() {
        const goods = describeItem(product);
        const deeds = [
          ...(residuum > 0 ? [`uses ${formatMoney(residuum)} of residuum`] : []),
          ...(cost > 0 ? [`pays ${formatMoney(cost)}`] : []),
          finished
            ? `finishes ${goods}`
            : `brings ${goods} to ${formatMoney(copper(progress))} of ${formatMoney(copper(goal))}`,
        ];
        return { summary: `${actor.name} ${listed(deeds)}.`, details: { progress, goal } };
      },
    };
  },
});
