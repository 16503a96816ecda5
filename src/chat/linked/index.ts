import type { Schema } from "../../engine/schemas.ts";
import type { Message } from "../../messages/message.ts";
import { helpFor, optionLine } from "../command/help.ts";
import { isNotation } from "../command/read.ts";
import { openingOf, takeNamed, takeWord } from "../command/subject.ts";
import { badCommand, type Term } from "../command/terms.ts";
import { act, activityNamed, allSubjects } from "./acting.ts";
import { roll } from "./doing.ts";
import type { Table } from "./table.ts";
import { perform, type Verb } from "./verb.ts";
import { VERBS } from "./verbs.ts";

export const VERB_IDS = VERBS.map(({ id }) => id);

export function takeVerb(terms: readonly Term[]): [Verb | undefined, readonly Term[]] {
  const [[found], rest] = takeNamed(terms, VERBS, ({ id }) => ({ id }));
  return [found, rest];
}

export function verbHelp({ id, summary, example, options }: Verb, prefix: string): Message {
  const lines = Object.entries<Schema>(options.shape).map(([key, schema]) => optionLine(key, schema, { prefix }));
  const sections = [
    { heading: "Example", lines: [prefix + example] },
    { heading: "Options", lines },
  ];
  return { title: id, text: summary, sections, aside: true };
}

async function help(table: Table, topic: readonly Term[]): Promise<Message> {
  const { prefix } = table.delivery;
  const [verb] = takeVerb(topic);
  if (verb) return verbHelp(verb, prefix);
  const { sections = [], ...message } = helpFor(topic, await allSubjects(table), { prefix, linked: true });
  const linesOf = (gm: boolean): string[] =>
    topic.length > 0
      ? []
      : VERBS.filter((each) => Boolean(each.gm) === gm).map(({ id, summary }) => `${id}: ${summary}`);
  const verbs = [
    { heading: "For everyone", lines: linesOf(false) },
    { heading: "For the GM", lines: linesOf(true) },
  ];
  return { ...message, sections: [...sections, ...verbs], aside: true };
}

/** Carries out a command in a linked channel. Throws a `RefusalError`. */
export async function linkedMessage(table: Table, terms: readonly Term[]): Promise<Message> {
  const [isHelp, topic] = takeWord(terms, "help");
  const { odds, ruleset = table.ruleset, rest } = openingOf(topic);
  // A roll on made-up stats would pass for one of the campaign's.
  if (ruleset !== table.ruleset) throw badCommand(`This channel's campaign plays ${table.ruleset.title}.`);
  if (isHelp || rest.length === 0) return help(table, rest);
  if (rest.length === 2 && takeWord(rest.slice(1), "help")[0]) return help(table, rest.slice(0, 1));
  if (isNotation(rest)) return perform(roll, table, rest);

  // A verb wins over a custom activity that starts with it, unless the rule set or `odds` comes first.
  const [verb, options] = rest.length === terms.length ? takeVerb(rest) : [];
  if (verb && options) return perform(verb, table, options);
  const [activity, pairs] = await activityNamed(table, rest, ["help", "odds", ...VERB_IDS]);
  return act(table, activity, pairs, odds);
}
