import { metaOf, type Schema } from "../../engine/input/schemas.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { listed } from "../../engine/words.ts";
import type { Message, Section } from "../../present/messages/message.ts";
import { titleOf } from "../../present/messages/results.ts";
import { usagesOf } from "./activities.ts";
import { exampleOf } from "./examples.ts";
import { enumValuesOf, isRequired, typeOf } from "./shapes.ts";
import { findActivities, openingOf, type RulesetActivity, takeWord, unknownActivity } from "./subject.ts";
import type { Term } from "./terms.ts";

interface Setting {
  /** What is typed before a command. */
  readonly prefix: string;
  /** In a linked channel, commands need neither a rule set nor stats. */
  readonly linked?: boolean;
}

const KINDS: Record<string, string> = {
  money: "money",
  number: "a number",
  boolean: "yes or no",
  array: "a list",
  record: "a list of name: value",
  object: "JSON",
};

/** Leaves out backticks, † and ‡, because chat has no legend that explains them. */
export function withoutMarks(text: string): string {
  return text.replace(/[`†‡]/g, "");
}

export function optionLine(name: string, schema: Schema, { linked }: Setting): string {
  const { title, description = title, gm } = metaOf(schema);
  const choices = enumValuesOf(schema);
  const kind = choices.length > 0 ? listed(choices, "or") : (KINDS[typeOf(schema)] ?? "text");
  const mark = linked && gm ? ", the GM's" : isRequired(schema) ? ", required" : "";
  return withoutMarks(`${name} (${kind}${mark})${description ? `: ${description}` : ""}`);
}

function exampleLine({ ruleset, activity }: RulesetActivity, { prefix, linked }: Setting): string {
  return `${prefix}${linked ? "" : `${ruleset.id} `}${exampleOf(activity)}`;
}

function activityHelp(match: RulesetActivity, setting: Setting): Message {
  const { ruleset, activity } = match;
  const options = Object.entries<Schema>(activity.options.shape);
  return {
    title: titleOf(match),
    text: withoutMarks(activity.summary),
    sections: [
      { heading: "Example", lines: [exampleLine(match, setting)] },
      usageSection(usagesOf(activity, setting.linked)),
      { heading: "Options", lines: options.map(([name, schema]) => optionLine(name, schema, setting)) },
      { heading: "Rules", lines: activity.rules.map(withoutMarks) },
    ],
    footer: setting.linked
      ? undefined
      : `Add what it needs of your sheet, such as name=Mira gp=40. "help ${ruleset.id}" lists the fields.`,
  };
}

function rulesetHelp(ruleset: Ruleset, known: readonly RulesetActivity[], { prefix, linked }: Setting): Message {
  const lines = known.map(({ activity }) => `${activity.id}: ${withoutMarks(activity.summary)}`);
  const fields = Object.keys(ruleset.fields).filter((field) => field !== "version");
  const sheet = `Type any of these as name=value: ${fields.join(", ")}. Coins, abilities and skills also go by their own names, as in gp=40.`;
  return {
    title: ruleset.title,
    text: linked ? undefined : sheet,
    sections: [{ heading: "Activities", lines }],
    footer: `"${prefix}help ${known[0]?.activity.id}" explains an activity.`,
  };
}

function overview(first: RulesetActivity, known: readonly RulesetActivity[], { prefix }: Setting): Message {
  const groups = [...new Set(known.map(({ ruleset }) => ruleset))].map((ruleset): Section => {
    const ids = known.filter((match) => match.ruleset === ruleset).map(({ activity }) => activity.id);
    return { heading: ruleset.id, lines: [ids.join(", ")] };
  });
  const examples = [
    `${exampleLine(first, { prefix })} name=Mira gp=120`,
    `${prefix}odds ${exampleLine(first, { prefix: "" })} gp=120`,
    `${prefix}roll 2d20kh1+3`,
    `${prefix}help ${first.ruleset.id} ${first.activity.id}`,
  ];
  return {
    title: "Interlude",
    text: "Name a rule set and an activity, then its options and your stats as name=value.",
    sections: [{ heading: "Examples", lines: examples }, ...groups],
  };
}

/** The blanks whose names don't say what they take. */
const BLANK_MEANINGS = {
  amount: "a number and what it counts, such as 3 xp",
  change: "an amount and a number with a sign, such as gp +10",
  days: "such as 3 days or a week",
  entry: "an entry's number in the log",
  goods: "amounts and items, such as 3 xp, 10 gp and 2 torches",
  holder: "a character, a party or the word stash",
  items: "such as 2 torches and a Ruby worth 80 gp",
  money: "such as 2 gp 5 sp",
  secret: "the word secretly",
  stash: "a party or the word stash",
  sum: "money, or just a number of gp",
  wares: "such as 2 torches and a Lantern for 5 gp",
  who: "characters, parties or the word everyone",
};

export function usageSection(usages: readonly string[]): Section {
  const key = "Fill in each <blank>. [This] may be left out, (this|that) is a choice, and {these} go in any order.";
  const blanks = Object.entries(BLANK_MEANINGS).flatMap(([kind, meaning]) =>
    usages.some((usage) => usage.includes(`<${kind}>`)) ? `<${kind}>: ${meaning}` : [],
  );
  return { heading: "Ways to type it", lines: [...usages, key, ...blanks] };
}

export const ROLL_HELP: Message = {
  title: "Roll",
  text: "Rolls dice, with a comment after them if you like. In a campaign, you can also name an ability or a skill.",
  sections: [
    {
      heading: "Examples",
      lines: ["roll 1d20+5 stealth", "roll d20 adv", "roll 6x 4d6dl1", "roll 2d6!", "roll d66", "roll int"],
    },
  ],
};

/** Help on the activity that `topic` names or, if it is empty, a list of the `known` activities. */
export function helpFor(topic: readonly Term[], known: readonly RulesetActivity[], setting: Setting): Message {
  if (takeWord(topic, "roll")[0]) return ROLL_HELP;
  const { rest } = openingOf(topic);
  const { matches } = findActivities(rest, known);
  const [only] = matches;
  if (only && matches.length === 1) return activityHelp(only, setting);
  if (only) {
    const helps = matches.map((match) => activityHelp(match, setting));
    return {
      title: only.activity.title,
      sections: helps.map(({ title = "", text = "", sections = [] }) => ({
        heading: title,
        lines: [text, ...sections.slice(0, 3).flatMap(({ lines }) => lines)],
      })),
      footer: `"${setting.prefix}help ${only.ruleset.id} ${only.activity.id}" gives one of them in full.`,
    };
  }
  const [first] = known;
  if (rest.length > 0 || !first) throw unknownActivity(rest, known, ["roll"]);
  const isOneRuleset = known.every(({ ruleset }) => ruleset === first.ruleset);
  return isOneRuleset ? rulesetHelp(first.ruleset, known, setting) : overview(first, known, setting);
}
