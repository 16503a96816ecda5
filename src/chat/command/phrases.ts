// Turns the words of an activity's line into name=value pairs, going by the activity's options.

import { controlOf } from "../../campaign/chat-links/full-names.ts";
import type { Schema } from "../../engine/input/schemas.ts";
import { metaOf } from "../../engine/input/schemas.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";
import type { Unit } from "./amounts.ts";
import { takeAmounts, takeBareNumber } from "./amounts.ts";
import { takeItems } from "./items.ts";
import type { Names } from "./names.ts";
import { takeReward } from "./rewards.ts";
import { takeRoute } from "./routes.ts";
import { typeOf } from "./shapes.ts";
import type { Term } from "./terms.ts";
import { badCommand } from "./terms.ts";
import type { Words } from "./words.ts";
import { pairsFor, wordsAndPairs } from "./words.ts";

const TIME_UNITS = ["days", "hours", "minutes"] as const;

function hasFreeText({ main, options }: Activity): boolean {
  return main !== undefined && ["string", "array"].includes(typeOf(options.shape[main]));
}

export function isTrade({ options }: Activity): boolean {
  return controlOf(options.shape.buy) === "for-sale";
}

/** "with Torvald and Wren", and "as Mira" or "for Mira". */
function takeCompany(words: Words, activity: Activity, names: Names): Fields {
  const isOnlyName = (clause: Words): boolean => names.isName(clause.text);
  const mayHaveFor = !hasFreeText(activity) || isTrade(activity);
  const actor = words.takeClause(mayHaveFor ? ["as", "for"] : ["as"], { accepts: isOnlyName })?.text;
  const isAlone = (activity.who ?? "actor") === "actor";
  const company = isAlone
    ? undefined
    : words.takeClause(["with"], { accepts: (clause) => !hasFreeText(activity) || names.startWithName(clause) });
  if (company) {
    // An amount may follow the names, as in "with Wren 100 gp".
    const end = company.keywords.findIndex(
      (word, index) => index > 0 && /^\d/.test(word) && !names.isWhole(company.text),
    );
    if (end > 0) words.terms.push(...company.terms.splice(end));
  }
  // "rest Mira" names who rests, while "learn Mira" could be a skill.
  const named =
    actor ??
    (isAlone && activity.place !== "downtime" && !isTrade(activity) && names.isWhole(words.text)
      ? words.takeText()
      : undefined);
  return { character: named && names.plain(named), with: names.takeAll(company) };
}

function takeTrade(words: Words): Fields {
  const buy = words.takeClause(["buy", "purchase"], { until: ["sell"] });
  const sell = words.takeClause(["sell"], { until: [] });
  if (sell?.keywords.includes("for")) {
    throw badCommand(
      'A sale pays what the rules say. Leave out the price or, if the item has none, write "worth" before it.',
    );
  }
  return { buy: buy && takeItems(buy), sell: sell && takeItems(sell) };
}

function takeOptionAmounts(words: Words, activity: Activity): Fields {
  const { shape } = activity.options;
  const moneyKey = Object.keys(shape).find((key) => typeOf(shape[key]) === "money");
  const units: Unit[] = [
    ...TIME_UNITS,
    "repeat",
    ...(shape.hexes ? (["hexes"] as const) : []),
    ...(moneyKey ? (["coins"] as const) : []),
  ];
  const { coins, ...counts } = takeAmounts(words, units, { onlyAtEnd: hasFreeText(activity) });
  const stray = TIME_UNITS.find((unit) => counts[unit] !== undefined && !shape[unit]);
  if (stray) throw badCommand(`${activity.id} is not counted in ${stray}. To do it several times, add "3 times".`);
  return { ...counts, ...(moneyKey && { [moneyKey]: coins }) };
}

function takeIntroduced(words: Words, activity: Activity): Fields {
  const found: Fields = {};
  for (const [key, schema] of Object.entries<Schema>(activity.options.shape)) {
    const { introducedBy = [], control } = metaOf(schema);
    if (key === activity.main) {
      if (words.terms.length > 1) words.takeFirst(...introducedBy);
      continue;
    }
    for (const opener of introducedBy) {
      // "Fighting with knives" and "to hide from guards" are whole skills, so there a person needs a capital letter.
      const needsCapital = control !== undefined && (opener !== "from" || words.keywords[0] === "to");
      found[key] ??= words.takeClause([opener], {
        until: [],
        accepts: ({ text }) => !needsCapital || /^\p{Lu}/u.test(text),
      })?.text;
    }
  }
  return found;
}

function takeAward(words: Words, { options }: Activity, names: Names | undefined): Fields {
  const luck = options.shape.luck && words.take("a luck token", "luck token", "luck") ? true : undefined;
  const { recipients, ...reward } = takeReward(words, ["xp", "coins", "hp", "rations"], names);
  return { ...reward, luck, with: recipients };
}

/** `names` are those of a campaign, if the line is typed in one. Words that mean nothing here are left in place. */
export function withPhrasesRead(activity: Activity, terms: readonly Term[], names?: Names): Term[] {
  const [words, pairs] = wordsAndPairs(terms);
  const found = activity.loot
    ? takeAward(words, activity, names)
    : {
        ...(names && takeCompany(words, activity, names)),
        ...(isTrade(activity) ? takeTrade(words) : takeOptionAmounts(words, activity)),
        ...takeRoute(words, activity),
        ...takeIntroduced(words, activity),
      };
  const isScenery = ({ keywords: [article = ""] }: Words): boolean => ["the", "a", "an"].includes(article);
  const scenery =
    names && !hasFreeText(activity) && !activity.loot && words.takeClause(["at", "in"], { accepts: isScenery });
  const isCounted = activity.main !== undefined && !hasFreeText(activity);
  if (isCounted && words.terms.length > 1) words.takeFirst("for");
  const count = isCounted && /^\p{L}/u.test(words.text) ? takeBareNumber(words) : undefined;
  return [
    ...(count === undefined ? [] : [{ value: String(count) }]),
    ...words.terms,
    ...pairsFor(scenery ? { ...found, note: `At ${scenery.text}` } : found),
    ...pairs,
  ];
}
