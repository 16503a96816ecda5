import { type Context, Hono } from "hono";
import * as z from "zod";
import { byName, name } from "../engine/input/fields.ts";
import { read } from "../engine/input/input.ts";
import { readJson } from "../engine/input/json.ts";
import { isRecord } from "../engine/records.ts";
import { orThrow, type Refusal } from "../engine/refusal.ts";
import type { App } from "../env.ts";
import { jsonOf } from "../http/body.ts";
import type { Endpoint } from "../http/endpoint.ts";
import { type Comparison, compareImport } from "../importers/characters/compare.ts";
import { lastImportField, takeField } from "../importers/characters/merge.ts";
import { importFile, sheetsIn } from "../importers/files.ts";
import { describeJson, isJson } from "../importers/identify.ts";
import {
  asStated,
  importCharacter,
  importPrices,
  importTable,
  type PriceImport,
  type TableImport,
} from "../importers/index.ts";
import { importMapFile } from "../importers/maps/import.ts";
import type { Words } from "../importers/report.ts";
import { textOf } from "../importers/text.ts";
import { findRuleset } from "../rules/index.ts";

const wordsField = byName(name).optional();
const tableOptions = z.object({
  kind: z.enum(["rolls", "prices"]).default("rolls"),
  ruleset: z.string().optional(),
  table: z.int().min(1).optional(),
  words: wordsField,
});
const wrapped = z.strictObject({ text: z.string(), ...tableOptions.shape });

const comparison = z.strictObject({
  ruleset: name,
  here: z.looseObject({}).meta({ description: "The sheet as it is kept." }),
  file: z.looseObject({}).meta({ description: "The `character` of the newer import." }),
  lastImport: lastImportField.optional().meta({ description: "From the answer to the comparison before." }),
  take: takeField.optional(),
});

function compare(body: unknown): Comparison {
  const { ruleset: id, here, file, ...options } = orThrow(read(comparison, body));
  const ruleset = orThrow(findRuleset(id));
  const filed = asStated(ruleset, orThrow(read(ruleset.sheet, file, "file")), file);
  return compareImport(ruleset, orThrow(read(ruleset.sheet, here, "here")), filed, options);
}

async function fileOf({ req }: Context<App>): Promise<Uint8Array> {
  return new Uint8Array(await req.arrayBuffer());
}

function wordsOf({ req }: Context<App>): Words | undefined {
  const typed = req.query("words");
  return typed ? orThrow(read(wordsField, orThrow(readJson(typed, "words")), "words")) : undefined;
}

/** The body is the table itself, or JSON that holds its `text` beside the options. */
function readTable(body: string, options: z.output<typeof tableOptions>): PriceImport | TableImport | Refusal {
  const json = isJson(body) ? orThrow(readJson(body)) : undefined;
  const isWrapped = isRecord(json) && describeJson(json) === undefined;
  const { text, kind, ...rest } = isWrapped
    ? orThrow(read(wrapped, { ...options, ...json }))
    : { text: body, ...options };
  return kind === "prices" ? importPrices(text, rest) : importTable(text, rest);
}

export const imports = new Hono<App>()
  .post("/v1/characters/import", async (c) =>
    c.json(orThrow(importCharacter(textOf(await fileOf(c)), { ruleset: c.req.query("ruleset") }))),
  )
  .post("/v1/characters/compare", async (c) => c.json(compare(await jsonOf(c.req.raw))))
  .post("/v1/maps/import", async (c) => c.json(await importMapFile(await fileOf(c), wordsOf(c))))
  .post("/v1/tables/import", async (c) => {
    const options = orThrow(read(tableOptions, { ...c.req.query(), words: wordsOf(c) }));
    return c.json(await importFile(await fileOf(c), options.words, (text) => readTable(text, options)));
  })
  .post("/v1/tables/sheets", async (c) => c.json({ sheets: await sheetsIn(await fileOf(c)) }));

const WORDS = 'Answers to the `questions` of an earlier try, as JSON, such as `{"wasteland":"desert"}`.';

export const importEndpoints: readonly Endpoint[] = [
  {
    method: "post",
    path: "/v1/maps/import",
    tag: "Importing",
    summary: "Read a map file",
    description: "Text Mapper text, a hex key from a spreadsheet, a Worldographer file, or Interlude's own JSON.",
    query: { words: WORDS },
    body: "file",
    answer:
      "`{ format, map, warnings, questions, unknown }`. The map goes into a journey's options or a campaign's settings as it is.",
  },
  {
    method: "post",
    path: "/v1/characters/import",
    tag: "Importing",
    summary: "Read a character file",
    description:
      "A file from Shadowdarklings, Foundry (Shadowdark, dnd4e, dnd5e), D&D Beyond, the 4e Character Builder or Interlude, told apart by its shape.",
    query: { ruleset: "The rule set that the character must be of. It settles a sheet that fits several." },
    body: "file",
    example: { name: "Mira", stats: { dex: 16 }, coins: { gp: 120 } },
    answer:
      "`{ ruleset, format, character, warnings }`. `format` is `interlude`, `foundry`, `shadowdarklings`, `beyond` or `character-builder`. The character is valid input for that rule set.",
  },
  {
    method: "post",
    path: "/v1/characters/compare",
    tag: "Importing",
    summary: "Merge a newer import into a kept sheet",
    body: comparison,
    example: {
      ruleset: "shadowdark",
      here: { name: "Mira" },
      file: { name: "Mira", coins: { gp: 50 } },
      take: { coins: "file" },
    },
    answer:
      "`{ character, lastImport, differences, warnings }`. Each difference has its `field`, its `sides` and the one that was `taken`.",
  },
  {
    method: "post",
    path: "/v1/tables/import",
    tag: "Importing",
    summary: "Read a roll table or a price list",
    description:
      'An .xlsx file, or text from a spreadsheet, Markdown, Foundry or Roll20, or pasted from a PDF: the body itself, or `{ "text": … }`.',
    query: {
      kind: "`rolls` (the default) or `prices`.",
      table: "Which of several roll tables to read, from 1.",
      ruleset: "For a price list: keep only this rule set's kinds of item.",
      words: WORDS,
    },
    body: "file",
    example: { text: "1-3 You wake in a barn. Gain 2 XP.\n4+ You win the eel fair. Gain 4 XP and a luck token." },
    answer: "`{ dice, rows, warnings }`. The rows, or `{ dice, rows }`, go into `houseRules` as they are.",
  },
  {
    method: "post",
    path: "/v1/tables/sheets",
    tag: "Importing",
    summary: "Turn a spreadsheet file into text",
    description: "An .xlsx file, or a text file in UTF-8 or UTF-16. The text goes into any field that takes a paste.",
    body: "file",
    answer:
      "`{ sheets }`: the `name` and the `text` of each sheet that is visible and not empty. A workbook's text is CSV.",
  },
];
