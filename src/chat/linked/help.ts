import { visibleTo } from "../../campaign/overview/visible.ts";
import type { Schema } from "../../engine/input/schemas.ts";
import type { Message } from "../../present/messages/message.ts";
import { helpFor, optionLine, usageSection } from "../command/help.ts";
import { usageOf } from "../command/patterns.ts";
import { findActivities, openingOf, withRuleset } from "../command/subject.ts";
import type { Term } from "../command/terms.ts";
import type { Chat } from "./chat.ts";
import type { Verb } from "./verb.ts";
import { VERBS, verbNamed } from "./verbs/index.ts";

export function verbHelp({ id, summary, patterns, example, options, takes }: Verb, prefix: string): Message {
  const lines = Object.entries<Schema>(options.shape).map(([key, schema]) => optionLine(key, schema, { prefix }));
  const pairs = takes === "sheet" || takes === "fields" ? " {field=value}" : "";
  const sections = [
    { heading: "Example", lines: [prefix + example] },
    usageSection(patterns.map((pattern) => usageOf(pattern) + pairs)),
    { heading: "Options", lines },
  ];
  return { title: id.replaceAll("-", " "), text: summary, sections, aside: true };
}

/** The help on a verb, on an activity or on the whole campaign. Gives undefined if the words name none of those. */
export function help({ secretCall: call, sender: { prefix } }: Chat, typed: readonly Term[]): Message | undefined {
  const known = withRuleset(call.store.ruleset, visibleTo(call).activities());
  const setting = { prefix, linked: true };
  const topic = openingOf(typed).rest;
  const found = findActivities(topic, known);
  const isActivity = found.matches.length > 0 && found.terms.length === (found.isNamed ? 0 : 1);
  if (isActivity) return { ...helpFor(topic, known, setting), aside: true };
  const [verb, after] = verbNamed(topic);
  if (topic.length > 0) return verb && after.length === 0 ? verbHelp(verb, prefix) : undefined;

  const { sections = [], ...message } = helpFor([], known, setting);
  const examples = (gm: boolean): string[] => [
    VERBS.filter((each) => Boolean(each.gm) === gm)
      .map(({ example }) => example)
      .join(" · "),
  ];
  return {
    ...message,
    text: `"${prefix}menu" shows what you can do now, as buttons. These commands are short cuts.`,
    sections: [
      ...sections,
      { heading: "For everyone", lines: examples(false) },
      { heading: "For the GM", lines: examples(true) },
    ],
    buttons: [{ label: "Menu", command: "menu" }],
    aside: true,
  };
}
