import { Hono } from "hono";
import * as z from "zod";
import { read } from "../engine/input/input.ts";
import { readJson } from "../engine/input/json.ts";
import { isRecord } from "../engine/records.ts";
import { orThrow } from "../engine/refusal.ts";
import type { App } from "../env.ts";
import { limitBody } from "../http/body.ts";
import type { Operation } from "../http/operation.ts";
import { describeJson, isJson } from "../importers/identify.ts";
import { importCharacter, importPrices, importTable } from "../importers/index.ts";
import { importMap, mapImportOptions } from "../importers/maps/import.ts";

const tableOptions = z.object({
  kind: z.enum(["rolls", "prices"]).default("rolls"),
  ruleset: z.string().optional(),
  table: z.int().min(1).optional(),
});
const wrapped = z.strictObject({ text: z.string(), ...tableOptions.shape });

/** The body is the file itself, or JSON that holds its `text` beside the options. */
function tableRequest(body: string, query: Record<string, string>): z.output<typeof wrapped> {
  const options = orThrow(read(tableOptions, query));
  const json = isJson(body) ? orThrow(readJson(body)) : undefined;
  if (!isRecord(json) || describeJson(json) !== undefined) return { text: body, ...options };
  return orThrow(read(wrapped, { ...options, ...json }));
}

export const imports = new Hono<App>()
  .use(limitBody())
  .post("/v1/characters/import", async (c) =>
    c.json(orThrow(importCharacter(await c.req.text(), { ruleset: c.req.query("ruleset") }))),
  )
  .post("/v1/maps/import", async (c) => {
    const words = orThrow(readJson(c.req.query("words") || "{}", "words"));
    return c.json(
      orThrow(importMap(new Uint8Array(await c.req.arrayBuffer()), orThrow(read(mapImportOptions, { words })))),
    );
  })
  .post("/v1/tables/import", async (c) => {
    const { text, kind, ruleset, table } = tableRequest(await c.req.text(), c.req.query());
    return c.json(orThrow(kind === "prices" ? importPrices(text, { ruleset }) : importTable(text, { table })));
  });

export const importOperations: readonly Operation[] = [
  {
    method: "post",
    path: "/v1/maps/import",
    tag: "Importing",
    summary: "Read a map file",
    description: "Text Mapper text, a hex key from a spreadsheet, a Worldographer file, or Interlude's own JSON.",
    query: { words: 'What unknown terrain words mean, as JSON, such as `{"wasteland":"desert"}`.' },
    body: "file",
    answer:
      "`{ format, map, warnings, unknown }`. The map goes into a journey's options or a campaign's settings as it is.",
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
    path: "/v1/tables/import",
    tag: "Importing",
    summary: "Read a roll table or a price list",
    description:
      'UTF-8 text from a spreadsheet, Markdown, Foundry or Roll20, or pasted from a PDF: the body itself, or `{ "text": … }`.',
    query: {
      kind: "`rolls` (the default) or `prices`.",
      table: "Which of several roll tables to read, from 1.",
      ruleset: "For a price list: keep only this rule set's kinds of item.",
    },
    body: "file",
    example: { text: "1-3 You wake in a barn. Gain 2 XP.\n4+ You win the eel fair. Gain 4 XP and a luck token." },
    answer: "`{ dice, rows, warnings }`. The rows, or `{ dice, rows }`, go into `houseRules` as they are.",
  },
];
