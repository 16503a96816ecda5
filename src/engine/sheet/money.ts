import { LIMITS } from "../limits.ts";
import { malformed, orThrow, Refusal } from "../refusal.ts";
import { grouped, plainPunctuation, quoted } from "../words.ts";

/** A whole number of copper pieces: the only unit that rules compute in. */
export type Copper = number;
/** Money as users write it: a number of gp, or text such as "3 gp 5 sp". */
export type Price = number | string;
export type Coin = "gp" | "sp" | "cp";
export type Purse = Record<Coin, number>;

export const COPPER_IN: Readonly<Purse> = { gp: 100, sp: 10, cp: 1 };
const COINS: readonly Coin[] = ["gp", "sp", "cp"];

const PART =
  /([1-9]\d{0,2}(?:[, ']\d{3})+(?!\d)(?:\.\d+)?|\d+,\d{1,2}(?!\d)|\d*\.\d+|\d+) ?(?:(g(?:p|old)?|s(?:p|ilver)?|c(?:p|opper)?|p(?:p|latinum)|e(?:p|lectrum))s?(?![a-z])(?: (?:piece|coin)s?)?\.?(?: ?(?:,|\+|&|and))? ?|$)/y;

/** What a rule set's other coins are worth in copper. A purse holds them as gold, silver and copper. */
export type OtherCoins = Readonly<Partial<Record<"pp" | "ep", Copper>>>;

/** Rounds down, but allows for floating-point error: 0.29 × 100 gives 28.999…, which must be 29. */
export function wholeCopper(amount: number): Copper {
  const near = Math.round(amount);
  return (Math.abs(amount - near) < 5e-5 ? near : Math.trunc(amount)) + 0;
}

function readText(price: string, otherCoins: OtherCoins): Copper | Refusal {
  const signedText =
    price.length > LIMITS.name ? "" : plainPunctuation(price).toLowerCase().replace(/\s+/g, " ").trim();
  const text = signedText.replace(/^[-+] ?/, "");
  const copperIn: Readonly<Record<string, Copper>> = { ...COPPER_IN, ...otherCoins };
  let sum = 0;
  PART.lastIndex = 0;
  do {
    const first = PART.lastIndex === 0;
    const [, digits, unit] = PART.exec(text) ?? [];
    const value = copperIn[`${unit?.charAt(0) ?? "g"}p`];
    if (!digits || !value || !(unit || first)) {
      return malformed("bad-money", `${quoted(price)} is not a sum of money. Write it like "3 gp 5 sp".`);
    }
    if (/^[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
      return malformed(
        "bad-money",
        `${quoted(price)} is ambiguous. Write ${digits.replace(".", "")} for thousands, or use at most two decimals.`,
      );
    }
    const amount = Number(digits.replace(/,(?=\d{1,2}$)/, ".").replace(/[, ']/g, ""));
    sum += amount * value;
  } while (PART.lastIndex < text.length);
  return wholeCopper(signedText.startsWith("-") ? -sum : sum);
}

export function readMoney(price: Price, otherCoins: OtherCoins = {}): Copper | Refusal {
  const amount = typeof price === "number" ? wholeCopper(price * COPPER_IN.gp) : readText(price, otherCoins);
  if (amount instanceof Refusal || Math.abs(amount) <= LIMITS.amount * COPPER_IN.gp) return amount;
  return malformed("bad-money", `A sum is at most ${grouped(LIMITS.amount)} gp.`);
}

/** Reads a price that a schema has already checked. */
export function copper(price: Price): Copper {
  return orThrow(readMoney(price));
}

export function formatMoney(amount: Copper): string {
  if (amount < 0) return `-${formatMoney(-amount)}`;
  const gp = Math.floor(amount / 100);
  const sp = Math.floor(amount / 10) % 10;
  const cp = amount % 10;
  let text = gp > 0 || amount === 0 ? `${grouped(gp)} gp` : "";
  if (sp > 0) text += `${text && " "}${sp} sp`;
  if (cp > 0) text += `${text && " "}${cp} cp`;
  return text;
}

export function worth(purse: Purse): Copper {
  return purse.gp * 100 + purse.sp * 10 + purse.cp;
}

/** Adds the sum in the fewest coins, none larger than `largest`. */
export function deposit(purse: Purse, amount: Copper, largest: Coin = "gp"): Purse {
  const gp = largest === "gp" ? Math.floor(amount / 100) : 0;
  const sp = largest === "cp" ? 0 : Math.floor((amount - gp * 100) / 10);
  return { gp: purse.gp + gp, sp: purse.sp + sp, cp: purse.cp + amount - gp * 100 - sp * 10 };
}

/** Pays a sum that the purse covers, breaking a coin only when the smaller ones fall short. */
export function withdraw(purse: Purse, amount: Copper): Purse {
  const left = { gp: purse.gp, sp: purse.sp, cp: purse.cp };
  let owed = amount;
  let smaller = worth(purse);
  for (const coin of COINS) {
    const value = COPPER_IN[coin];
    smaller -= purse[coin] * value;
    let count = Math.min(purse[coin], Math.floor(owed / value));
    if (owed - count * value > smaller) count++;
    left[coin] -= count;
    owed -= count * value;
    if (owed <= 0) break;
  }
  return deposit(left, 0 - owed);
}

/** Splits a sum evenly. Coppers that are left over go to the first shares. */
export function split(amount: Copper, ways: number): Copper[] {
  if (amount < 0) return split(-amount, ways).map((share) => 0 - share);
  return Array.from({ length: ways }, (_, index) => Math.floor(amount / ways) + (index < amount % ways ? 1 : 0));
}

/** Splits a sum in proportion to `weights`. Coppers that are left over go to the first whose weight is not 0. */
export function splitBy(amount: Copper, weights: readonly number[]): Copper[] {
  const all = weights.reduce((sum, weight) => sum + weight, 0);
  const shares = weights.map((weight) => wholeCopper((amount * weight) / all));
  let odd = amount - shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share, at) => (weights[at] && odd-- > 0 ? share + 1 : share));
}

export function percentOf(amount: Copper, percent: number): Copper {
  return wholeCopper((amount * percent) / 100);
}
