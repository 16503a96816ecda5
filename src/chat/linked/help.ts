import type { Schema } from "../../engine/input/schemas.ts";
import type { Message } from "../../present/messages/message.ts";
import { helpFor, optionLine } from "../command/help.ts";
import type { Term } from "../command/terms.ts";
import { allSubjects } from "./acting.ts";
import type { Table } from "./table.ts";
import type { Verb } from "./verb.ts";
import { takeVerb, VERBS } from "./verbs.ts";

export function verbHelp({ id, summary, example, options }: Verb, prefix: string): Message {
  const lines = Object.entries<Schema>(options.shape).map(([key, schema]) => optionLine(key, schema, { prefix }));
  const sections = [
    { heading: "Example", lines: [prefix + example] },
    { heading: "Options", lines },
  ];
  return { title: id, text: summary, sections, aside: true };
}

export async function help(table: Table, topic: readonly Term[]): Promise<Message> {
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
