import { visibleTo } from "../../campaign/overview/visible.ts";
import type { Schema } from "../../engine/input/schemas.ts";
import type { Message } from "../../present/messages/message.ts";
import { helpFor, optionLine, PATTERN_KEY } from "../command/help.ts";
import { usageOf } from "../command/patterns.ts";
import { findSubjects, openingOf, subjectsOf } from "../command/subject.ts";
import type { Term } from "../command/terms.ts";
import type { Chat } from "./chat.ts";
import type { Verb } from "./verb.ts";
import { VERBS, verbNamed } from "./verbs/index.ts";

export function verbHelp({ id, summary, patterns, example, options }: Verb, prefix: string): Message {
  const lines = Object.entries<Schema>(options.shape).map(([key, schema]) => optionLine(key, schema, { prefix }));
  const sections = [
    { heading: "Example", lines: [prefix + example] },
    { heading: "Ways to type it", lines: [...patterns.map(usageOf), PATTERN_KEY] },
    { heading: "Options", lines },
  ];
  return { title: id, text: summary, sections, aside: true };
}

/** The help on a verb, on an activity or on the whole campaign. Gives undefined if the words name none of those. */
export function help({ secretCall: call, sender: { prefix } }: Chat, typed: readonly Term[]): Message | undefined {
  const subjects = subjectsOf(call.store.ruleset, visibleTo(call).activities());
  const setting = { prefix, linked: true };
  const topic = openingOf(typed).rest;
  const found = findSubjects(topic, subjects);
  const isActivity = found.subjects.length > 0 && found.terms.length === (found.isNamed ? 0 : 1);
  if (isActivity) return { ...helpFor(topic, subjects, setting), aside: true };
  const [verb, after] = verbNamed(topic);
  if (topic.length > 0) return verb && after.length === 0 ? verbHelp(verb, prefix) : undefined;

  const { sections = [], ...message } = helpFor([], subjects, setting);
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
