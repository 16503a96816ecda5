// Selling from a stash. One member takes the goods to market, so the rule set's own rates and limits apply.

import * as z from "zod";
import { listOf, name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, orRefusal, orThrow, Refusal, refuse } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { quote } from "../../engine/run/quote.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import { play } from "../../engine/run/run.ts";
import { EMPTY_STASH } from "../../engine/sheet/amounts.ts";
import { gainCoins } from "../../engine/sheet/effects.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { formatMoney, split, worth } from "../../engine/sheet/money.ts";
import { clipped, listed } from "../../engine/words.ts";
import { prepare } from "../actions/prepare.ts";
import { gmChangeFields } from "../actions/terms.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import { characterField, findActive, ownCharacters } from "../characters/find.ts";
import { withGrants } from "../characters/goods.ts";
import { activeCharacters, describeGroup, findGroup, findParty } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import { heldItem } from "../gifts/operations.ts";
import { noteField } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { type CharacterState, idField, PURSE, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { afterSpending } from "../time/schedule.ts";
import { hasShop } from "../travel/whereabouts.ts";
import { claimsOfDistance, sharedPartyOf, stashHolder, stashOf } from "./stash.ts";

const lines = listOf(heldItem, LIMITS.lines).min(1);
const fields = {
  split: z.boolean().optional().meta({ title: "Split the proceeds", description: "Default: they go to the stash." }),
  free: gmChangeFields.free,
  note: noteField,
};
const terms = z.strictObject({ party: idField.optional(), seller: idField, items: lines, ...fields });

function shopOf({ ruleset, house }: Store): Activity {
  const shop = activitiesOf(ruleset, house).find((activity) => activity.shop);
  if (!shop)
    throw refuse("no-shop", "This campaign's own activity has replaced trade. Hand the items to a character first.");
  return shop;
}

export const stashSale = requestKind({
  id: "stash-sale",
  terms,
  check(call, by, { party, seller: id, items, split: isSplit, free, note }) {
    const { store } = call;
    const stash = stashHolder(store, party && findParty(store, party, "party").id);
    const seller = findActive(call, id, "character");
    const action = { activity: shopOf(store).id, characters: [id], options: { sell: items }, free };
    const prepared = prepare(call, by, action);
    const atMarket = { ...seller.sheet, name: stash.sheet.name, items: stash.sheet.items, coins: EMPTY_STASH.coins };
    const input = { ...prepared.input, party: [atMarket] };
    const { claims = [], notes = [] } = orThrow(quote(input));
    const played = orThrow(play(input, { faces: [] }));
    const { items: left, coins } = played.party[0] ?? atMarket;
    const kept = { ...stash.sheet, items: left };
    const taken = played.effects.flatMap((effect) => (effect.kind === "item" ? describeItem(effect.item) : []));
    if (taken.length === 0) throw refuse("no-buyer", `${seller.sheet.name} finds no buyer for that here.`);

    const proceeds = worth(coins);
    const members = isSplit ? activeCharacters(call, { party: party ?? null }) : [];
    if (isSplit && members.length === 0)
      throw malformed(
        "invalid-value",
        `Nobody in play has a share in ${stash.name}. Give its coins to a party after the sale.`,
        "split",
      );
    const sentences = [
      `${seller.sheet.name} sells ${clipped(listed(taken), LIMITS.text)} from ${stash.name} for ${formatMoney(proceeds)}.`,
      ...(played.report.outcome === "partial" ? ["The rest finds no buyer."] : []),
      members.length > 0 ? `The coins are split among ${describeGroup(members)}.` : "The coins go into the stash.",
      ...notes,
    ];
    return {
      describe: () => ({
        kind: "gift",
        title: "Sale from the stash",
        summary: sentences.join(" "),
        characters: [seller, ...members.filter((member) => member.id !== id)].map(refOf),
        note,
      }),
      claims: [
        "selling from the stash",
        ...claims,
        ...(hasShop(store, seller) ? [] : ["trade where there is no shop"]),
        ...(by.role === "player" ? claimsOfDistance(call, seller, party) : []),
      ],
      apply() {
        stash.stage(members.length > 0 ? kept : withGrants(store, kept, [gainCoins(kept, proceeds)]));
        const shares = split(proceeds, members.length);
        for (const [at, { sheet, ...member }] of members.entries()) {
          stageCharacter(call, { ...member, sheet: withGrants(store, sheet, [gainCoins(sheet, shares[at] ?? 0)]) });
        }
        const allowance = prepared.free ? 0 : played.spent;
        const spenders = allowance > 0 ? [findActive(call, id, "character")] : [];
        for (const spender of afterSpending(store, spenders, { allowance, days: 0 })) stageCharacter(call, spender);
        return {};
      },
    };
  },
});

/** The party whose stash is meant: the one that is named, or else the seller's, the caller's or everyone's. */
function partyMeant(call: Call, named: string | undefined, seller: CharacterState | undefined): string | undefined {
  if (named !== undefined) return named === PURSE ? undefined : findParty(call.store, named, "party").id;
  const own = seller ? [seller] : call.member.role === "player" ? ownCharacters(call) : findGroup(call, {});
  return sharedPartyOf(call.store, own)?.id;
}

export const sellFromStash = operation({
  who: "member",
  route: "POST /stash/sell",
  summary: "Sell items from a stash, at the rule set's own rates",
  answer: "Its entry. A player's sale waits for the GM.",
  input: z.strictObject({
    party: name.optional().meta({
      title: "Party",
      description: `Default: your own, or the only one. "${PURSE}" is the stash that belongs to no party.`,
    }),
    items: lines.optional().meta({ title: "Items", description: "Default: all of the treasure." }),
    character: characterField.optional().meta({
      title: "Seller",
      description: "Who takes it to market. Default: the first member who can.",
      advanced: true,
    }),
    ...fields,
  }),
  example: { items: [{ name: "Silver idol" }], split: true },
  run(call, { party: named, character, items: listedItems, ...rest }) {
    const { store, member } = call;
    const chosen = character === undefined ? undefined : findActive(call, character, "character");
    const party = partyMeant(call, named, chosen);
    const treasure = stashOf(store, party).items.filter(({ kind }) => kind === store.ruleset.treasureKind);
    const items =
      listedItems ?? treasure.slice(0, LIMITS.lines).map(({ name, quantity, cost }) => ({ name, quantity, cost }));
    if (items.length === 0) throw refuse("not-held", "The stash holds no treasure. Name what is to be sold.");

    // Anyone may sell from the campaign's stash, but only a member from a party's.
    const filter = {
      ...(party && { party }),
      active: 1 as const,
      ...(member.role === "player" && { owner: member.id }),
    };
    const sales = (chosen ? [chosen] : store.state.cards(filter, LIMITS.party)).map(({ id }) => ({
      ...rest,
      party,
      items,
      seller: id,
    }));
    const sale =
      sales.find((each) => !(orRefusal(() => stashSale.check(call, member, each)) instanceof Refusal)) ?? sales[0];
    if (!sale)
      throw refuse("nobody", `${member.role === "player" ? "You have no character" : "Nobody is"} in that party.`);
    return submit(call, stashSale, sale);
  },
});
