import * as z from "zod";
import { integer, listOf, name, signedMoney } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { didYouMean, hasNamed } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { type Activity, declareFor } from "../../engine/run/activity.ts";
import { type Character, type Item, type ItemSchema, purse } from "../../engine/sheet/character.ts";
import {
  drop,
  type Effect,
  gainCoins,
  gainItem,
  gainRations,
  gainXp,
  loseItem,
  put,
  setAt,
} from "../../engine/sheet/effects.ts";
import { describeItem, isRations, Pack, rationsIn } from "../../engine/sheet/items.ts";
import { formatMoney, split, worth } from "../../engine/sheet/money.ts";
import { namesOf, quoted, signed } from "../../engine/words.ts";

export const change = integer(-LIMITS.amount);
/** Gained, and lifted. */
export const AWARD_LIMITS = { conditions: 10 } as const;
const few = listOf(name, AWARD_LIMITS.conditions);
const coin = change.default(0);
const signedPurse = purse.extend({ gp: coin, sp: coin, cp: coin }).transform(worth);

/** What one rule set's GM can award besides the usual. */
interface Extra<S extends Character, Shape extends z.ZodRawShape> {
  readonly options: Shape;
  readonly rule: string;
  effects(who: S, options: z.output<z.ZodObject<Shape>>): Effect[];
  words(options: z.output<z.ZodObject<Shape>>): string[];
}

function itemEffects(leader: Character, lines: readonly Item[]): Effect[] | Refusal {
  const pack = new Pack(leader);
  const effects: Effect[] = [];
  for (const line of lines) {
    const lost = line.quantity < 0 && !isRations(line.name);
    const pieces = lost ? pack.take({ ...line, quantity: -line.quantity }, "items") : [];
    if (pieces instanceof Refusal) return pieces;
    effects.push(...(lost ? pieces.map((piece) => loseItem(leader, piece)) : [gainItem(leader, line)]));
  }
  return effects;
}

function shortOf(who: Character, field: "xp" | "rations", amount: number): Refusal | undefined {
  if (who[field] + amount >= 0) return undefined;
  const unit = field === "xp" ? "XP" : field;
  return refuse("not-held", `That takes ${-amount} ${unit}, and ${who.name} has ${who[field]}.`, field);
}

export function awardOf<S extends Character, Shape extends z.ZodRawShape>(
  item: ItemSchema<string>,
  extra?: Extra<S, Shape>,
): Activity {
  const quantity = change
    .default(1)
    .refine((count) => count !== 0, "It cannot be 0.")
    .meta({ title: "Quantity" });
  return declareFor<S>()({
    id: "award",
    title: "Award",
    summary: "Record what an adventure brought or cost.",
    rules: [
      "Amounts may be negative, but cannot take more than is held. In a party, coins are split evenly, items go to the first member, and each member gets the rest in full. HP stay between 0 and the maximum. In a campaign, the items that a group finds go to its stash.",
      ...(extra ? [extra.rule] : []),
    ],
    outcomes: ["awarded"],
    who: "party",
    gm: true,
    loot: "items",
    options: z.strictObject({
      xp: change.default(0).meta({ title: "XP", description: "For each member." }),
      coins: z
        .union([signedMoney, signedPurse])
        .prefault(0)
        .meta({ title: "Coins", description: "Split evenly.", control: "money" }),
      items: listOf(item.extend({ quantity }), LIMITS.lines)
        .default([])
        .meta({ title: "Items", description: "For the first member." }),
      rations: z
        .number()
        .min(-LIMITS.amount)
        .max(LIMITS.amount)
        .multipleOf(0.5)
        .default(0)
        .meta({ title: "Rations", description: "For each member." }),
      hp: change.default(0).meta({ title: "HP", description: "Healed, or lost if negative.", advanced: true }),
      conditions: few.default([]).meta({ title: "Conditions gained", advanced: true }),
      lift: few.default([]).meta({ title: "Conditions lifted", advanced: true, control: "sheet:conditions" }),
      ...(extra?.options as Record<never, never>),
    }),
    main: "xp",
    example: { xp: 3, coins: "25 gp" },

    quote({ actor, party, options }) {
      const items = itemEffects(actor, options.items);
      if (items instanceof Refusal) return items;
      const packed = options.items.reduce((sum, line) => sum + rationsIn(line.name) * Math.min(line.quantity, 0), 0);
      for (const who of party) {
        const short =
          shortOf(who, "xp", options.xp) ?? shortOf(who, "rations", options.rations + (who === actor ? packed : 0));
        if (short) return short;
      }
      const absent = options.lift.find((condition) => !party.some((who) => hasNamed(who.conditions, condition)));
      if (absent) {
        return refuse(
          "not-held",
          `Nobody has the condition ${quoted(absent)}.${didYouMean(absent, actor.conditions)}`,
          "lift",
        );
      }
      return { items, cost: split(Math.max(-options.coins, 0), party.length) };
    },

    resolve({ actor, party, options }, { items }) {
      const { xp, coins, rations, hp, conditions, lift } = options;
      const more = options as unknown as z.output<z.ZodObject<Shape>>;
      const shares = split(Math.max(coins, 0), party.length);
      const effects: Effect[] = [];
      party.forEach((who, index) => {
        if (xp) effects.push(gainXp(who, xp));
        if (coins > 0) effects.push(gainCoins(who, shares[index] as number));
        if (rations) effects.push(gainRations(who, rations));
        if (hp) effects.push(setAt(who, "hp", "current", Math.max(0, Math.min(who.hp.current + hp, who.hp.max))));
        for (const condition of lift) effects.push(drop(who as Character, "conditions", condition));
        for (const condition of conditions) effects.push(put(who as Character, "conditions", condition));
        if (extra) effects.push(...extra.effects(who, more));
      });
      return {
        outcome: "awarded",
        effects: [...effects, ...items],
        tell() {
          const words = [
            xp && `${signed(xp)} XP`,
            coins && `${coins > 0 ? "+" : ""}${formatMoney(coins)}`,
            ...options.items.map(describeItem),
            rations && `${signed(rations)} ${Math.abs(rations) === 1 ? "ration" : "rations"}`,
            hp && `${signed(hp)} HP`,
            ...conditions.map((condition) => `now ${condition}`),
            ...lift.map((condition) => `no longer ${condition}`),
            ...(extra?.words(more) ?? []),
          ].filter((word) => typeof word === "string");
          const shared = coins ? " They split the coins." : "";
          const kept = options.items.length > 0 ? ` The items are ${actor.name}'s.` : "";
          const sharing = party.length > 1 ? shared + kept : "";
          return { summary: `${namesOf(party)}: ${words.join(", ") || "nothing changes"}.${sharing}` };
        },
      };
    },
  });
}
