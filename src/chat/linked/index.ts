import type { Message } from "../../present/messages/message.ts";
import { isNotation } from "../command/read.ts";
import { onlyHelp, openingOf, takeWord } from "../command/subject.ts";
import { badCommand, type Term } from "../command/terms.ts";
import { act, activityNamed } from "./acting.ts";
import { roll } from "./doing.ts";
import { help } from "./help.ts";
import type { Table } from "./table.ts";
import { perform } from "./verb.ts";
import { takeVerb, VERB_IDS } from "./verbs.ts";

/** Carries out a command in a linked channel. Throws a `Refusal`. */
export async function linkedMessage(table: Table, terms: readonly Term[]): Promise<Message> {
  const [isHelp, topic] = takeWord(terms, "help");
  const { odds, ruleset = table.ruleset, rest } = openingOf(topic);
  // A roll on made-up stats would pass for one of the campaign's.
  if (ruleset !== table.ruleset) throw badCommand(`This channel's campaign plays ${table.ruleset.title}.`);
  if (onlyHelp(rest)) return help(table, []);
  if (isHelp || rest.length === 0) return help(table, rest);
  if (isNotation(rest)) return perform(roll, table, rest);

  // A verb wins over a custom activity that starts with it, unless the rule set or `odds` comes first.
  const [verb, options] = rest.length === terms.length ? takeVerb(rest) : [];
  if (verb && options) return onlyHelp(options) ? help(table, rest) : perform(verb, table, options);
  const [activity, pairs] = await activityNamed(table, rest, ["help", "odds", ...VERB_IDS]);
  return onlyHelp(pairs) ? help(table, [{ value: activity.id }]) : act(table, activity, pairs, odds);
}
