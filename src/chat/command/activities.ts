// The patterns of an activity follow from its options, so custom activities have them too.

import { metaOf, type Schema } from "../../engine/input/schemas.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { flagOf, switchOf } from "./fill.ts";
import type { Grammar } from "./line.ts";
import { type Blank, firstWordsOf, usageOf } from "./patterns.ts";
import { typeOf } from "./shapes.ts";
import type { Slots } from "./slots.ts";
import type { Term } from "./terms.ts";
import { spelt } from "./tokens.ts";

const MEASURES = ["days", "hours", "minutes", "hexes"];
/** The options whose choices may follow a name, as in "enchant Cloak uncommon". Others could be part of the name. */
const AFTER_A_NAME = ["rarity", "method"];

function hasFreeText({ main, options }: Activity): boolean {
  return main !== undefined && ["string", "array"].includes(typeOf(options.shape[main]));
}

/** The phrases that give one option each, such as "for 90 gp", "3 days" and "level 2". */
function optionPhrases(activity: Activity, inCampaign: boolean): string[] {
  const { options, who = "actor" } = activity;
  const entries = Object.entries<Schema>(options.shape);
  const money = entries.find(([, schema]) => typeOf(schema) === "money")?.[0];
  const phrases = entries.flatMap(([key, schema]) => {
    if (key === money) return `[for|at] <money:${key}>`;
    if (typeOf(schema) !== "number") return [];
    if (MEASURES.includes(key)) return `[for] <${key}>`;
    return metaOf(schema).gm || /[^a-z]/.test(key) ? [] : `${key} <number:${key}>`;
  });
  const company = [
    hasFreeText(activity) && !activity.shop ? "as <character>" : "(as|for) <character>",
    ...(who === "actor" ? [] : ["with <who:with>"]),
    ...(activity.shop || (money && who === "party") ? ["from <stash:fromStash>"] : []),
  ];
  return [...phrases, "<times:repeat>", ...(inCampaign ? company : [])];
}

/** The phrases that end in free text, such as "from Bram". */
function introducedIn({ options, main }: Activity): string[] {
  return Object.entries<Schema>(options.shape).flatMap(([key, schema]) => {
    const { introducedBy = [], control } = metaOf(schema);
    // "Fighting with knives" is one skill, so a person who follows "with" needs a capital letter.
    const blankAfter = (word: string): string => (control !== undefined && word !== "from" ? "Name" : "name");
    return key === main ? [] : introducedBy.map((word) => `${word} <${blankAfter(word)}:${key}>`);
  });
}

function routeOf({ journey }: Activity): string[] {
  if (!journey) return [];
  return [`to [hex] <place:${journey.to}>`, `from <name:${journey.from}>`, `[to the] <direction:${journey.direction}>`];
}

/** What may follow the activity's name. */
function patternsAfterName(activity: Activity, inCampaign: boolean): string[] {
  const { main, options, loot } = activity;
  if (loot) {
    const note = inCampaign ? " [for <note>]" : "";
    return [
      "[to] <who:with>",
      `[to] <who:with> <goods>${note}`,
      `[<number:${main}>|<goods>] [[to|for] <who:with>]${note}`,
    ];
  }
  const measures = optionPhrases(activity, inCampaign);
  const phrases = [...measures, ...introducedIn(activity), ...routeOf(activity)];
  const anyOf = (...choices: string[]): string => `{${choices.join("|")}}`;
  if (main === undefined) return [anyOf("<switch>", ...phrases)];
  const schema = options.shape[main];
  if (!hasFreeText(activity)) {
    const kind = { money: "sum", number: "number" }[typeOf(schema)] ?? "quoted";
    return [anyOf("<switch>", ...phrases, `[for] <${kind}:${main}>`, `<quoted:${main}>`)];
  }
  const { introducedBy = [] } = metaOf(schema);
  const start = `{<flag>}${introducedBy.length > 0 ? ` [${introducedBy.join("|")}]` : ""}`;
  const kind = activity.shop ? "wares" : typeOf(schema) === "array" ? "names" : "name";
  const rest = anyOf("<switch>", ...phrases);
  return [
    anyOf("<flag>", ...measures),
    `${start} <quoted:${main}> ${rest}`,
    `${start} <${kind}:${main}> [(<choice>|${phrases.join("|")}) ${rest}]`,
  ];
}

/** The lines that stand for the activity without naming it, such as "buy 3 torches" and "go north". */
function synonymPatterns(activity: Activity, inCampaign: boolean): string[] {
  if (!activity.shop && !activity.journey) return [];
  const measures = optionPhrases(activity, inCampaign).filter((phrase) => !phrase.includes("<money"));
  if (activity.shop) {
    const rest = `{${measures.join("|")}}`;
    return [`buy <wares:buy> [[and] sell <items:sell>] ${rest}`, `sell <items:sell> [[and] buy <wares:buy>] ${rest}`];
  }
  const [to, from, direction] = routeOf(activity);
  const route = `[${from}] (${to}|${direction}) {<choice>|<flag>|${measures.join("|")}}`;
  return [`(travel|go) ${route}`, ...(inCampaign ? [`<who:with> travel ${route}`] : [])];
}

/** A word that sets an option by itself. */
function wordBlank(optionFor: (text: string) => [option: string, value: string] | undefined): Blank {
  return {
    most: 3,
    read(tokens) {
      const found = tokens.every(({ kind }) => kind !== "quoted") && optionFor(spelt(tokens).replace(/^-+/, ""));
      return found ? { values: Object.fromEntries([found]) } : undefined;
    },
  };
}

/** If `isNamed`, the line began with the activity's name, and is read without it. */
export function activityGrammar(activity: Activity, slots: Slots, isNamed: boolean): Grammar {
  const inCampaign = !slots.inline;
  const patterns = isNamed ? patternsAfterName(activity, inCampaign) : synonymPatterns(activity, inCampaign);
  const blanks = {
    switch: wordBlank((text) => switchOf(slots, text)),
    flag: wordBlank((text) => flagOf(slots, text)),
    choice: wordBlank((text) => [switchOf(slots, text)].find((found) => AFTER_A_NAME.includes(found?.[0] ?? ""))),
  };
  // Only after the name can a word that follows a pair be the main option.
  return { patterns, slots: isNamed ? slots : { ...slots, main: undefined }, blanks };
}

/** Whether the first word is one that stands for the activity, as "buy" does. */
export function beginsWithSynonym(activity: Activity, [first]: readonly Term[]): boolean {
  const words = synonymPatterns(activity, false).flatMap(firstWordsOf);
  return first?.key === undefined && words.includes(first?.value.toLowerCase() ?? "");
}

/** An activity's patterns for people to read. The words that set an option by themselves are left out. */
export function usagesOf(activity: Activity, inCampaign = false): string[] {
  const endings = patternsAfterName(activity, inCampaign).slice(activity.loot ? 0 : -1);
  return [...endings.map((ending) => `${activity.id} ${ending}`), ...synonymPatterns(activity, inCampaign)].map(
    (pattern) =>
      usageOf(pattern)
        .replace(/\[\((.*)\) \{.*\}\]$/, "{$1}")
        .replace(/\{<flag>\} |<(?:switch|flag|choice)>\||\|<quoted>/g, ""),
  );
}
