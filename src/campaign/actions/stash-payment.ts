// An action that a stash pays for. Its coins are handed to the characters before the rules see their sheets.
import { malformed, orThrow, Refusal } from "../../engine/refusal.ts";
import { cannotAfford, costsOf, quote } from "../../engine/run/quote.ts";
import type { ActivityInput } from "../../engine/run/request.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { type Copper, deposit, withdraw, worth } from "../../engine/sheet/money.ts";
import { type Holder, sharedPartyOf, stashHolder } from "../parties/stash.ts";
import type { CharacterState } from "../state.ts";
import type { Store } from "../storage/store.ts";

export interface StashPayment {
  readonly stash: Holder;
  /** The id of the party whose stash it is. */
  readonly party: string | undefined;
  /** The activity's cost. It is absent for trade, where the stash's purse takes the place of the buyer's. */
  readonly cost?: Copper;
}

function withCoinsAdded(input: ActivityInput, sums: readonly Copper[]): ActivityInput {
  return {
    ...input,
    party: input.party.map((sheet, at) => ({ ...sheet, coins: deposit(sheet.coins, sums[at] ?? 0) })),
  };
}

export function paidFromStash(
  store: Store,
  characters: readonly CharacterState[],
  input: ActivityInput,
): { input: ActivityInput; payment: StashPayment } {
  const party = sharedPartyOf(store, characters)?.id;
  const stash = stashHolder(store, party);
  const { coins } = stash.sheet;
  if (input.activity.shop) {
    const asStash = quote({
      ...input,
      party: input.party.map((sheet) => ({ ...sheet, coins, name: stash.sheet.name })),
    });
    if (asStash instanceof Refusal && asStash.code === "cannot-afford") throw asStash;
    return { input: { ...input, party: input.party.map((sheet) => ({ ...sheet, coins })) }, payment: { stash, party } };
  }
  if ((input.repeat ?? 1) > 1) throw malformed("invalid-value", "A stash pays for one turn at a time.", "repeat");
  const plan = quote(
    withCoinsAdded(
      input,
      input.party.map(() => worth(coins)),
    ),
  );
  const costs = plan instanceof Refusal ? [] : costsOf(plan);
  const cost = costs.reduce((sum, each) => sum + each, 0);
  if (cost === 0) {
    orThrow(plan);
    throw malformed("invalid-value", `${input.activity.title} has no cost for the stash to pay.`, "fromStash");
  }
  orThrow(cannotAfford(stash.sheet, cost));
  return { input: withCoinsAdded(input, costs), payment: { stash, party, cost } };
}

/** Stages the stash's side of the payment. Returns the first character's sheet as they keep it. */
export function settlePayment({ stash, cost }: StashPayment, before: Character, after: Character): Character {
  stash.stage({ ...stash.sheet, coins: cost === undefined ? after.coins : withdraw(stash.sheet.coins, cost) });
  return cost === undefined ? { ...after, coins: before.coins } : after;
}
