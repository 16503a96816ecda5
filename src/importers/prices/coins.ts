import { LIMITS } from "../../engine/limits.ts";
import { fold } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Copper, copper, type OtherCoins, readMoney } from "../../engine/sheet/money.ts";
import { quoted } from "../../engine/words.ts";
import type { Reporter } from "../report.ts";
import { singleSpaced } from "../text.ts";

/** What the GM can say that one unknown coin is worth. */
const WORTHS = ["gp", "sp", "cp", "5 sp", "10 gp", "100 gp"];
const METALS: Record<string, string> = { gold: "gp", silver: "sp", copper: "cp" };
const NUMBER = String.raw`\d[\d.,']{0,15}`;
/** A number with the word or the sign of its coin, as in "5 crowns" or "$5". */
const AMOUNT = new RegExp(
  String.raw`(?<![\d.,'])(${NUMBER}) ?(\p{L}{1,12}|\p{Sc})(?!\p{L})\.?(?: (?:piece|coin)s?)?|(\p{Sc}) ?(${NUMBER})`,
  "gu",
);
const MEASURE =
  /^(?:lbs?|kg|oz|ft|m|cm|yds?|mi|hp|xp|ac|x|st|nd|rd|th|hrs?|min|pcs?|(?:day|hour|week|slot|mile|pound|use|round)s?|feet|each)$/i;
const STATED_COIN =
  /\b(?:prices?|costs?|values?|everything|all)\b[^.\d]{0,40}?(?:\bin |\()(?<named>gold|silver|copper|[gsc]p)\b|\b(?<standard>gold|silver|copper) standard\b/i;

/** Whether a text is nothing but a sum in a coin of any name. With `isShort`, only an abbreviation or a sign counts. */
export function isSumOfAnyCoin(text: string, isShort = false): boolean {
  if (text.length > 40) return false;
  const rest = text.replace(AMOUNT, (whole, _, word = "$") =>
    MEASURE.test(word) || (isShort && word.length > 3) ? whole : "",
  );
  return rest !== text && rest.trim() === "";
}

/** The coin of bare numbers, if a line states it, as "All prices are in silver pieces" does. */
export function statedCoinIn(line: string): string | undefined {
  const { named, standard = named } = STATED_COIN.exec(singleSpaced(line.slice(0, LIMITS.text)))?.groups ?? {};
  return standard && (METALS[standard.toLowerCase()] ?? standard.toLowerCase());
}

/** Reads the sums of one price list, and asks what its unknown coins are worth. */
export class MoneyReader {
  /** The coins that are still unknown. */
  readonly unknown = new Set<string>();
  private readonly worths = new Map<string, Copper | undefined>();

  constructor(
    private readonly reporter: Reporter,
    private readonly otherCoins: OtherCoins | undefined,
  ) {}

  /** Gives nothing for a sum that has an unknown coin. */
  read(typed: string): Copper | Refusal | undefined {
    const sum = readMoney(typed, this.otherCoins);
    if (!(sum instanceof Refusal) || !isSumOfAnyCoin(typed)) return sum;
    let total: Copper | undefined = 0;
    for (const [, digits, word, sign = word ?? "", amount = digits ?? ""] of typed.matchAll(AMOUNT)) {
      const [hundredths, worth] = [readMoney(amount), this.worthOf(sign, typed)];
      if (hundredths instanceof Refusal) return hundredths;
      total = worth === undefined || total === undefined ? undefined : total + Math.floor((hundredths * worth) / 100);
    }
    return total === undefined ? undefined : readMoney(`${total} cp`);
  }

  private worthOf(word: string, example: string): Copper | undefined {
    // "1 crown" and "5 crowns" are one coin.
    const key = fold(word).replace(/(?<=...)s$/, "");
    if (this.worths.has(key)) return this.worths.get(key);
    const known = readMoney(`1 ${word}`, this.otherCoins);
    const worth = known instanceof Refusal ? this.ask(word, example) : known;
    this.worths.set(key, worth);
    return worth;
  }

  private ask(word: string, example: string): Copper | undefined {
    const text = `The coin ${quoted(word)} is unknown, so prices such as ${quoted(example)} were left out.`;
    const answer = this.reporter.ask({ word, label: `What is 1 ${word} worth?`, text, choices: WORTHS });
    if (!answer) this.unknown.add(word);
    return answer ? copper(answer.replace(/^(?=\D)/, "1 ")) : undefined;
  }
}
