import * as z from "zod";
import type { ChatAction } from "../../campaign/chat-links/contract.ts";
import { listOf, text } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { activitiesOf, diceFields, houseOf, repeatField } from "../../engine/run/request.ts";
import type { Message } from "../../present/messages/message.ts";
import { oddsMessage, titleOf } from "../../present/messages/results.ts";
import { fill } from "../command/fill.ts";
import { formOf } from "../command/read.ts";
import { type Subject, subjectsOf, takeSubjects, unknownSubject } from "../command/subject.ts";
import type { Term } from "../command/terms.ts";
import type { Table } from "./table.ts";
import { character, posted } from "./verb.ts";

const flag = z.boolean().optional();

export const GM_FIELDS = { faces: diceFields.faces, free: flag };

const actionFields = z.strictObject({
  character: character.optional(),
  with: listOf(character).optional(),
  group: flag,
  ask: flag,
  repeat: repeatField,
  note: text.optional(),
  ...GM_FIELDS,
});

/** The rule set's activities and the campaign's own. */
export async function allSubjects(table: Table): Promise<Subject[]> {
  const { ruleset } = table;
  return subjectsOf(ruleset, activitiesOf(ruleset, houseOf(ruleset, await table.ask("customRules", {}))));
}

/** The campaign is asked for its own activities only if no built-in one fits, or "work the docks" might be more than "work". */
export async function activityNamed(
  table: Table,
  terms: readonly Term[],
  others: readonly string[] = [],
): Promise<[Activity, readonly Term[]]> {
  const [[usual], after] = takeSubjects(terms, subjectsOf(table.ruleset));
  const mayGoOn = after[0] && after[0].key === undefined && /^\p{L}/u.test(after[0].value) && !after[0].closed;
  if (usual && !mayGoOn) return [usual.activity, after];
  const known = await allSubjects(table);
  const [[found], rest] = takeSubjects(terms, known);
  if (!found) throw unknownSubject(terms, known, others);
  return [found.activity, rest];
}

export async function act(table: Table, activity: Activity, terms: readonly Term[], odds: boolean): Promise<Message> {
  const { options, request } = fill({ ...formOf(activity), request: actionFields.shape }, terms);
  const { group, ...fields } = orThrow(read(actionFields, request));
  const action: ChatAction = { activity: activity.id, options, open: group, ...fields };
  if (!odds) return posted(table, await table.ask("doActivity", action));
  return oddsMessage(titleOf({ ruleset: table.ruleset, activity }), await table.ask("weigh", action));
}
