import type { Schema } from "../../engine/input/schemas.ts";
import type { Message } from "../../present/messages/message.ts";
import { helpFor, optionLine } from "../command/help.ts";
import { takeSubjects } from "../command/subject.ts";
import type { Term } from "../command/terms.ts";
import type { Chat } from "./channel-campaign.ts";
import type { Verb } from "./verb.ts";
import { VERBS, verbsNamed } from "./verbs/index.ts";

export function verbHelp({ id, summary, example, options }: Verb, prefix: string): Message {
  const lines = Object.entries<Schema>(options.shape).map(([key, schema]) => optionLine(key, schema, { prefix }));
  const sections = [
    { heading: "Example", lines: [prefix + example] },
    { heading: "Options", lines },
  ];
  return { title: id, text: summary, sections, aside: true };
}

export function help(chat: Chat, topic: readonly Term[]): Message {
  const { prefix } = chat.delivery;
  const [named] = takeSubjects(topic, chat.subjects);
  const [chosen] = named.length > 0 ? [] : verbsNamed(topic);
  if (chosen) return verbHelp(chosen.verb, prefix);
  const { sections = [], ...message } = helpFor(topic, chat.subjects, { prefix, linked: true });
  if (topic.length > 0) return { ...message, sections, aside: true };
  const examples = (gm: boolean): string[] => [
    VERBS.filter((each) => Boolean(each.gm) === gm)
      .map(({ example }) => example)
      .join(" · "),
  ];
  const verbs = [
    { heading: "For everyone", lines: examples(false) },
    { heading: "For the GM", lines: examples(true) },
  ];
  return { ...message, sections: [...sections, ...verbs], aside: true };
}
