import * as z from "zod";
import type { Saved } from "../../campaign/chat-links/contract.ts";
import { name } from "../../engine/input/fields.ts";
import { overlaid } from "../../engine/input/overlay.ts";
import { sameName } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { importCharacter } from "../../importers/index.ts";
import type { Message } from "../../present/messages/message.ts";
import { fill } from "../command/fill.ts";
import { badCommand, type Term } from "../command/terms.ts";
import { addressOf, nameIn } from "../delivery.ts";
import type { Table } from "./table.ts";
import { character, entry, NOTHING, posted, verb } from "./verb.ts";

function fieldsIn({ ruleset }: Table, title: string, terms: readonly Term[]): Fields {
  const { sheets, houseRules } = fill({ title, options: {}, inline: ruleset }, terms);
  if (sheets.length > 1 || Object.keys(houseRules).length > 0) throw badCommand(`${title} takes one sheet's fields.`);
  return sheets[0] as Fields;
}

function joining({ delivery }: Table, called?: string): { joinAs: string } {
  return { joinAs: called ?? nameIn(delivery) ?? "Player" };
}

function savedMessage(table: Table, { entry: made, warnings }: Saved, earlier: readonly string[] = []): Message {
  const { sections = [], ...message } = posted(table, made);
  return { ...message, sections: [...sections, { heading: "Take note", lines: [...earlier, ...warnings] }] };
}

export const join = verb({
  id: "join",
  summary: "Join this channel's campaign or, with its number, a group activity.",
  example: "join 12",
  options: z.strictObject({
    entry: entry.optional().meta({ description: "The number of a group activity." }),
    character: character.optional().meta({ description: "Who joins that activity. Default: yours." }),
    name: name.optional().meta({ title: "Name", description: "Yours, as a player. Default: your name in chat." }),
  }),
  main: "name",
  async run(table, { entry: number, character: who, name: called }) {
    if (number !== undefined)
      return posted(table, await table.ask("joinAction", { entry: number, character: who ?? called }));
    const member = await table.ask("enrolled", {}, joining(table, called));
    const { prefix } = table.delivery;
    const lines = [`${prefix}${create.example}`, `${prefix}${claim.example}`];
    return {
      text: `${member.name} is in the campaign.`,
      sections: [{ heading: "Make a character, or take one on", lines }],
    };
  },
});

export const create = verb({
  id: "create",
  summary: "Make your character, from typed stats or from a file.",
  example: "create Mira level=3 gp=120",
  options: z.strictObject({ name: name.optional().meta({ title: "Name", description: "The character's." }) }),
  main: "name",
  takes: "sheet",
  async run(table, options, rest) {
    const typed = { ...options, ...fieldsIn(table, "create", rest) };
    const text = await table.delivery.file?.();
    if (text === undefined)
      return savedMessage(table, await table.ask("saveSheet", { kind: "new", fields: typed }, joining(table)));
    const filed = orThrow(importCharacter(text, { ruleset: table.ruleset.id }));
    const fields = overlaid(filed.character, typed) as Fields;
    return savedMessage(table, await table.ask("saveSheet", { kind: "file", fields }, joining(table)), filed.warnings);
  },
});

export const edit = verb({
  id: "edit",
  summary: "Change fields of your character's sheet.",
  example: "edit level=4 hp=9/18",
  options: z.strictObject({ character: character.optional() }),
  main: "character",
  takes: "fields",
  async run(table, options, rest) {
    if (rest.length === 0) throw badCommand("Say what changes, as in: edit level=4");
    const fields = fieldsIn(table, "edit", rest);
    if (rest.some(({ key = "" }) => sameName(key, "hp")) && isRecord(fields.hp) && !("max" in fields.hp)) {
      throw badCommand("One number could be the current HP or the maximum. Write hp=9/18, hp.current=9 or hp.max=18.");
    }
    return savedMessage(table, await table.ask("saveSheet", { kind: "edit", fields, over: options.character }));
  },
});

export const claim = verb({
  id: "claim",
  summary: "Ask to play a character that the campaign already has.",
  example: "claim Torvald",
  options: z.strictObject({ character }),
  main: "character",
  run: async (table, options) =>
    posted(table, await table.ask("assignCharacter", { characterId: options.character }, joining(table))),
});

export const unlink = verb({
  id: "unlink",
  summary: "Part this channel from its campaign.",
  example: "unlink",
  options: NOTHING,
  gm: true,
  async run(table) {
    const { name: campaign } = await table.ask("unlink", { address: addressOf(table.delivery) });
    return { text: `This channel is no longer linked to ${campaign}.` };
  },
});
