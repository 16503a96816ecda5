import * as z from "zod";
import { listOf, name, signedQuantity } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { didYouMean, hasNamed } from "../../engine/names.ts";
import { orRefusal, orThrow, refuse } from "../../engine/refusal.ts";
import { type Activity, declareFor } from "../../engine/run/activity.ts";
import type { House } from "../../engine/run/ruleset.ts";
import { type Amount, partAllowed } from "../../engine/sheet/amounts.ts";
import { amountsIn, type Character, type ItemSchema, isOnEverySheet } from "../../engine/sheet/character.ts";
import { drop, type Effect, put, setAt } from "../../engine/sheet/effects.ts";
import { amountFields, type Goods, goodsIn, grant, type Sum, signedSum } from "../../engine/sheet/goods.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { split } from "../../engine/sheet/money.ts";
import { namesOf, quoted } from "../../engine/words.ts";

/** How many conditions an award can give, and how many it can lift. */
export const AWARD_LIMITS = { conditions: 10 } as const;
const few = listOf(name, AWARD_LIMITS.conditions);

interface Conditions {
  readonly conditions: readonly string[];
  readonly lift: readonly string[];
}

/** One member's effects. A roll link records their order and their form, so neither may change. */
function effectsFor(who: Character, sums: readonly Sum[], { conditions, lift }: Conditions, house: House): Effect[] {
  const granted = (wanted: (amount: Amount) => boolean): Effect[] =>
    orThrow(grant(who, { sums: sums.filter(({ amount }) => wanted(amount)), items: [] }, house, []));
  const hp = sums.find(({ amount }) => amount.key === "hp")?.by;
  return [
    ...granted((amount) => isOnEverySheet(amount) && amount.key !== "hp"),
    ...(hp ? [setAt(who, "hp", "current", Math.max(0, Math.min(who.hp.current + hp, who.hp.max)))] : []),
    ...lift.map((condition) => drop(who, "conditions", condition)),
    ...conditions.map((condition) => put(who, "conditions", condition)),
    ...granted((amount) => !isOnEverySheet(amount)),
  ];
}

/** Words how much of a sum was really given, which may be less for a member who is at its limit. */
function sumInWords({ amount, by }: Sum, party: readonly Character[]): string {
  if (amount.form === "purse" || amount.form === "token") return signedSum({ amount, by });
  const moved = party.map((who) => partAllowed(who, amount, by));
  return [...new Set(moved)]
    .map((part, _, parts) => {
      const whose = parts.length > 1 ? ` for ${namesOf(party.filter((_who, at) => moved[at] === part))}` : "";
      return signedSum({ amount, by: part }) + whose;
    })
    .join(", ");
}

function summaryOf(party: readonly Character[], { sums, items }: Goods, { conditions, lift }: Conditions): string {
  const words = [
    ...sums.map((sum) => sumInWords(sum, party)),
    ...items.map(describeItem),
    ...conditions.map((condition) => `now ${condition}`),
    ...lift.map((condition) => `no longer ${condition}`),
  ];
  const shared = sums.some(({ amount }) => amount.form === "purse") ? " They split the coins." : "";
  const kept = items.length > 0 ? ` The items are ${party[0]?.name}'s.` : "";
  return `${namesOf(party)}: ${words.join(", ") || "nothing changes"}.${party.length > 1 ? shared + kept : ""}`;
}

export function awardOf(sheet: z.ZodObject, item: ItemSchema): Activity {
  const amounts = amountsIn(sheet);
  const items = listOf(item.extend({ quantity: signedQuantity }), LIMITS.lines).default([]);
  return declareFor<Character, House>()({
    id: "award",
    title: "Award",
    summary: "Record what characters gained or lost on an adventure.",
    rules: [
      "In a party, coins are split evenly, items go to the first member, and each member gets the rest in full. In a campaign, the items that a group finds go to its stash.",
      "A negative amount is a loss. A loss of more coins, XP, rations, items or counters than a character has is refused. Any other loss stops at 0. A gain stops at the amount's maximum, if it has one, as HP do. Temporary points are lost first, and are never restored.",
    ],
    outcomes: ["awarded"],
    who: "party",
    gm: true,
    loot: "items",
    options: z.strictObject({
      ...amountFields(amounts, ({ form }) => ({
        description: form === "purse" ? "Split evenly." : "For each member.",
        advanced: form === "pool" || form === "token",
      })),
      items: items.meta({ title: "Items", description: "For the first member." }),
      conditions: few.default([]).meta({ title: "Conditions gained", advanced: true }),
      lift: few.default([]).meta({ title: "Conditions lifted", advanced: true, control: "sheet:conditions" }),
    }),
    main: "xp",
    example: { xp: 3, coins: "25 gp" },

    quote: ({ actor, party, options, house }) =>
      orRefusal(() => {
        const goods = orThrow(goodsIn(amounts, house, options));
        const absent = options.lift.find((condition) => !party.some((who) => hasNamed(who.conditions, condition)));
        if (absent) {
          const advice = didYouMean(absent, actor.conditions);
          throw refuse("not-held", `Nobody has the condition ${quoted(absent)}.${advice}`, "lift");
        }
        const coins = goods.sums.find(({ amount }) => amount.form === "purse");
        const shares = split(coins?.by ?? 0, party.length);
        const effects = party.flatMap((who, index) => {
          // Coins that are lost are the plan's cost.
          const own = goods.sums.flatMap((sum) =>
            sum !== coins ? sum : sum.by > 0 ? { ...sum, by: shares[index] ?? 0 } : [],
          );
          return effectsFor(who, own, options, house);
        });
        // A supply can be lost both as an amount and as items, so the leader must have enough for both.
        orThrow(grant(actor, { ...goods, sums: goods.sums.filter((sum) => sum !== coins) }, house, amounts));
        effects.push(...orThrow(grant(actor, { sums: [], items: goods.items }, house, amounts)));
        return { goods, effects, cost: shares.map((share) => Math.max(-share, 0)) };
      }),

    resolve: ({ party, options }, { goods, effects }) => ({
      outcome: "awarded",
      effects,
      tell: () => ({ summary: summaryOf(party, goods, options) }),
    }),
  });
}
