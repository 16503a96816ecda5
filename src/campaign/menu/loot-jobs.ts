// The jobs that turn loot into coins and coins into goods: a session's rewards, a stash's trade, and new prices.
import { countersOf } from "../../engine/sheet/amounts.ts";
import { worth } from "../../engine/sheet/money.ts";
import { capitalised } from "../../engine/words.ts";
import { act } from "../actions/operations.ts";
import { adjustCharacter } from "../characters/adjust.ts";
import type { Entry } from "../contract/entries.ts";
import type { Call, Operation } from "../operation.ts";
import { sellFromStash } from "../parties/sale.ts";
import { stashOf } from "../parties/stash.ts";
import { pricesToList, setPrice } from "../settings/prices.ts";
import { endSession } from "../time/session.ts";
import { forSale } from "./activity-jobs.ts";
import type { Choice } from "./contract.ts";
import { ask, choicesOf, type Job, type Question, refChoices, stackChoices } from "./job.ts";

/** An entry offers to list at most this many prices. */
const MAX_PRICES = 5;

function bankedQuestion({ store }: Call, operation: Operation, steps: readonly number[]): Question {
  const title = `Banked ${store.ruleset.allowance.unit}`;
  return ask(operation, "allowance", {
    title,
    description: "These are kept until they are spent.",
    choices: () => choicesOf(steps),
  });
}

export function bankedJob(call: Call, characterId: string): Job {
  return {
    name: "adjust-allowance",
    title: `Change banked ${call.store.ruleset.allowance.unit}`,
    group: "more",
    operation: adjustCharacter,
    input: { characterId },
    asks: [bankedQuestion(call, adjustCharacter, [1, -1, 5, -5, 10, -10])],
    extras: () => [ask(adjustCharacter, "note")],
    quiet: true,
  };
}

/** What the end of a session can hand out besides XP and coins to split. */
export function rewardQuestions(call: Call): Question[] {
  const { house, state } = call.store;
  const coinsTo = (): Choice[] => [
    { label: "Split them", value: "split" },
    { label: "That much to each", value: "each" },
    { label: "Into the stash", value: "stash" },
  ];
  const everyone = (): Choice[] => refChoices(state.cards({ active: 1 }));
  return [
    ask(endSession, "items.0.name", { title: "Loot" }),
    ask(endSession, "items.0.cost", { title: "Value of the loot" }),
    ask(endSession, "coinsTo", { title: "Where the coins go", choices: coinsTo }),
    ...countersOf(house).map(({ name }) => ({
      ...ask(endSession, "xp"),
      field: `counters.${name}`,
      title: `${name} for each`,
      first: true as const,
    })),
    { ...bankedQuestion(call, endSession, [1, 5, 10]), first: true },
    ask(endSession, "shares.0.character", { title: "Who gets a different share", kind: "one", choices: everyone }),
    ask(endSession, "shares.0.share", { title: "Their share of the coins", choices: () => choicesOf([0, 0.5, 2]) }),
    ask(endSession, "shares.0.xp", { title: "Their XP" }),
  ];
}

/** Selling from a stash. `party` is its party's id, and `character` is the seller's if the menu is a character's. */
export function saleJobs({ store }: Call, party: string | undefined, character?: string): Job[] {
  const { items } = stashOf(store, party);
  if (items.length === 0) return [];
  const proceeds = (): Choice[] => [
    { label: "Split them", value: true },
    { label: "Keep them in the stash", value: false },
  ];
  const split = ask(sellFromStash, "split", { title: "The proceeds", choices: proceeds });
  const input = { ...(party && { party }), ...(character && { character }) };
  const shared = { group: "goods", operation: sellFromStash, input, quiet: true, minor: true } as const;
  const item = ask(sellFromStash, "items.0", { title: "Item", kind: "one", choices: () => stackChoices(items) });
  return [
    { ...shared, name: "stash-sell-treasure", title: "Sell the treasure in the stash", asks: [split] },
    {
      ...shared,
      name: "stash-sell-item",
      title: "Sell an item from the stash",
      asks: [item, split],
      extras: () => [ask(sellFromStash, "items.0.quantity")],
    },
  ];
}

export function stashPurchaseJobs({ store }: Call, party: string | undefined, character: string): Job[] {
  const funds = worth(stashOf(store, party).coins);
  const shop = store.ruleset.activities.find((activity) => activity.shop);
  if (funds === 0 || !shop) return [];
  const ofLine = (key: string): Question => ({
    ...ask(endSession, `items.0.${key}`),
    field: `options.buy.0.${key}`,
    title: capitalised(key),
  });
  return [
    {
      name: "stash-buy",
      title: "Buy with the stash's coins",
      group: "more",
      activity: shop.id,
      operation: act,
      input: { activity: shop.id, characters: [character], fromStash: true },
      asks: [{ ...ofLine("name"), title: "Item", choices: () => forSale(store, funds) }],
      extras: () => [ofLine("quantity"), ofLine("cost")],
      quiet: true,
    },
  ];
}

export function priceJobs({ store }: Call, entry: Entry): Job[] {
  return pricesToList(store, entry)
    .slice(0, MAX_PRICES)
    .map(({ quantity: _, ...listing }, at) => ({
      name: at === 0 ? "add-price" : `add-price-${at + 1}`,
      title: `Add ${listing.name} to the price list`,
      group: "more",
      entry: entry.id,
      operation: setPrice,
      input: listing,
    }));
}
