// A statement lists every change to one amount of a character or a stash. It is read from the entries' differences.
import * as z from "zod";
import { count, integer, name } from "../../engine/input/fields.ts";
import { hasNamed } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import { type Amount, amountHeld, amountNamed, amountsOf } from "../../engine/sheet/amounts.ts";
import { COPPER_IN } from "../../engine/sheet/money.ts";
import { clipped, listed, quoted } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import { characterField } from "../characters/find.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { csvLines, csvStart } from "../log/csv.ts";
import type { RowDifference } from "../log/difference.ts";
import { entryFor } from "../log/entry-view.ts";
import { type Call, type Chunk, operation } from "../operation.ts";
import { findHolder, type Holder } from "../parties/stash.ts";
import { type CharacterState, characterKey, PURSE, stashKey } from "../state.ts";
import { BANKED, orderOf } from "../storage/entries.ts";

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

interface Move {
  readonly text: string;
  readonly from: number;
  readonly to: number;
  readonly entry?: number;
  readonly day?: number;
}

const ofAmount = z.strictObject({
  characterId: characterField.meta({
    description: `A character's id or name. A party's gives its stash, and "${PURSE}" gives the campaign's.`,
  }),
  amount: name.default("coins").meta({ title: "Amount", description: "coins, xp, allowance or a counter." }),
});

const query = ofAmount.extend({
  after: count.optional().meta({ description: "The `next` of the page before." }),
  before: count.optional().meta({ description: "The `previous` of the page after." }),
  latest: z.boolean().optional().meta({ description: "Gives the last page, and not the first." }),
  limit: integer(1, CAMPAIGN_LIMITS.logPage)
    .default(CAMPAIGN_LIMITS.logPage)
    .meta({ description: "The most entries." }),
});

/** Returns undefined for banked allowance, which is on no sheet, and which only a character has. */
function findAmount({ store: { ruleset, house } }: Call, { character }: Holder, typed: string): Amount | undefined {
  if (character && hasNamed([ALLOWANCE, ruleset.allowance.unit], typed)) return undefined;
  const amounts = amountsOf(ruleset, house).filter(({ givable }) => character || givable);
  const amount = amountNamed(amounts, typed);
  if (amount) return amount;
  const known = listed([...amounts.map(({ title }) => title), ...(character ? [ALLOWANCE] : [])], "or");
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

/** The allowance that has accrued since a character was last written, which is in no entry yet. */
function latestAccruals(call: Call, { id, schedule }: CharacterState): Move[] {
  const written = call.store.state.get(characterKey(id))?.schedule.banked ?? 0;
  return accruals(call, { from: written, to: schedule.banked });
}

function statementOf(call: Call, { characterId, amount: typed, latest, ...span }: z.output<typeof query>): Statement {
  const { state, entries, ruleset } = call.store;
  const holder = findHolder(call, characterId, "characterId");
  const { id, sheet, character } = holder;
  const amount = findAmount(call, holder, typed);
  const isBackward = Boolean(latest) || span.before !== undefined;
  const { found, more } = entries.thatMoved({ ...span, holder: id, amount: amount?.key ?? BANKED, isBackward });
  const [hasEarlier, hasLater] = isBackward ? [more, span.before !== undefined] : [span.after !== undefined, more];

  const rowKey = character ? characterKey(id) : stashKey(id);
  const moves = found.flatMap(({ stored, difference }) => {
    const entry = entryFor(call, stored);
    const made = difference.filter(({ key }) => key === rowKey).flatMap((row) => movesIn(call, entry, row, amount));
    return made.map((move): Move => ({ ...move, entry: entry.id, day: move.day ?? entry.day }));
  });
  if (!amount && character && !hasLater) moves.push(...latestAccruals(call, character));
  const balanceNow = amount ? amountHeld(sheet, amount) : (character?.schedule.banked ?? 0);
  const opening: Move = {
    text: hasEarlier ? "Brought forward" : "Opening balance",
    day: (hasEarlier ? moves : entries.page({ character: id, after: 0, limit: 1 }).stored)[0]?.day,
    from: 0,
    to: moves[0]?.from ?? balanceNow,
  };

  const orders = found.map(({ stored }) => orderOf(stored));
  return {
    name: sheet.name,
    amount: amount?.title ?? `Banked ${ruleset.allowance.unit}`,
    isMoney: amount?.form === "purse" || amount?.form === "worth",
    lines: [opening, ...moves].map(({ entry = 0, day = state.get("clock").day, text, from, to }) => {
      const date = dateOf(day, state.get("policy").calendar);
      return { entry, day, date, text, change: to - from, balance: to };
    }),
    next: hasLater ? orders.at(-1) : undefined,
    previous: hasEarlier ? orders[0] : undefined,
  };
}

export const statement = operation({
  who: "member",
  route: "GET /characters/{characterId}/statement",
  summary: "Read every change to the coins, XP, banked allowance or counter of a character or a stash",
  answer: "`lines`, oldest first, which begin with the opening balance. Money is in copper.",
  input: query,
  reads: true,
  run: statementOf,
});

export const statementFile = operation({
  who: "member",
  route: "GET /characters/{characterId}/statement.csv",
  summary: "Download a statement",
  answer: "A CSV file, in which money is a number of gp.",
  input: ofAmount,
  reads: true,
  download: { type: "text/csv; charset=utf-8", fileName: "statement.csv" },
  run(call, input, cursor?: { after: number }): Chunk<{ after: number }> {
    const { lines, next, isMoney, amount } = statementOf(call, { ...input, ...cursor, limit: CAMPAIGN_LIMITS.logPage });
    const [unit, perUnit] = isMoney ? ["gp", COPPER_IN.gp] : [amount, 1];
    const rows = lines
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
    return { text: start + csvLines(rows), next: next === undefined ? undefined : { after: next } };
  },
});
