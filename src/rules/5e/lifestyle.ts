import type { Plan } from "../../engine/run/activity.ts";
import type { Expense } from "../../engine/run/ruleset.ts";
import { type Copper, formatMoney } from "../../engine/sheet/money.ts";
import { counted } from "../../engine/words.ts";
import type { FifthEdition, Lifestyle } from "./sheet.ts";

export const DAILY_COST: Readonly<Record<Lifestyle, Copper>> = {
  wretched: 0,
  squalid: 10,
  poor: 20,
  modest: 100,
  comfortable: 200,
  wealthy: 400,
  aristocratic: 1_000,
};

/** What a plan may say about the cost of living during it. */
export interface LivingPlan extends Plan {
  /** A lifestyle that replaces the sheet's. */
  readonly lifestyle?: Lifestyle;
  /** How much of a lifestyle's daily cost the activity pays for. */
  readonly covers?: (lifestyle: Lifestyle) => Copper;
}

export function livingExpense(who: FifthEdition, days: number, plan: LivingPlan): Expense | undefined {
  const { lifestyle = who.lifestyle, covers } = plan;
  const daily = DAILY_COST[lifestyle] - (covers?.(lifestyle) ?? 0);
  if (daily <= 0) return undefined;
  const purpose = daily < DAILY_COST[lifestyle] ? "toward" : "for";
  return {
    cost: daily * days,
    tell: (cost, spent) =>
      `${who.name} pays ${formatMoney(cost)} ${purpose} ${counted(spent, "day")} of ${lifestyle} living.`,
  };
}
