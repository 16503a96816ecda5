import * as z from "zod";
import { withItemNames } from "../../../campaign/chat-links/full-names.ts";
import * as operations from "../../../campaign/operations.ts";
import { PURSE, STASH } from "../../../campaign/parties/stash.ts";
import type { RequestOf } from "../../../campaign/registry.ts";
import { price } from "../../../engine/input/fields.ts";
import { metaOf } from "../../../engine/input/schemas.ts";
import { findNamed, sameName } from "../../../engine/names.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import type { Item } from "../../../engine/sheet/character.ts";
import type { Message } from "../../../present/messages/message.ts";
import { takeAmounts, takeBareNumber } from "../../command/amounts.ts";
import { takeItems } from "../../command/items.ts";
import { badCommand } from "../../command/terms.ts";
import type { Words } from "../../command/words.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted } from "../posting.ts";
import { OF_CHARACTER, verb } from "../verb.ts";
import { belongingsOf } from "./sheets.ts";

const { from, to, coins, items, rations, everything, note } = operations.give.input.shape;
const goodsFields = { coins, items, rations, everything, note, ...OF_CHARACTER.shape };

type Gift = RequestOf<"give"> & { items: Pick<Item, "name" | "quantity">[] };

function isStash(typed: string | undefined): boolean {
  return /^(?:(?:the|our|party|party's) )*(?:stash|purse|funds?|loot)$/i.test(typed ?? "");
}

/** The party in "the Wolves stash" or "Wolves' stash". */
function stashOwner({ parties, names }: Chat, text: string): string | undefined {
  const [, owner = ""] = /^(.+?)(?:'s?)? stash$/i.exec(text) ?? [];
  return findNamed(parties, names.plain(owner))?.name;
}

function namesStash(chat: Chat, text: string): boolean {
  return isStash(text) || stashOwner(chat, text) !== undefined;
}

/** Takes all the words as coins, rations and items. A number alone is gp. */
function takeGoods(words: Words): Fields {
  if (words.take("everything", "all")) {
    if (!words.isEmpty) throw badCommand('Say how many, or say "everything" alone.');
    return { everything: true };
  }
  const amounts = takeAmounts(words, ["coins", "rations"], { hasItems: true });
  if (words.terms.length === 1) amounts.coins ??= takeBareNumber(words)?.toString();
  return { ...amounts, items: takeItems(words) };
}

/** The items that the giver has, so that they can be named loosely. */
async function heldBy(chat: Chat, { from: giver, to: taker }: Gift): Promise<readonly Item[]> {
  if (giver === undefined) return [];
  const party = findNamed(chat.parties, giver);
  if (!party && !isStash(giver)) return (await chat.call("sheetOf", { character: giver })).character.items;
  const { stash, parties } = await chat.call("view", {});
  const partyId = party?.id ?? (giver === PURSE ? undefined : (await chat.call("sheetOf", { character: taker })).party);
  return (parties.find(({ id }) => id === partyId)?.stash ?? stash).items;
}

async function ownId(chat: Chat, character: string | undefined): Promise<string> {
  return character ?? (await chat.call("sheetOf", {})).id;
}

async function hand(chat: Chat, gift: Gift): Promise<Message> {
  const named = gift.items.length > 0 ? withItemNames(gift.items, await heldBy(chat, gift)) : [];
  return posted(chat, await chat.call("give", { ...gift, items: named }));
}

function holderIn(chat: Chat, text: string | undefined): string | undefined {
  if (text === undefined || sameName(text, PURSE)) return text;
  return isStash(text) ? STASH : (stashOwner(chat, text) ?? chat.names.plain(text));
}

export const give = verb({
  id: "give",
  synonyms: ["pay", "hand", "send", "lend", "pass", "add", "transfer"],
  summary: "Give coins, items or rations to a character or to the stash.",
  example: "give Wren 10gp",
  options: z.strictObject({ to: to.unwrap().meta(metaOf(to)), ...goodsFields, from }),
  main: "to",
  fits(words, chat, word) {
    const { names } = chat;
    if (word === "add")
      return words.takeClause(["to"], { accepts: ({ text }) => namesStash(chat, text) }) !== undefined;
    if (word === "pass" && takeAmounts(words, ["days"]).days !== undefined) return false;
    if (takeAmounts(words, ["xp", "coins"]).xp !== undefined || words.take("luck")) return false;
    if (word !== "pay") return true;
    words.takeFirst("back");
    words.takeFirst("to");
    return words.takeName(names.isName) !== undefined && ["", "for", "back"].includes(words.keywords[0] ?? "");
  },
  phrase(words, chat) {
    const { names } = chat;
    const isHolder = (text: string): boolean => names.isName(text) || namesStash(chat, text);
    words.take("back");
    const giver = words.takeClause(["from"], { accepts: ({ text }) => isHolder(text) })?.text;
    const reason = words.takeClause(["for"])?.text;
    const clause =
      words.takeClause(["to"], { accepts: (rest) => rest.takeName(isHolder) !== undefined }) ??
      words.takeClause(["to"]);
    const taker = clause
      ? (clause.takeName(isHolder) ?? clause.takeText())
      : (words.takeName(isHolder) ?? words.takeName(isHolder, "end") ?? words.takeName(names.mayBeName));
    if (clause?.keywords[0] === "and" || (!clause && taker && words.keywords[0] === "and"))
      throw badCommand("Give to one at a time.");
    words.terms.push(...(clause?.terms ?? []));
    // With nobody recognised, the first word is taken for a name, so that the campaign can suggest the right one.
    const typed = taker ?? (/^\p{L}/u.test(words.text) ? words.terms.shift()?.value : undefined);
    return {
      to: holderIn(chat, typed),
      from: holderIn(chat, giver),
      note: reason && `For ${reason}`,
      ...takeGoods(words),
    };
  },
  async run(chat, { character, ...gift }) {
    const isFromNowhere = chat.you?.role === "gm" && chat.own.length === 0;
    return hand(chat, {
      ...gift,
      from: gift.from ?? character ?? (isFromNowhere ? undefined : await ownId(chat, undefined)),
    });
  },
});

export const spend = verb({
  id: "spend",
  synonyms: ["pay", "tip", "donate"],
  summary: "Spend coins, with a note of what they were for.",
  example: "spend 5gp bridge toll",
  options: z.strictObject({ coins: price.meta({ title: "Coins" }), note, from, ...OF_CHARACTER.shape }),
  main: "coins",
  phrase(words, chat) {
    const payer = words.takeClause(["from"], {
      until: ["for", "on", "to"],
      accepts: ({ text }) => isStash(text) || chat.names.isWhole(text),
    });
    const sum =
      takeAmounts(words, ["coins"]).coins ??
      (/^(?:|on|for|to)$/.test(words.keywords[1] ?? "") ? takeBareNumber(words) : undefined);
    if (sum === undefined && !words.isEmpty) throw badCommand("Say how much, as in: spend 5gp bridge toll");
    words.takeFirst("on", "for");
    return { coins: sum, from: holderIn(chat, payer?.text), note: words.takeText() };
  },
  run: async (chat, { character, ...gift }) =>
    hand(chat, { ...gift, items: [], from: gift.from ?? (await ownId(chat, character)) }),
});

async function stashMessage(chat: Chat): Promise<Message> {
  const view = await chat.call("view", {});
  const stashes = [...view.parties, { name: view.parties.length > 0 ? "In no party" : "The party", stash: view.stash }];
  return {
    title: "Stash",
    sections: stashes.map(({ name, stash: held }) => ({ heading: name, lines: belongingsOf(held) })),
    aside: true,
  };
}

export const stash = verb({
  id: "stash",
  synonyms: ["deposit", "put", "store", "party stash"],
  summary: "Put coins or items into your party's stash, or see what it holds.",
  example: "stash Silver idol",
  options: z.strictObject(goodsFields),
  phrase(words, chat) {
    words.takeClause(["in", "into", "to"], { accepts: ({ text }) => namesStash(chat, text) });
    return takeGoods(words);
  },
  async run(chat, { character, ...goods }) {
    const isNothing = goods.coins === undefined && goods.items.length + goods.rations === 0 && !goods.everything;
    return isNothing ? stashMessage(chat) : hand(chat, { ...goods, from: await ownId(chat, character), to: STASH });
  },
});

export const take = verb({
  id: "take",
  synonyms: ["withdraw", "unstash"],
  summary: "Take coins or items from your party's stash.",
  example: "take 20 gp from stash",
  options: z.strictObject({ ...goodsFields, from }),
  fits: (words) => !words.take("damage", "dmg") && takeAmounts(words, ["hp"]).hp === undefined,
  phrase(words, chat) {
    words.take("away");
    const source = words.takeClause(["from"])?.text ?? (words.take("out of the stash", "out of stash") && STASH);
    const character = words.takeClause(["for", "to"], { accepts: ({ text }) => chat.names.isName(text) })?.text;
    return { from: holderIn(chat, source), character, ...takeGoods(words) };
  },
  async run(chat, { character, from: source = STASH, ...goods }) {
    // What a GM takes from a character, for nobody, is gone.
    const isTaken = chat.you?.role === "gm" && character === undefined && !isStash(source);
    return hand(chat, { ...goods, from: source, to: isTaken ? undefined : await ownId(chat, character) });
  },
});
