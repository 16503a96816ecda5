import * as z from "zod";
import type { Message } from "../../present/messages/message.ts";
import { fill } from "../command/fill.ts";
import { formOf } from "../command/read.ts";
import { badCommand, type Term } from "../command/terms.ts";
import { activityNamed, GM_FIELDS } from "./acting.ts";
import type { Table } from "./table.ts";
import { entry, posted, reason, verb } from "./verb.ts";

async function approved(table: Table, number: number, rest: readonly Term[]): Promise<Message> {
  if (rest.length === 0) return posted(table, await table.ask("approve", { entry: number }));
  const { activity: id } = await table.ask("entry", { entry: number });
  if (!id) throw badCommand(`Entry ${number} is no activity, so it takes no options.`);
  const [activity] = await activityNamed(table, [{ value: id }]);
  const { options, request } = fill({ ...formOf(activity), request: GM_FIELDS }, rest);
  return posted(table, await table.ask("approve", { entry: number, options, ...request }));
}

export const approve = verb({
  id: "approve",
  summary: "Say yes to an entry that waits for you. The GM may add options.",
  example: "approve 12",
  options: z.strictObject({ entry }),
  takes: "options",
  run: (table, options, rest) => approved(table, options.entry, rest),
});

export const start = verb({
  id: "start",
  summary: "Start the group activity that you proposed, with whoever has joined.",
  example: "start 12",
  options: z.strictObject({ entry }),
  run: (table, options) => approved(table, options.entry, []),
});

export const decline = verb({
  id: "decline",
  summary: "Say no to an entry that waits, or call off your own.",
  example: "decline 12 not in this town",
  options: z.strictObject({ entry, reason }),
  main: "reason",
  run: async (table, options) => posted(table, await table.ask("decline", options)),
});

export const undo = verb({
  id: "undo",
  summary: "Undo an entry. It stays in the log.",
  example: "undo 12",
  options: z.strictObject({ entry, reason }),
  main: "reason",
  gm: true,
  run: async (table, options) => posted(table, await table.ask("undo", options)),
});
