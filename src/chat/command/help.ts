import { metaOf, type Schema } from "../../engine/input/schemas.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { listed } from "../../engine/words.ts";
import type { Message, Section } from "../../present/messages/message.ts";
import { titleOf } from "../../present/messages/results.ts";
import { usagesOf } from "./activities.ts";
import { exampleOf } from "./examples.ts";
import { choicesOf, isRequired, typeOf } from "./shapes.ts";
import { findSubjects, openingOf, type Subject, takeWord, unknownSubject } from "./subject.ts";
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
  record: "name: value, …",
  object: "JSON",
};

/** Leaves out backticks, † and ‡, because chat has no legend that explains them. */
export function withoutMarks(text: string): string {
  return text.replace(/[`†‡]/g, "");
}

export function optionLine(name: string, schema: Schema, { linked }: Setting): string {
  const { title, description = title, gm } = metaOf(schema);
  const choices = choicesOf(schema);
  const kind = choices.length > 0 ? listed(choices, "or") : (KINDS[typeOf(schema)] ?? "text");
  const mark = linked && gm ? ", the GM's" : isRequired(schema) ? ", required" : "";
  return withoutMarks(`${name} (${kind}${mark})${description ? `: ${description}` : ""}`);
}

function exampleLine({ ruleset, activity }: Subject, { prefix, linked }: Setting): string {
  return `${prefix}${linked ? "" : `${ruleset.id} `}${exampleOf(activity)}`;
}

function activityHelp(subject: Subject, setting: Setting): Message {
  const { ruleset, activity } = subject;
  const options = Object.entries<Schema>(activity.options.shape);
  return {
    title: titleOf(subject),
    text: withoutMarks(activity.summary),
    sections: [
      { heading: "Example", lines: [exampleLine(subject, setting)] },
      { heading: "Ways to type it", lines: [...usagesOf(activity, setting.linked), PATTERN_KEY] },
      { heading: "Options", lines: options.map(([name, schema]) => optionLine(name, schema, setting)) },
      { heading: "Rules", lines: activity.rules.map(withoutMarks) },
    ],
    footer: setting.linked
      ? undefined
      : `Add what it needs of your sheet, such as name=Mira gp=40. "help ${ruleset.id}" lists the fields.`,
  };
}

function rulesetHelp(ruleset: Ruleset, known: readonly Subject[], { prefix, linked }: Setting): Message {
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

function overview(first: Subject, known: readonly Subject[], { prefix }: Setting): Message {
  const groups = [...new Set(known.map(({ ruleset }) => ruleset))].map((ruleset): Section => {
    const ids = known.filter((subject) => subject.ruleset === ruleset).map(({ activity }) => activity.id);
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

export const PATTERN_KEY =
  "Fill in each <blank>. [This] may be left out, (this|that) is a choice, and {these} go in any order.";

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

/** Help on whatever `topic` names: an activity, or else all that is `known`. */
export function helpFor(topic: readonly Term[], known: readonly Subject[], setting: Setting): Message {
  if (takeWord(topic, "roll")[0]) return ROLL_HELP;
  const { rest } = openingOf(topic);
  const { subjects } = findSubjects(rest, known);
  const [only] = subjects;
  if (only && subjects.length === 1) return activityHelp(only, setting);
  if (only) {
    const helps = subjects.map((subject) => activityHelp(subject, setting));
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
  if (rest.length > 0 || !first) throw unknownSubject(rest, known, ["roll"]);
  const isOneRuleset = known.every(({ ruleset }) => ruleset === first.ruleset);
  return isOneRuleset ? rulesetHelp(first.ruleset, known, setting) : overview(first, known, setting);
}
