// What the GM's price list says about an item.

import { didYouMean, findNamed, fold, nameKey, sameName } from "../names.ts";
import { groupedBy, withKey } from "../records.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { House } from "../run/ruleset.ts";
import { quoted } from "../words.ts";
import type { Item } from "./character.ts";
import { looseKey } from "./item-search.ts";
import { bundleIn, contentsOf, describeItem, isRations, rationsIn, sameTraits, unbundled } from "./items.ts";
import { type Copper, copper, formatMoney, type Price } from "./money.ts";

/** A row of the price list. With `bundle`, its cost buys that many. */
export type Listing = Item & { cost: Price; bundle?: number };

export function pricesOf(house: House): readonly Listing[] {
  return (house.prices ?? []) as Listing[];
}

function piecesIn(row: Listing): number {
  return bundleIn(row.name)?.size ?? contentsOf(row.name).size * (row.bundle ?? 1);
}

/** A price list's rows by name. It reads nothing but their names, because reading more would put a row in the roll link. */
class PriceIndex {
  private readonly byName: Map<string, Listing[]>;
  private byContents: Map<string, Listing[]> | undefined;

  constructor(private readonly prices: readonly Listing[]) {
    this.byName = groupedBy(prices, ({ name }) => fold(name));
  }

  /** The row of this name, or else one that sells the same goods in another size. For rations that is the smallest. */
  rowFor(name: string): Listing | undefined {
    const named = findNamed(this.byName.get(fold(name)) ?? [], name);
    if (named) return named;
    const keyOf = (each: string): string => looseKey(contentsOf(each).name);
    this.byContents ??= groupedBy(this.prices, (row) => keyOf(row.name));
    const rows = (keyOf(name) && this.byContents.get(keyOf(name))) || [];
    if (!isRations(name)) return rows.find((row) => piecesIn(row) > 1);
    return rows.filter((row) => isRations(row.name)).sort((a, b) => rationsIn(a.name) - rationsIn(b.name))[0];
  }
}

/** One request may look up thousands of names in a list of thousands. */
const indexes = new WeakMap<readonly Listing[], PriceIndex>();

/** The price of the goods that a name asks for. `bundle` is left only if one of them costs a fraction of a copper. */
export function listingOf(prices: readonly Listing[], name: string): Listing | undefined {
  const index = indexes.get(prices) ?? new PriceIndex(prices);
  indexes.set(prices, index);
  const row = index.rowFor(name);
  if (!row) return undefined;
  const { bundle: _, ...listing } = row;
  const asked = contentsOf(name).size;
  const called = asked > 1 || isRations(name) ? name : contentsOf(row.name).name;
  if (asked === piecesIn(row)) return { ...listing, name: called };
  const cost = copper(row.cost) * asked;
  return cost % piecesIn(row) === 0
    ? { ...listing, name: called, cost: formatMoney(cost / piecesIn(row)) }
    : { ...listing, name: called, cost: formatMoney(cost), bundle: piecesIn(row) };
}

/** Price lists give these by the bag without saying so, while many sheets count the pieces. */
const BAGGED = ["ballbearings", "caltrops"];

export function isListedByTheBag(prices: readonly Listing[], name: string): boolean {
  const row = BAGGED.includes(fold(name)) && findNamed(prices, name);
  return Boolean(row && !row.bundle);
}

/** What one costs, which may be a fraction of a copper. */
export function costOfOne({ cost, bundle = 1 }: Listing): number {
  return copper(cost) / bundle;
}

/** Fills in an item's kind, level and cost from its listing, unless the item has a different cost of its own. */
function asListed<T extends Item>(item: T, listing: Listing | undefined): T {
  if (!listing || (item.cost !== undefined && copper(item.cost) !== costOfOne(listing))) return item;
  const { kind = listing.kind, level = listing.level, cost = listing.bundle ? undefined : listing.cost } = item;
  return { ...item, kind, level, cost };
}

/**
 * The index of a stack that holds the same goods as this item under another description, or -1. They may be in a
 * bundle, or lack the cost and kind that the price list gives them. Goods that differ in value are never the same.
 */
export function indexOfSameGoods(
  items: readonly Item[],
  item: Item,
  prices: readonly Listing[],
  defaultKind: string,
): number {
  const pieces = unbundled(item);
  const described = (each: Item): Item => asListed(each, listingOf(prices, pieces.name));
  return items.findIndex((stack) => {
    if (!nameKey(stack).startsWith(nameKey(pieces))) return false;
    const held = unbundled(stack);
    return sameName(held, pieces) && sameTraits(described(held), described(pieces), defaultKind);
  });
}

export interface Appraisal<T> {
  /** With whatever the price list adds. Pieces that cost less than a copper are given as whole bundles. */
  readonly item: T & Required<Pick<Item, "cost">>;
  /** The same goods as they were asked for. */
  readonly goods: T;
  /** The price of all of them. */
  readonly price: Copper;
  /** What the player stated and the price list does not confirm, for a plan's `claims`. */
  readonly claims: string[];
}

/** Kind and level decide what an item sells for and where, so the GM approves them with its price. */
function claimOf({ name, kind, level }: Item, cost: Price, defaultKind: string | undefined): string {
  const traits = [kind !== defaultKind && kind, level !== undefined && `level ${level}`].filter(Boolean);
  return `${name}${traits.length > 0 ? ` (${traits.join(", ")})` : ""} at ${formatMoney(copper(cost))}`;
}

function offerOfBundles({ name, cost }: Listing, bundle: number, wanted: number, option: string): Refusal {
  const quantity = Math.ceil(wanted / bundle) * bundle;
  const label = `${describeItem({ name, quantity })} for ${formatMoney((copper(cost) * quantity) / bundle)}`;
  const detail = `${name} come in bundles of ${bundle}. You can have ${label}.`;
  return refuse("sold-in-bundles", detail, option, { label, options: { quantity } });
}

/** Prices something to be bought or made, from the line itself or else from the GM's price list. */
export function appraise<T extends Item>(
  prices: readonly Listing[],
  line: T,
  option: string,
  defaultKind?: string,
): Appraisal<T> | Refusal {
  const listing = listingOf(prices, line.name);
  if (listing || line.cost !== undefined) return appraiseBy(listing, line, option, defaultKind);
  return refuse("no-price", `Give a cost for ${quoted(line.name)}.${didYouMean(line.name, prices)}`, option);
}

/** Prices a line that has a listing, a cost of its own, or both. */
export function appraiseBy<T extends Item>(
  listing: Listing | undefined,
  line: T,
  option: string,
  defaultKind?: string,
): Appraisal<T> | Refusal {
  const cost = line.cost ?? listing?.cost ?? 0;
  const item = { ...line, cost };
  if (listing?.kind !== undefined) item.kind ??= listing.kind;
  if (listing?.level !== undefined) item.level ??= listing.level;
  // "Arrow" joins the list's "Arrows".
  if (listing && line.cost === undefined && !findNamed([listing], line)) item.name = listing.name;
  const bundle = line.cost === undefined ? listing?.bundle : undefined;
  const backed = listing && listing.bundle === bundle && sameTraits(item, listing, defaultKind);
  const claims = backed ? [] : [claimOf(item, cost, defaultKind)];
  if (!listing || !bundle) return { item, goods: item, price: copper(cost) * item.quantity, claims };

  if (line.quantity % bundle !== 0) return offerOfBundles(listing, bundle, line.quantity, option);
  const bundles = { ...item, name: `${item.name} (${bundle})`, quantity: line.quantity / bundle };
  // One piece costs a fraction of a copper, which a sheet can't hold, so the goods have no cost of their own.
  return { item: bundles, goods: withKey(item, "cost", undefined), price: copper(cost) * bundles.quantity, claims };
}
