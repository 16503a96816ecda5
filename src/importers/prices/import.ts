import { dequal } from "dequal";
import * as z from "zod";
import { integer, name as nameField } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { choicesAt } from "../../engine/input/schemas.ts";
import { LIMITS } from "../../engine/limits.ts";
import { findNamed, fold } from "../../engine/names.ts";
import { groupedBy } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { bundleIn, isRations, rationsIn } from "../../engine/sheet/items.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { listed, quoted } from "../../engine/words.ts";
import { findRuleset, RULESETS } from "../../rules/index.ts";
import { linesOf, tooMany } from "../documents/lines.ts";
import { type Report, Reporter, someOf, type Words } from "../report.ts";
import { MoneyReader } from "./coins.ts";
import { isNumber } from "./columns.ts";
import { findListings } from "./find.ts";
import type { Listing } from "./lines.ts";
import { withSubheadings } from "./subheadings.ts";

export interface PriceRow {
  name: string;
  cost: string;
  /** How many pieces the cost buys, if that is more than one. */
  bundle?: number;
  kind?: string;
  level?: number;
}

export interface PriceImport extends Report {
  readonly rows: PriceRow[];
}

const nameAndLevel = z.strictObject({ name: nameField, level: integer(0, 100).optional() });

function kindsOf(rulesets: readonly Ruleset[]): string[] {
  return [...new Set(rulesets.flatMap(({ fields }) => (fields.items ? choicesAt(fields.items, [0, "kind"]) : [])))];
}

/** Ways in which a list says that an item is not magic. */
const MUNDANE = /^(?:mundane|ordinary|no[nt]magic|(?:adventuring)?(?:gear|equipment)$)/;

/** An item with a level is magic, unless the list says otherwise. */
function kindOf(
  typed: readonly string[],
  level: number | undefined,
  kinds: readonly string[],
  reporter: Reporter,
): string | undefined {
  // Only Town & Road reads levels, and there a level without a kind means magic.
  if (typed.some((kind) => MUNDANE.test(fold(kind)))) return level ? findNamed(kinds, "mundane") : undefined;
  const spelt = typed.map((kind) => (/^magic/i.test(kind) ? "magic" : /^alchem/i.test(kind) ? "alchemy" : kind));
  const known = spelt.map((kind) => findNamed(kinds, kind)).find(Boolean);
  if (known) return known;
  if (level && kinds.includes("magic")) return "magic";
  for (const kind of typed)
    reporter.warn(`The kind ${quoted(kind)} was left out: an item's kind is ${listed(kinds, "or")}.`);
  return undefined;
}

const MAX_BUNDLE = 1_000_000;

function countIn(typed = ""): number | undefined {
  const count = Number(typed.replace(/[x×,]|pcs?\.?|pieces|items|units/gi, "") || 1);
  return Number.isInteger(count) && count >= 1 && count <= MAX_BUNDLE ? count : undefined;
}

/** In "Torch (10), 1 cp each" the cost may be for one torch or for the ten. A name in the plural suggests the ten. */
function pricedName({ name, isEach }: Listing, reporter: Reporter): string {
  const bundle = isEach && bundleIn(name);
  if (!bundle) return name;
  const likely = bundle.name.endsWith("s") ? "bundle" : "piece";
  const text = `The cost of ${quoted(name)} is read as the cost of ${likely === "piece" ? "one" : `all ${bundle.size}`}.`;
  const question = {
    word: name,
    label: `What does the cost of ${quoted(name)} buy?`,
    text,
    choices: ["piece", "bundle"],
  };
  return reporter.ask(question, likely) === "piece" ? bundle.name : name;
}

/** The row, or why the listing can't be one. A listing in an unknown coin gives nothing. */
function rowOf(
  listing: Listing,
  kinds: readonly string[],
  money: MoneyReader,
  reporter: Reporter,
): PriceRow | string | undefined {
  const total = money.read(isNumber(listing.cost) ? `${listing.cost} ${listing.coin ?? "gp"}` : listing.cost);
  if (total === undefined) return undefined;
  if (total instanceof Refusal) return total.detail;
  if (total < 0) return "The cost is negative.";
  const [quantity, sold] = [countIn(listing.quantity), countIn(listing.bundle)];
  if (!quantity || !sold) return `${quoted((quantity ? listing.bundle : listing.quantity) ?? "")} is not a quantity.`;
  const fields = read(nameAndLevel, {
    name: pricedName(listing, reporter),
    level: listing.level?.replace(/^l\w* ?|\+$/gi, "") || undefined,
  });
  if (fields instanceof Refusal) return fields.detail;
  const { name, level } = fields;
  // Pieces that cost a fraction of a copper stay together.
  const isEven = total % quantity === 0;
  const bundle = isEven ? sold : quantity;
  const kind = kindOf(listing.kinds ?? [], level, kinds, reporter);
  return {
    name,
    cost: formatMoney(isEven ? total / quantity : total),
    // "Rations (3)" with an amount of 3 counts them twice.
    ...(bundle > 1 && !(isRations(name) && rationsIn(name) === bundle) && { bundle }),
    ...(kind && { kind }),
    ...(level !== undefined && { level }),
  };
}

/** "Arrows (20)" becomes a bundle of 20 "Arrows", unless the list has those in another size too. */
function withBundles(rows: readonly PriceRow[]): PriceRow[] {
  const keyOf = ({ name }: PriceRow): string => fold(bundleIn(name)?.name ?? name);
  const sizes = groupedBy(rows, keyOf);
  return rows.map((row) => {
    const bundle = bundleIn(row.name);
    const isOnlySize = bundle && sizes.get(keyOf(row))?.length === 1;
    return isOnlySize && bundle.size <= MAX_BUNDLE ? { ...row, name: bundle.name, bundle: bundle.size } : row;
  });
}

export interface PriceOptions {
  /** Keeps only that rule set's kinds of item, and reads its coins. */
  readonly ruleset?: string;
  /** With this, even if it is empty, a list whose coins are all unknown gives its questions and no refusal. */
  readonly words?: Words;
}

/** Reads a price list for the house rule `prices`. */
export function importPrices(text: string, { ruleset: id, words }: PriceOptions = {}): PriceImport | Refusal {
  return orRefusal(() => {
    const ruleset = id ? orThrow(findRuleset(id)) : undefined;
    const kinds = kindsOf(ruleset ? [ruleset] : RULESETS);
    const reporter = new Reporter(words);
    const listings = withSubheadings(findListings(linesOf(text, reporter), reporter), reporter);
    if (listings.length > LIMITS.prices) throw tooMany("prices", LIMITS.prices);
    const money = new MoneyReader(reporter, ruleset?.otherCoins);
    const rows = new Map<string, PriceRow>();
    const faults: string[] = [];
    for (const listing of listings) {
      const row = rowOf(listing, kinds, money, reporter);
      const twin = typeof row === "object" && rows.get(fold(row.name));
      const leftOut = `${quoted(listing.name)} in row ${listing.number} was left out.`;
      if (typeof row === "string") faults.push(`${leftOut} ${row}`);
      else if (row && !twin) rows.set(fold(row.name), row);
      else if (row && !dequal({ ...row, name: "" }, { ...twin, name: "" })) {
        faults.push(`${leftOut} It is listed again, differently. Give each its own name.`);
      }
    }
    const [unknown] = money.unknown;
    if (rows.size === 0 && unknown === undefined) {
      return malformed("bad-table", `No price was found. ${faults[0] ?? 'Write each line like "Rope 1 gp".'}`);
    }
    if (rows.size === 0 && !words) {
      const advice = `Write the prices in gp, sp and cp, or say what each coin is worth, as in words={"${unknown}":"gp"}.`;
      return malformed(
        "unknown-coin",
        `The list has unknown coins: ${someOf([...money.unknown].map(quoted))}. ${advice}`,
        "words",
      );
    }
    for (const fault of faults) reporter.warn(fault);
    return { rows: withBundles([...rows.values()]), ...reporter.report() };
  });
}
