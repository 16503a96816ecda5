import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const file = readFileSync("test/fixtures/sheets/shadowdarklings.json", "utf8");

test("a saved file is imported, and carouses on an imported table", async () => {
  const { body, headers } = await worker.post("/v1/characters/import", Buffer.from(`\ufeff${file}`));
  expect(headers.get("access-control-allow-origin")).toBe("*");
  expect(body).toMatchObject({ ruleset: "shadowdark", character: { name: "Yrsa d'Ombré", xp: 7 }, warnings: [] });
  const table = await worker.post("/v1/tables/import", "d8;Outcome;XP\r\n1-4;Sleep;1\r\n5+;Sing;3\r\n");
  const houseRules = { carouseOutcomes: table.body.rows };
  const request = { character: body.character, options: { spend: 30 }, houseRules, faces: [5] };
  expect((await worker.post("/v1/shadowdark/carouse", request)).body.character).toMatchObject({
    xp: 10,
    coins: { gp: 1220 },
  });
});

test("a Character Builder file is read as it is, and its character can work", async () => {
  const { body } = await worker.post(
    "/v1/characters/import",
    readFileSync("test/fixtures/sheets/character-builder.dnd4e"),
  );
  expect((await worker.post("/v1/townroad/work", { character: body.character })).body.character.coins.gp).toBe(1_132);
});

test("the query settles the rule set", async () => {
  const { body } = await worker.post("/v1/characters/import?ruleset=splat", { name: "Ann", level: 2 });
  expect(body).toMatchObject({ ruleset: "splat", warnings: [] });
});

test("a table or a price list is the body itself, or the text of a JSON body", async () => {
  const prices = { rows: [{ name: "Rope", cost: "1 gp" }], warnings: [] };
  expect((await worker.post("/v1/tables/import?kind=prices", "Rope 1 gp")).body).toEqual(prices);
  expect((await worker.post("/v1/tables/import?kind=prices", { text: "Rope 1 gp" })).body).toEqual(prices);
  expect((await worker.post("/v1/tables/import", { text: "1 Rain" })).body.rows).toEqual([
    { min: 1, max: 1, text: "Rain" },
  ]);
});

test.each([
  ["a Windows-1252 character", "characters/import", Buffer.from(file, "latin1"), 400, "not-utf8"],
  ["a UTF-16 table with no byte-order mark", "tables/import", Buffer.from("1,Café", "utf16le"), 400, "not-utf8"],
  ["a cut-off file", "characters/import", file.slice(0, 200), 400, "bad-json"],
  ["an empty file", "characters/import", "", 400, "empty-file"],
  ["an unknown rule set", "characters/import?ruleset=chess", file, 404, "unknown-ruleset"],
  ["an unknown kind", "tables/import?kind=spells", "1 Rain", 400, "invalid-value"],
  ["a misspelt key", "tables/import", { txt: "1 Rain" }, 400, "unknown-key"],
  ["a gap", "tables/import", "1 Rain\n3 Hail", 400, "bad-table"],
])("%s is refused", async (_, route, body, status, code) => {
  expect((await worker.post(`/v1/${route}`, body)).body).toMatchObject({ status, code });
});
