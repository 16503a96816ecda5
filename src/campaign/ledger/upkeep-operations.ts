import * as z from "zod";
import { checkedPrice, integer, name } from "../../engine/input/fields.ts";
import { didYouMean, findNamed } from "../../engine/names.ts";
import { malformed, orThrow, pastLimit, refuse } from "../../engine/refusal.ts";
import { formatMoney, readMoney } from "../../engine/sheet/money.ts";
import { counted, grouped, quoted } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import { GM_ONLY } from "../access.ts";
import { characterField, checkActive, checkControl, findCharacter, onlyCharacter } from "../characters/find.ts";
import { ALL_COINS } from "../characters/goods.ts";
import { findParty } from "../characters/groups.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, notFound } from "../refusals.ts";
import { refOf, upkeepKey } from "../state.ts";
import { characterPayer, type Payer, partyPayer } from "./debts.ts";
import { nextDayOf, upkeepIn } from "./upkeep.ts";

const ofPayer = z.strictObject({
  character: characterField.optional(),
  party: name.optional().meta({ title: "Party", description: "In place of a character: a party, with its stash." }),
});

const upkeepName = name.meta({ title: "What for", description: "Such as Rent or Wages." });

function findPayer(call: Call, { character, party }: z.output<typeof ofPayer>): Payer {
  if (character !== undefined && party !== undefined) {
    throw malformed("invalid-value", "Give a character or a party, but not both.", "party");
  }
  if (party !== undefined) return partyPayer(call.store, findParty(call.store, party, "party"));
  return characterPayer(
    call,
    character === undefined ? onlyCharacter(call, "character") : findCharacter(call, character, "character"),
  );
}

function writeUpkeepEntry(call: Call, { character }: Payer, title: string, summary: string): Entry {
  return writeEntry(call, { kind: "upkeep", title, summary, characters: character ? [refOf(character)] : [] });
}

export const upkeep = operation({
  who: "member",
  route: "GET /upkeep",
  summary: "List the recurring costs and incomes",
  answer: "`upkeep`. Each has the id of its `payer`, its sum in copper as `cp`, and the `nextDay` on which it is due.",
  input: z.strictObject({}),
  reads: true,
  run: ({ store }) => ({ upkeep: upkeepIn(store) }),
});

export const setUpkeep = operation({
  who: "gm",
  route: "POST /upkeep",
  summary: "Give a character or a party a recurring cost or income. It replaces one of the same name",
  answer: "Its entry.",
  input: ofPayer.extend({
    name: upkeepName,
    coins: checkedPrice(false, ALL_COINS).meta({
      title: "Coins",
      description: "The sum that is due each time.",
      control: "money",
    }),
    every: integer(1, CAMPAIGN_LIMITS.downtimeDays).meta({ title: "Every so many days" }),
    income: z.boolean().default(false).meta({ title: "It is income", description: "Default: it is a cost." }),
  }),
  example: { character: "Mira", name: "Rent", coins: "5 gp", every: 7 },
  run(call, { name: called, coins, every, income, ...who }) {
    const { state } = call.store;
    const payer = findPayer(call, who);
    if (payer.character) checkActive(payer.character);
    const cp = orThrow(readMoney(coins, call.store.ruleset.otherCoins));
    const key = upkeepKey(payer.id, called);
    if (cp === 0) throw malformed("invalid-value", "The sum must be more than 0.", "coins");
    const held = state.get(key);
    if (!held && state.all("upkeep").length >= CAMPAIGN_LIMITS.upkeep) {
      throw pastLimit(`A campaign has at most ${grouped(CAMPAIGN_LIMITS.upkeep)} recurring costs and incomes.`);
    }
    const today = state.get("clock").day;
    // A new sum alone does not move the days on which it is due.
    const since = held?.every === every ? held.since : today;
    const due = { payer: payer.id, name: called, cp, isIncome: income, every, since };
    state.set(key, due);
    const next = dateOf(nextDayOf(due, today), state.get("policy").calendar);
    const sum = `${formatMoney(cp)} every ${every === 1 ? "day" : counted(every, "day")}`;
    return writeUpkeepEntry(
      call,
      payer,
      "Upkeep",
      `${called}: ${payer.name} ${income ? "gets" : "pays"} ${sum}. It is next due on ${next}.`,
    );
  },
});

export const dropUpkeep = operation({
  who: "gm",
  route: "POST /upkeep/drop",
  summary: "End a recurring cost or income. Whatever is owed stays owed",
  answer: "Its entry.",
  input: ofPayer.extend({ name: upkeepName }),
  example: { character: "Mira", name: "Rent" },
  run(call, { name: typed, ...who }) {
    const payer = findPayer(call, who);
    const own = upkeepIn(call.store).filter((each) => each.payer === payer.id);
    const found = findNamed(own, typed);
    if (!found)
      throw notFound("upkeep", `${payer.name} has no upkeep ${quoted(typed)}.${didYouMean(typed, own)}`, "name");
    call.store.state.set(upkeepKey(payer.id, found.name), null);
    return writeUpkeepEntry(call, payer, "Upkeep", `${found.name} ends for ${payer.name}.`);
  },
});

export const settleDebt = operation({
  who: "member",
  route: "POST /debts",
  summary: "Pay as much of a debt as the purse allows or, as the GM, forgive it",
  answer: "Its entry.",
  input: ofPayer.extend({ forgive: z.boolean().default(false).meta({ title: "Forgive it", description: "GM only." }) }),
  example: { character: "Mira" },
  run(call, { forgive, ...who }) {
    const payer = findPayer(call, who);
    const { name: debtor, owes, coins, character } = payer;
    if (character) checkControl(call.member, character, "character");
    if (call.member.role !== "gm" && (forgive || !character)) throw GM_ONLY;
    if (owes === 0) throw conflict("no-debt", `${debtor} owes nothing.`);
    if (forgive) {
      payer.pay([], 0);
      return writeUpkeepEntry(call, payer, "Debt forgiven", `${debtor} no longer owes ${formatMoney(owes)}.`);
    }
    const paid = Math.min(owes, coins);
    if (paid === 0) throw refuse("cannot-afford", `${debtor} owes ${formatMoney(owes)}, and has no coins.`);
    payer.pay([{ text: "Debt paid", cp: -paid }], owes - paid);
    const rest = owes > paid ? `, and still owes ${formatMoney(owes - paid)}` : "";
    return writeUpkeepEntry(call, payer, "Debt paid", `${debtor} pays ${formatMoney(paid)} of debt${rest}.`);
  },
});
