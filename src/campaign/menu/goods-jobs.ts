// The jobs that give, spend and sell what a character or a stash holds.

import { amountHeld, type Holder, isMoney } from "../../engine/sheet/amounts.ts";
import { worth } from "../../engine/sheet/money.ts";
import { capitalised } from "../../engine/words.ts";
import { act } from "../actions/operations.ts";
import type { CharacterView } from "../contract/views.ts";
import { give } from "../gifts/operations.ts";
import type { Call } from "../operation.ts";
import { sellFromStash } from "../parties/sale.ts";
import { STASH, stashOf } from "../parties/stash.ts";
import type { Ref } from "../state.ts";
import { endSession } from "../time/session.ts";
import { forSale } from "./activity-jobs.ts";
import type { Body, Choice } from "./contract.ts";
import type { Job } from "./job.ts";
import {
  amountsFor,
  ask,
  nounFor,
  numbersUpTo,
  type Question,
  refChoices,
  stackChoices,
  sumsUpTo,
} from "./questions.ts";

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
  const shared = { group: "goods", operation: sellFromStash, input, onlyIfPossible: true, neverFirst: true } as const;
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

function stashPurchaseJobs({ store }: Call, party: string | undefined, character: string): Job[] {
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
      onlyIfPossible: true,
    },
  ];
}

interface Transfer extends Partial<Pick<Job, "asks" | "group">> {
  /** The start of the jobs' names, such as "give" for "give-coins". */
  readonly name: string;
  title(what: string): string;
  readonly input: Body;
}

/** A job for the items of a sheet or a stash, and one for each amount that can change hands. */
function transferJobs(call: Call, source: Holder, { name, title, input, asks = [], group = "goods" }: Transfer): Job[] {
  const job = (key: string, what: string, question: Question, extras: readonly string[] = []): Job => ({
    name: `${name}-${key}`,
    title: title(what),
    group,
    operation: give,
    input,
    asks: [...asks, question],
    extras: () => [...extras, "note"].map((field) => ask(give, field)),
    onlyIfPossible: name !== "give",
    neverFirst: true,
  });
  const held = amountsFor(call, give).filter(
    (amount) => amount.givable && (amountHeld(source, amount) > 0 || (name === "give" && amount.form === "purse")),
  );
  const amountJobs = held.map((amount) => {
    const choices = (): Choice[] => (isMoney(amount) ? sumsUpTo : numbersUpTo)(amountHeld(source, amount));
    return job(amount.key, nounFor(amount), ask(give, amount.key, { title: amount.title, choices }));
  });
  const item = { title: "Item", kind: "one", ifNone: "There is no item to give." } as const;
  const stack = ask(give, "items.0", { ...item, choices: () => stackChoices(source.items) });
  return amountJobs.toSpliced(1, 0, job("item", "an item", stack, ["items.0.quantity"]));
}

export function goodsJobs(call: Call, { id, character: sheet, life, party }: CharacterView): Job[] {
  const { state } = call.store;
  function* takers(): Generator<Choice> {
    yield { label: "The stash", value: STASH };
    const others = state.cards({ active: 1 }).filter((card) => card.id !== id);
    const isFellow = (card: { party: string | null }): boolean => card.party === (party ?? null);
    yield* refChoices([...others.filter(isFellow), ...others.filter((card) => !isFellow(card))]);
  }
  const asks = [ask(give, "to", { kind: "one", choices: takers })];
  const input = { from: id };
  const gifts = transferJobs(call, sheet, { name: "give", title: (what) => `Give ${what}`, input, asks });
  if (life !== "active") {
    const everything = { name: "give-everything", title: "Give everything", input: { ...input, everything: true } };
    return [{ ...everything, group: "goods", operation: give, asks, onlyIfPossible: true }, ...gifts];
  }
  const taking = (what: string): string => `Take ${what} from the stash`;
  const using = (what: string): string => (what === "coins" ? "Spend coins" : `Use up ${what}`);
  return [
    ...gifts,
    ...transferJobs(call, stashOf(call.store, party), {
      name: "stash-take",
      title: taking,
      input: { from: STASH, to: id },
    }),
    ...saleJobs(call, party, id),
    ...stashPurchaseJobs(call, party, id),
    ...transferJobs(call, sheet, { name: "spend", title: using, input, group: "more" }),
  ];
}

/** The GM's jobs for a party's stash. */
export function stashJobs(call: Call, party: Ref, members: readonly Ref[]): Job[] {
  const asks = [ask(give, "to", { kind: "one", choices: () => refChoices(members) })];
  const [stash, input] = [stashOf(call.store, party.id), { from: party.id }];
  return [
    ...saleJobs(call, party.id),
    ...transferJobs(call, stash, { name: "stash-give", title: (what) => `Give ${what} from the stash`, input, asks }),
    ...transferJobs(call, stash, { name: "stash-spend", title: (what) => `Spend ${what} from the stash`, input }),
  ];
}
