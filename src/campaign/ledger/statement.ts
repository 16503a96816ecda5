// A statement lists every change to one amount of a character or a stash. It is read from the entries' differences.
import * as z from "zod";
import { count, integer, name } from "../../engine/input/fields.ts";
import { hasNamed } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import { type Amount, amountHeld, amountNamed, amountsOf, type Holder } from "../../engine/sheet/amounts.ts";
import { COPPER_IN } from "../../engine/sheet/money.ts";
import { clipped, listed, quoted } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import { findCharacter, ofCharacter } from "../characters/find.ts";
import { findParty } from "../characters/groups.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { csvLines, csvStart } from "../log/csv.ts";
import { holderName, type RowDifference } from "../log/difference.ts";
import { entryFor } from "../log/entry-view.ts";
import { type Call, type Chunk, operation } from "../operation.ts";
import { stashOf } from "../parties/stash.ts";
import { characterKey, idIn, PURSE, type StateKey, stashKey } from "../state.ts";
import { orderOf } from "../storage/entries.ts";

export interface StatementLine {
  /** It is 0 for an opening balance, and for allowance that has accrued since the character's last entry. */
  entry: number;
  day: number;
  date: string;
  text: string;
  change: number;
  balance: number;
}

export interface Statement {
  /** The character or the stash. */
  name: string;
  /** What is counted, such as "Coins". Money is counted in copper. */
  amount: string;
  isMoney: boolean;
  /** Oldest first. The first is the balance before the others. */
  lines: StatementLine[];
  /** Send it as `after` for the later lines, if there are any. */
  next?: number;
  /** Send it as `before` for the earlier lines, if there are any. */
  previous?: number;
}

const ALLOWANCE = "allowance";
const MAX_TEXT = 200;
/** More accruals than this in a row share one line. */
const MAX_ACCRUALS = 60;

/** Whose statement it is. Only a character has banked allowance. */
interface Books {
  readonly key: `${"character" | "stash"}:${string}` & StateKey;
  readonly holder: Holder;
  readonly banked?: { readonly written: number; readonly now: number };
}

interface Move {
  readonly text: string;
  readonly from: number;
  readonly to: number;
  /** By default it is the entry's. */
  readonly day?: number;
}

const amountField = name.default("coins").meta({ title: "Amount", description: "coins, xp, allowance or a counter." });

const query = z.strictObject({
  amount: amountField,
  after: count.optional().meta({ description: "The `next` of the page before." }),
  before: count.optional().meta({ description: "The `previous` of the page after." }),
  latest: z.boolean().optional().meta({ description: "Gives the last page, and not the first." }),
  limit: integer(1, CAMPAIGN_LIMITS.logPage)
    .default(CAMPAIGN_LIMITS.logPage)
    .meta({ description: "The most entries." }),
});

/** It is undefined for banked allowance, which is on no sheet. */
function amountCounted({ store: { ruleset, house } }: Call, { banked }: Books, typed: string): Amount | undefined {
  if (banked && hasNamed([ALLOWANCE, ruleset.allowance.unit], typed)) return undefined;
  const amounts = amountsOf(ruleset, house).filter(({ givable }) => banked || givable);
  const amount = amountNamed(amounts, typed);
  if (amount) return amount;
  const known = listed([...amounts.map(({ title }) => title), ...(banked ? [ALLOWANCE] : [])], "or");
  throw malformed("invalid-value", `There is no statement of ${quoted(typed)}. Ask for ${known}.`, "amount");
}

function accruals({ store }: Call, { from, to }: Omit<Move, "text">): Move[] {
  const each = store.state.get("policy").accrual?.amount ?? to - from;
  const step = to - from > each * MAX_ACCRUALS ? to - from : each;
  const moves: Move[] = [];
  for (let at = from; at < to; at += step) moves.push({ text: "Accrual", from: at, to: Math.min(to, at + step) });
  return moves;
}

function reasonOf({ title, note, summary, status }: Entry): string {
  return `${clipped(`${title}: ${note ?? summary}`.replace(/\s+/g, " "), MAX_TEXT)}${status === "undone" ? " (undone)" : ""}`;
}

/** The moves that one entry made. Upkeep and the like come after the entry's own, each with its reason. */
function movesIn(call: Call, entry: Entry, row: RowDifference, amount: Amount | undefined): Move[] {
  const text = reasonOf(entry);
  if (!amount)
    return [...(row.accrued ? accruals(call, row.accrued) : []), ...(row.banked ? [{ text, ...row.banked }] : [])];
  const moved = row.sheet?.find((step) => step.kind === "amount" && step.key === amount.key);
  const payments = amount.form === "purse" ? row.payments : undefined;
  const { from, to } = moved?.kind === "amount" ? moved : { from: payments?.balance ?? 0, to: payments?.balance ?? 0 };
  let balance = to - (payments?.each ?? []).reduce((sum, { cp }) => sum + cp, 0);
  const moves: Move[] = balance === from ? [] : [{ text, from, to: balance }];
  for (const payment of payments?.each ?? []) {
    moves.push({ text: payment.text, day: payment.day, from: balance, to: balance + payment.cp });
    balance += payment.cp;
  }
  return moves;
}

function statementOf(call: Call, books: Books, { amount: typed, latest, ...span }: z.output<typeof query>): Statement {
  const { store } = call;
  const { key, holder, banked } = books;
  const amount = amountCounted(call, books, typed);
  const isBackward = Boolean(latest) || span.before !== undefined;
  const marks = amount ? [JSON.stringify(amount.key), '"payments"'] : ['"banked"', '"accrued"'];
  const { found, more } = store.entries.withDifferences({ ...span, holder: idIn(key), marks, isBackward });
  const { calendar } = store.state.get("policy");
  const today = store.state.get("clock").day;

  const moves = found.flatMap(({ stored, difference }) => {
    const row = difference.find((each) => each.key === key);
    const entry = entryFor(call, stored);
    return row
      ? movesIn(call, entry, row, amount).map((move) => ({ ...move, entry: entry.id, day: move.day ?? entry.day }))
      : [];
  });
  const [hasEarlier, hasLater] = isBackward ? [more, span.before !== undefined] : [span.after !== undefined, more];
  if (!amount && banked && !hasLater) {
    moves.push(
      ...accruals(call, { from: banked.written, to: banked.now }).map((move) => ({ ...move, entry: 0, day: today })),
    );
  }
  const opening = moves[0]?.from ?? (amount ? amountHeld(holder, amount) : (banked?.now ?? 0));
  const firstDay = store.entries.page({ character: idIn(key), after: 0, limit: 1 }).stored[0]?.day;
  const start = hasEarlier
    ? { text: "Brought forward", day: moves[0]?.day ?? today }
    : { text: "Opening balance", day: firstDay ?? today };
  const lines = [{ ...start, entry: 0, from: 0, to: opening }, ...moves].map(
    ({ entry, day, text, from, to }): StatementLine => ({
      entry,
      day,
      date: dateOf(day, calendar),
      text,
      change: to - from,
      balance: to,
    }),
  );
  const orders = found.map(({ stored }) => orderOf(stored));
  return {
    name: holderName(store, key),
    amount: amount?.title ?? `Banked ${store.ruleset.allowance.unit}`,
    isMoney: amount?.form === "purse" || amount?.form === "worth",
    lines,
    next: hasLater ? orders.at(-1) : undefined,
    previous: hasEarlier ? orders[0] : undefined,
  };
}

function booksOfCharacter(call: Call, typed: string): Books {
  const { id, sheet, schedule } = findCharacter(call, typed, "characterId");
  const written = call.store.state.get(characterKey(id))?.schedule.banked ?? 0;
  return { key: characterKey(id), holder: sheet, banked: { written, now: schedule.banked } };
}

function booksOfStash({ store }: Call, typed: string): Books {
  const party = typed === PURSE ? undefined : findParty(store, typed, "partyId").id;
  return { key: stashKey(party), holder: stashOf(store, party) };
}

/** In a spreadsheet, money is a number of gp. */
function statementChunk(
  call: Call,
  books: Books,
  amount: string,
  cursor?: { after: number },
): Chunk<{ after: number }> {
  const page = statementOf(call, books, { amount, after: cursor?.after, limit: CAMPAIGN_LIMITS.logPage });
  const [unit, perUnit] = page.isMoney ? ["gp", COPPER_IN.gp] : [page.amount, 1];
  const rows = page.lines
    .slice(cursor ? 1 : 0)
    .map(({ entry, day, date, text, change, balance }) => [
      entry || "",
      day,
      date,
      text,
      change / perUnit,
      balance / perUnit,
    ]);
  const start = cursor ? "" : csvStart(["Entry", "Day", "Date", "Reason", `Change (${unit})`, `Balance (${unit})`]);
  return { text: start + csvLines(rows), next: page.next === undefined ? undefined : { after: page.next } };
}

const ofStash = z.strictObject({
  partyId: name.meta({
    title: "Party",
    description: `A party's id or name, or "${PURSE}" for the stash of those who are in none.`,
  }),
});

const READING = { who: "member", reads: true } as const;
const AS_LINES = {
  ...READING,
  answer: "`lines`, oldest first, which begin with the opening balance. Money is in copper.",
};
const AS_CSV = {
  ...READING,
  answer: "A CSV file.",
  download: { type: "text/csv; charset=utf-8", fileName: "statement.csv" },
};

export const statement = operation({
  ...AS_LINES,
  route: "GET /characters/{characterId}/statement",
  summary: "Read where a character's coins, XP, banked allowance or counter came from and went",
  input: ofCharacter.extend(query.shape),
  run: (call, { characterId, ...input }) => statementOf(call, booksOfCharacter(call, characterId), input),
});

export const stashStatement = operation({
  ...AS_LINES,
  route: "GET /parties/{partyId}/statement",
  summary: "Read where the coins of a stash came from and went",
  input: ofStash.extend(query.shape),
  run: (call, { partyId, ...input }) => statementOf(call, booksOfStash(call, partyId), input),
});

export const statementFile = operation({
  ...AS_CSV,
  route: "GET /characters/{characterId}/statement.csv",
  summary: "Download a character's statement",
  input: ofCharacter.extend({ amount: amountField }),
  run: (call, { characterId, amount }, cursor?: { after: number }) =>
    statementChunk(call, booksOfCharacter(call, characterId), amount, cursor),
});

export const stashStatementFile = operation({
  ...AS_CSV,
  route: "GET /parties/{partyId}/statement.csv",
  summary: "Download the statement of a stash",
  input: ofStash.extend({ amount: amountField }),
  run: (call, { partyId, amount }, cursor?: { after: number }) =>
    statementChunk(call, booksOfStash(call, partyId), amount, cursor),
});
