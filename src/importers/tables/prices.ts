import * as z from "zod";
import { integer, name as nameField } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { choicesAt } from "../../engine/input/schemas.ts";
import { LIMITS } from "../../engine/limits.ts";
import { findNamed, fold } from "../../engine/names.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { formatMoney, readMoney } from "../../engine/sheet/money.ts";
import { listed, quoted } from "../../engine/words.ts";
import { findRuleset, RULESETS } from "../../rules/index.ts";
import { briefly } from "../text.ts";
import { badRow, linesOf, tooMany } from "./grid.ts";
import { type Listing, listingsOf } from "./listings.ts";

export interface PriceRow {
  name: string;
  cost: string;
  kind?: string;
  level?: number;
}

export interface PriceImport {
  readonly rows: PriceRow[];
  readonly warnings: string[];
}

const checked = z.strictObject({ name: nameField, level: integer(0, 100).optional() });

function kindsOf(rulesets: readonly Ruleset[]): string[] {
  return [...new Set(rulesets.flatMap(({ fields }) => (fields.items ? choicesAt(fields.items, [0, "kind"]) : [])))];
}

function rowOf(listing: Listing, kinds: readonly string[], warnings: string[]): PriceRow {
  const fail = ({ detail }: Refusal): never => {
    throw badRow(
      listing.number,
      detail.replace(/^[A-Z]/, (initial) => initial.toLowerCase()),
    );
  };
  const amount = readMoney(listing.cost);
  if (amount instanceof Refusal) return fail(amount);
  if (amount < 0) throw badRow(listing.number, "the cost is negative.");
  const fields = read(checked, { name: listing.name, level: listing.level || undefined });
  if (fields instanceof Refusal) return fail(fields);
  const kind = findNamed(kinds, listing.kind ?? "");
  if (listing.kind && !kind) {
    warnings.push(`The kind ${quoted(listing.kind)} was left out: an item's kind is ${listed(kinds, "or")}.`);
  }
  const { name, level } = fields;
  return { name, cost: formatMoney(amount), ...(kind && { kind }), ...(level !== undefined && { level }) };
}

/** Reads a price list for the house rule `prices`. With `ruleset`, only that one's kinds of item are kept. */
export function importPrices(text: string, { ruleset }: { ruleset?: string } = {}): PriceImport | Refusal {
  return orRefusal(() => {
    const kinds = kindsOf(ruleset ? [orThrow(findRuleset(ruleset))] : RULESETS);
    const warnings: string[] = [];
    const listings = listingsOf(linesOf(text), warnings);
    if (listings.length === 0) return malformed("bad-table", 'No price was found. Write each line like "Rope 1 gp".');
    if (listings.length > LIMITS.list) throw tooMany("prices", LIMITS.list);
    const rows = new Map<string, PriceRow>();
    for (const listing of listings) {
      const row = rowOf(listing, kinds, warnings);
      const twin = rows.get(fold(row.name));
      if (!twin) rows.set(fold(row.name), row);
      else if (twin.cost !== row.cost || twin.kind !== row.kind || twin.level !== row.level) {
        throw badRow(listing.number, `${quoted(row.name)} is listed again, differently. Give each its own name.`);
      }
    }
    return { rows: [...rows.values()], warnings: briefly(warnings) };
  });
}
