import * as z from "zod";
import { integer, listOf, modifier, money, notation, price } from "../../engine/input/fields.ts";
import { ownDice, rollTable, rowFor, rowsOf, tableOf } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { Refusal, refuse, type Suggestion } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { type Effect, gainCoins, gainItem, gainXp, payCoins, put, set } from "../../engine/sheet/effects.ts";
import { type Copper, copper, formatMoney, type Price, percentOf, split, worth } from "../../engine/sheet/money.ts";
import { counted, listed, namesOf, sentence, verbFor } from "../../engine/words.ts";
import { contactNote, madeUpName, madeUpNote } from "../common/new-contacts.ts";
import { OUTCOMES, type Outcome, outcomeRow } from "./carousing-outcomes.ts";
import { type Tale, taleFor } from "./carousing-tales.ts";
import { activity, magicItems } from "./kit.ts";
import { checkShares, coveredShares, fundsOf } from "./shares.ts";
import type { Shadowdark } from "./sheet.ts";

const tier = z.strictObject({
  cost: price.meta({ title: "Cost" }),
  bonus: modifier.meta({ title: "Bonus" }),
  days: integer(0, 1_000).meta({ title: "Days" }),
});

const DEFAULT_DIE = "1d8";

const TIERS = [
  { cost: 30, bonus: 0, days: 1 },
  { cost: 100, bonus: 1, days: 1 },
  { cost: 300, bonus: 2, days: 2 },
  { cost: 600, bonus: 3, days: 3 },
  { cost: 900, bonus: 4, days: 7 },
  { cost: 1200, bonus: 5, days: 10 },
  { cost: 1800, bonus: 6, days: 14 },
];

interface Night {
  readonly who: Shadowdark;
  readonly total: number;
  readonly row: Outcome;
  readonly lost: Copper;
  readonly won: Copper;
  readonly met: string | undefined;
  /** Only Interlude's own table has tales. */
  readonly tale: Tale | undefined;
}

function bestAffordable(funds: Copper, tiers: readonly { cost: Price }[]): Suggestion | undefined {
  const costs = tiers.map(({ cost }) => copper(cost)).filter((cost) => cost <= funds);
  const spend = costs.length > 0 && formatMoney(Math.max(...costs));
  return spend ? { label: `Spend ${spend}`, options: { spend } } : undefined;
}

function storyOf({ who, row, tale }: Night): string {
  return tale ? `${who.name} ${tale.deed}.` : `${who.name}: ${sentence(row.text)}`;
}

function paymentOf(party: readonly Shadowdark[], shares: readonly Copper[]): string {
  if (shares.every((share) => Math.abs(share - (shares[0] ?? 0)) <= 1)) return "";
  return ` ${listed(party.map((who, index) => `${who.name} pays ${formatMoney(shares[index] ?? 0)}`))}.`;
}

function effectsOf({ who, row, lost, won, met, tale }: Night): Effect[] {
  const effects = [gainXp(who, row.xp ?? 0)];
  if (lost > 0) effects.push(payCoins(who, lost));
  if (won > 0) effects.push(gainCoins(who, won));
  if (met) {
    const note = tale ? contactNote(tale.trade, tale.hook) : madeUpNote(met, row.contact);
    effects.push(put(who, "contacts", { name: met, attitude: row.contact, note }));
  }
  if (row.luck) effects.push(set(who, "luck", true));
  if (row.magicItem) effects.push(gainItem(who, magicItems(1)));
  return effects;
}

function gainsOf({ who, row, lost, won, met, tale }: Night): string {
  const gains = [`gains ${row.xp ?? 0} XP`];
  if (lost > 0) gains.push(`loses ${formatMoney(lost)}`);
  if (won > 0) gains.push(`wins ${formatMoney(won)}`);
  if (met) gains.push(`makes a ${row.contact} of ${met}${tale ? ` the ${tale.trade}` : ""}`);
  if (row.luck && !who.luck) gains.push("gets a luck token");
  if (row.magicItem) gains.push("comes by a magic item");
  return `${who.name} ${listed(gains)}.`;
}

export const carouse = activity({
  id: "carouse",
  title: "Carouse",
  summary: "Turn coin into XP over days of revelry.",
  rules: [
    "Up to 8† characters pay one cost‡ between them: 30, 100, 300, 600, 900, 1,200 or 1,800 gp. These buy a bonus of +0 to +6, and take 1, 1, 2, 3, 7, 10 or 14 days‡. The cost is split evenly†, unless `shares` says what each pays, by name or as a list in party order.",
    "Each member then rolls d8 + bonus‡ on the outcome table†. A row can give XP, give or take a sum, take a share of the remaining coins, and bring a contact, a luck token or a magic item for the GM to name. The default table is Interlude's own, and every result says whether it or the GM's table was used. If a table has its own `dice`, they replace the d8.",
  ],
  outcomes: ["caroused"],
  who: "party",
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    spend: money.meta({
      title: "Spend",
      description: "The total, which those who carouse together share.",
      suggestedBy: "carouseCosts",
      suggestions: TIERS.map(({ cost }) => formatMoney(copper(cost))),
    }),
    shares: z
      .union([listOf(money, LIMITS.party), z.object({}).catchall(money)])
      .optional()
      .meta({
        title: "Shares",
        control: "shares",
        description: "What each member pays. Default: an even split.",
        advanced: true,
      }),
  }),
  main: "spend",
  example: { spend: 100 },
  rulings: {
    carouseMostMembers: ruling("†", "Most members in one carouse", integer(1, LIMITS.party), 8),
    carouseCosts: ruling("‡", "Carousing costs, bonuses and days", listOf(tier, 50).min(1), TIERS),
    carouseDie: ruling(
      "‡",
      "Carousing die (if it is left at 1d8, a table's own dice replace it)",
      notation,
      DEFAULT_DIE,
    ),
    carouseOutcomes: ruling(
      "†",
      "Carousing outcomes",
      rollTable(tableOf(outcomeRow)).meta({ control: "table", rolledWithBonus: true }),
      OUTCOMES,
    ),
  },

  quote({ party, house, options: { spend, shares } }) {
    if (party.length > house.carouseMostMembers) {
      return refuse(
        "party-too-large",
        `At most ${house.carouseMostMembers} can carouse together, not ${party.length}.`,
      );
    }
    const chosen = house.carouseCosts.find(({ cost }) => copper(cost) === spend);
    if (!chosen) {
      const costs = listed(
        house.carouseCosts.map(({ cost }) => formatMoney(copper(cost))),
        "or",
      );
      return refuse(
        "unknown-cost",
        `Carousing costs ${costs}, not ${formatMoney(spend)}.`,
        "spend",
        bestAffordable(fundsOf(party), house.carouseCosts),
      );
    }
    const cost = shares ? checkShares(shares, party, spend) : split(spend, party.length);
    if (cost instanceof Refusal) return cost;
    const ifShort = ({ code, detail }: Refusal): Refusal =>
      fundsOf(party) < spend
        ? refuse(code, detail, undefined, bestAffordable(fundsOf(party), house.carouseCosts))
        : refuse(code, `${detail} The others can cover it, with unequal shares.`, undefined, {
            label: "Let the others cover it",
            options: { shares: coveredShares(party, spend) },
          });
    return { cost, ifShort, bonus: chosen.bonus, days: chosen.days };
  },

  resolve({ actor, party, dice, house, options: { spend } }, { cost, bonus, days }) {
    const table = house.carouseOutcomes;
    const die = house.carouseDie === DEFAULT_DIE ? (ownDice(table) ?? DEFAULT_DIE) : house.carouseDie;
    const nights = party.map((who): Night => {
      const { total } = dice.roll("Carousing", die, { by: who, modifier: bonus, aside: who !== actor });
      const row = rowFor(rowsOf(table), total);
      const met = row.contact && madeUpName(who.contacts, `${who.name}${total}`);
      const tale = table === OUTCOMES ? taleFor(who, row.min) : undefined;
      const [held, coins] = [worth(who.coins), copper(row.coins ?? 0)];
      const lost = Math.min(percentOf(held, row.losePercent ?? 0) + Math.max(-coins, 0), held);
      return { who, total, row, met, tale, lost, won: Math.max(coins, 0) };
    });
    return {
      outcome: "caroused",
      effects: nights.flatMap(effectsOf),
      time: { days },
      tell() {
        const ours = table === OUTCOMES;
        const revel = `${namesOf(party)} ${verbFor(party, "carouse")} for ${counted(days, "day")} on ${formatMoney(spend)}`;
        return {
          summary: `${nights.map(storyOf).join(" ")} ${revel}.${paymentOf(party, cost)} ${nights.map(gainsOf).join(" ")}`,
          story: [...nights.map(storyOf), `The outcomes are from ${ours ? "Interlude's own" : "the GM's"} table.`],
          details: {
            table: ours ? "interlude" : "house",
            bonus,
            results: nights.map(({ who, total, row, lost, tale }, index) => ({
              paidCp: cost[index],
              by: who.name,
              total,
              text: tale ? `${who.name} ${tale.deed}.` : row.text,
              xp: row.xp ?? 0,
              lostCp: lost,
            })),
          },
        };
      },
    };
  },
});
