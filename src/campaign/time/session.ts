import * as z from "zod";
import { checkedPrice, listOf, longText } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { sameName } from "../../engine/names.ts";
import { malformed, orThrow, refuse } from "../../engine/refusal.ts";
import { amountsOf, describeAmount } from "../../engine/sheet/amounts.ts";
import { type Item, itemOfAnyKind } from "../../engine/sheet/character.ts";
import { amountFields, type Goods, goodsInWords, type Sum, sumNamed } from "../../engine/sheet/goods.ts";
import { isRations } from "../../engine/sheet/items.ts";
import { formatMoney, readMoney, splitBy, wholeCopper } from "../../engine/sheet/money.ts";
import { listingOf, pricesOf } from "../../engine/sheet/prices.ts";
import { listed } from "../../engine/words.ts";
import { characterField, findActive } from "../characters/find.ts";
import {
  ALL_AMOUNTS,
  ALL_COINS,
  allowanceField,
  describeBanked,
  readGoods,
  withBanked,
  withGoods,
} from "../characters/goods.ts";
import { describeGroup, findGroup, groupFields } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { characterHolder, grantTo, type Holder, STASH, sharedPartyOf, stashHolder } from "../parties/stash.ts";
import { type CharacterState, isKeyOf, refOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { downtimeFields, stageDowntime } from "./downtime.ts";
import { dayOf, withDowntimeEnded } from "./schedule.ts";

const { coins, ...forEach } = amountFields(ALL_AMOUNTS, ({ key, form }) => ({
  description: form === "purse" ? "Split evenly, unless you say otherwise." : "For each.",
  advanced: key !== "xp" && form !== "purse",
}));

const loot = itemOfAnyKind.extend({
  cost: checkedPrice(false, ALL_COINS).optional().meta({ title: "Value", description: "For one.", control: "money" }),
  kind: itemOfAnyKind.shape.kind.meta({
    title: "Kind",
    description: 'Default: treasure, if it has a value and is not on the price list. Otherwise say "gear".',
    advanced: true,
  }),
  to: characterField.optional().meta({ title: "Who gets it", description: "Default: the stash.", control: "member" }),
});

const share = z.strictObject({
  character: characterField.meta({ title: "Character", control: "member" }),
  share: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .meta({ title: "Share of the coins", description: "Default: 1. A half share is 0.5." }),
  xp: forEach.xp.meta({ title: "XP", description: undefined }),
  counters: forEach.counters,
  allowance: allowanceField,
});

const input = z.strictObject({
  ...groupFields,
  ...forEach,
  coins,
  coinsTo: z.enum(["split", "each", "stash"]).optional().meta({
    title: "The coins are",
    description: "Split (the default), given to each in full, or put in the stash.",
    advanced: true,
  }),
  allowance: allowanceField,
  shares: listOf(share, CAMPAIGN_LIMITS.characters).optional().meta({
    title: "Different shares",
    description: "What these characters get in place of the usual.",
    advanced: true,
  }),
  items: listOf(loot, LIMITS.lines).default([]).meta({ title: "Loot" }),
  note: longText.optional().meta({ title: "What happened", description: "It goes into the log and the recap." }),
  downtime: z.strictObject(downtimeFields).optional().meta({ title: "Downtime that follows" }),
});

type Session = z.output<typeof input>;
type Share = Omit<z.output<typeof share>, "character">;
type Loot = z.output<typeof loot>;

function sharesById(call: Call, group: readonly CharacterState[], shares: Session["shares"] = []): Map<string, Share> {
  const inSession = new Set(group.map(({ id }) => id));
  const byId = new Map<string, Share>();
  for (const { character, ...own } of shares) {
    const { id, sheet } = findActive(call, character, "shares");
    if (!inSession.has(id)) throw malformed("invalid-value", `${sheet.name} was not in this session.`, "shares");
    if (byId.has(id)) throw malformed("invalid-value", `${sheet.name} is listed twice.`, "shares");
    byId.set(id, own);
  }
  return byId;
}

/** "3 XP", "1 Renown" and "5 banked days". */
function rewardsInWords(store: Store, sums: readonly Sum[], allowance = 0): string[] {
  const words = sums.map(({ amount, by }) => describeAmount(amount, by));
  return allowance === 0
    ? words
    : [...words, `${allowance < 0 ? "-" : ""}${describeBanked(store, Math.abs(allowance))}`];
}

/** How much of the coins each character gets. */
function coinsFor(total: number, coinsTo: Session["coinsTo"], weights: readonly number[]): number[] {
  if (total < 0) throw malformed("bad-money", "A session's coins cannot be negative.", "coins");
  if (coinsTo === "each") return weights.map((weight) => wholeCopper(total * weight));
  if (coinsTo === "stash" || total === 0) return weights.map(() => 0);
  if (weights.every((weight) => weight === 0))
    throw malformed("invalid-value", "Nobody has a share of the coins.", "shares");
  return splitBy(total, weights);
}

/** Stages each character's amounts and banked allowance, and the end of their downtime. Returns the sentences for that. */
function stageRewards(
  call: Call,
  group: readonly CharacterState[],
  stash: Holder,
  goods: Goods,
  session: Session,
): string[] {
  const { store } = call;
  const { coinsTo, allowance } = session;
  const shares = sharesById(call, group, session.shares);
  const purse = goods.sums.find(({ amount }) => amount.form === "purse");
  if (!purse && coinsTo !== undefined && coinsTo !== "split")
    throw malformed("missing-field", "Give the coins that are to be handed out.", "coins");
  if (coinsTo === "stash" && [...shares.values()].some(({ share }) => share !== undefined))
    throw malformed("invalid-value", "Nobody has a share of coins that go to the stash.", "shares");
  const usual = goods.sums.filter((sum) => sum !== purse);
  const paid = coinsFor(
    purse?.by ?? 0,
    coinsTo,
    group.map(({ id }) => shares.get(id)?.share ?? 1),
  );
  if (purse && coinsTo === "stash") grantTo(store, stash, { sums: [purse], items: [] });

  const sentences = group.flatMap((character, at) => {
    const own = shares.get(character.id);
    const sums = [
      ...(own ? sumsReplaced(store, usual, own) : usual),
      ...(purse && paid[at] ? [{ ...purse, by: paid[at] }] : []),
    ];
    const banked = own?.allowance ?? allowance;
    const sheet = withGoods(store, character.sheet, { sums, items: [] });
    stageCharacter(call, withDowntimeEnded(withBanked(store, { ...character, sheet }, banked)));
    if (at >= LIMITS.party) return [];
    const different = own && `${sheet.name} gets ${listed(rewardsInWords(store, sums, banked)) || "nothing"}.`;
    return [different ?? [], store.ruleset.remark?.(character.sheet, sheet, store.house) ?? []].flat();
  });
  const each = listed(rewardsInWords(store, usual, allowance));
  const where = { split: "to share", each: "each", stash: `for ${stash.name}` }[coinsTo ?? "split"];
  const gains = [each ? `${each} each` : [], purse ? `${formatMoney(purse.by)} ${where}` : []].flat();
  return [
    `The session ends for ${describeGroup(group)}${gains.length > 0 ? `, with ${listed(gains)}` : ""}.`,
    ...sentences,
  ];
}

/** The usual sums, with those that a share names in their place. A share can name one as 0. */
function sumsReplaced(store: Store, usual: readonly Sum[], own: Share): Sum[] {
  const isNamed = ({ amount: { key, title } }: Sum): boolean =>
    Object.hasOwn(own, key) || Object.keys(own.counters ?? {}).some((counter) => sameName(counter, title));
  return [...usual.filter((sum) => !isNamed(sum)), ...readGoods(store, { ...own, items: [] }).sums];
}

/** Loot with a value is treasure, unless it has a kind or a level, or the price list knows it. */
function withKindOfLoot({ ruleset, house }: Store, { kind, ...item }: Item): Item {
  if (kind !== undefined) {
    const meant = sameName(kind, "treasure") ? ruleset.treasureKind : sameName(kind, "gear") ? undefined : kind;
    return meant ? { ...item, kind: meant } : item;
  }
  const isTreasure =
    item.cost !== undefined &&
    item.level === undefined &&
    !isRations(item.name) &&
    !listingOf(pricesOf(house), item.name);
  return isTreasure ? { ...item, kind: ruleset.treasureKind } : item;
}

/** Stages the loot. Returns a phrase for each place that it went to. */
function stageLoot(call: Call, party: string | undefined, lines: readonly Loot[]): string[] {
  const { store } = call;
  const piles = new Map<string | undefined, Item[]>();
  for (const { to, ...item } of lines) {
    // A sheet keeps a cost in gp, sp and cp, whatever other coins the rule set has.
    if (typeof item.cost === "string") item.cost = formatMoney(orThrow(readMoney(item.cost, store.ruleset.otherCoins)));
    const id = to === undefined || sameName(to, STASH) ? undefined : findActive(call, to, "items").id;
    piles.set(id, [...(piles.get(id) ?? []), withKindOfLoot(store, item)]);
  }
  return [...piles].map(([id, items]) => {
    const holder = id === undefined ? stashHolder(store, party) : characterHolder(call, findActive(call, id, "items"));
    const goods = readGoods(store, { items });
    const kept = goods.sums.find(({ amount }) => !amount.givable && !holder.character);
    if (kept) throw refuse("not-givable", `${kept.amount.title} cannot be kept in a stash.`);
    grantTo(store, holder, goods);
    return `${goodsInWords(goods)} to ${holder.name}`;
  });
}

export const endSession = operation({
  who: "gm",
  route: "POST /sessions",
  summary: "End a session: XP, coins, counters, banked allowance, loot, a note and the next downtime, as one entry",
  answer: "Its entry. One undo takes it all back.",
  input,
  example: { xp: 3, coins: "120 gp", items: [{ name: "Silver idol", cost: "80 gp" }], downtime: { days: 7 } },
  run(call, session) {
    const { store } = call;
    const { items, note, downtime } = session;
    const group = findGroup(call, session);
    if (group.length === 0) throw refuse("nobody", "No character is in play.");
    const lastDay = Math.max(...group.map((character) => dayOf(store, character)));
    const party = sharedPartyOf(store, group)?.id;

    // XP or a counter that is typed as loot for nobody in particular is for everyone.
    const amounts = amountsOf(store.ruleset, store.house);
    const counters = items.filter((line) => {
      const sum = line.to === undefined && sumNamed(amounts, line);
      return sum && sum.amount.form !== "purse";
    });
    const goods = readGoods(store, { ...session, items: counters.map(({ to: _, ...line }) => line) });
    const rewards = stageRewards(call, group, stashHolder(store, party), goods, session);
    const handedOut = stageLoot(
      call,
      party,
      items.filter((line) => !counters.includes(line)),
    );
    const changed = store.state
      .stagedKeys()
      .flatMap((key) => (isKeyOf("character", key) && store.state.get(key)) || []);
    const opened =
      downtime && stageDowntime(call, findGroup(call, { characters: group.map(({ id }) => id) }), downtime, true);

    const sentences = [...rewards, handedOut.length > 0 && `Loot: ${handedOut.join("; ")}.`, opened?.summary];
    return writeEntry(call, {
      kind: "session",
      title: "End of session",
      summary: sentences.filter(Boolean).join(" "),
      characters: [...new Map([...group, ...changed].map((character) => [character.id, refOf(character)])).values()],
      day: opened?.firstDay ?? lastDay,
      changes: opened?.changes,
      note,
      time: downtime && { days: downtime.days },
    });
  },
});
