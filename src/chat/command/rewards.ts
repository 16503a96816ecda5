import { quoted } from "../../engine/words.ts";
import type { Amounts, Unit } from "./amounts.ts";
import { PRICE_WORDS, takeAmounts } from "./amounts.ts";
import type { ItemLine } from "./items.ts";
import { takeItems } from "./items.ts";
import type { Names } from "./names.ts";
import { badCommand } from "./terms.ts";
import type { Words } from "./words.ts";
import { numberIn } from "./words.ts";

export interface Reward extends Pick<Amounts, "xp" | "coins" | "hp" | "rations"> {
  readonly recipients?: string[];
  readonly items?: ItemLine[];
  /** What it is for. */
  readonly note?: string;
}

/** "100 gp each" would be read as 100 gp to share, so it is refused. */
function checkCoinsAreShared(words: Words): void {
  const clause = words.copy();
  const at = clause.keywords.findIndex(
    (word, index) => word === "each" && /(?:gp|sp|cp|gold|silver|copper|\dg)$/.test(clause.keywords[index - 1] ?? ""),
  );
  if (at < 0 || clause.keywords.slice(0, at).some((word) => PRICE_WORDS.includes(word))) return;
  throw badCommand('Coins are split among those who get them. Give the total, without "each".');
}

/** Reads what a GM hands out, such as "4 xp 250 gp and a Silver idol worth 80 gp to Wolves". */
export function takeReward(words: Words, units: readonly Unit[], names: Names | undefined): Reward {
  checkCoinsAreShared(words);
  const amounts = takeAmounts(words, units, { hasItems: true });
  if (!words.keywords.some((word) => PRICE_WORDS.includes(word))) words.take("each");
  const clause =
    names &&
    (words.takeClause(["to", "for", "between", "among"], { accepts: names.startWithName }) ?? words.takeClause(["to"]));
  const recipients = clause ? names.takeAll(clause) : names?.takeAtEitherEnd(words);
  const note = recipients && words.takeClause(["for"], { until: [], accepts: ({ text }) => !/^\d/.test(text) })?.text;
  const [first = "", ...others] = words.keywords;
  if (words.isEmpty || (others.length === 0 && numberIn(first) !== undefined)) return { ...amounts, recipients, note };
  // Otherwise a misspelt name would become an item for everyone.
  const isPlainlyItems =
    recipients ||
    /^(?:and|an?|the|loot)$/.test(first) ||
    numberIn(first) !== undefined ||
    others.some((word) => PRICE_WORDS.includes(word));
  if (!isPlainlyItems) {
    throw badCommand(
      `Is ${quoted(words.text)} who gets it, or an item? Put "to" before a name, or "a" before an item.`,
    );
  }
  words.takeFirst("loot");
  return { ...amounts, recipients, note, items: takeItems(words) };
}
