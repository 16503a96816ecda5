import { expect, test } from "vitest";
import * as z from "zod";
import { listOf } from "../../src/engine/input/fields.ts";
import { read } from "../../src/engine/input/input.ts";
import { shadowdark } from "../../src/rules/shadowdark/index.ts";

const sheet = (fields) => read(shadowdark.sheet, { name: "Mira", ...fields }, "character");
const keyed = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, 12]));

test.each([
  [{ XP: " 3 " }, { xp: 3 }],
  [{ coins: { GP: "1,200", sp: "1\u00a0200" } }, { coins: { gp: 1200, sp: 1200 } }],
  [{ hp: { current: "−2", max: 5 } }, { hp: { current: -2, max: 5 } }],
  [
    { "con damage": 1, luck: "Yes", rations: ".5" },
    { conDamage: 1, luck: true, rations: 0.5 },
  ],
  [{ xp: null, level: "" }, {}],
  [
    { skills: "Elvish", items: "Rope" },
    { skills: ["Elvish"], items: [{ name: "Rope" }] },
  ],
  [{ items: [{ name: 7, kind: "Magic" }] }, { items: [{ name: "7", kind: "magic" }] }],
  [{ learning: { constructor: "12" } }, { learning: { constructor: 12 } }],
])("%j reads as %j", (typed, clean) =>
  expect(sheet(typed)).toEqual(shadowdark.sheet.parse({ name: "Mira", ...clean })),
);

test("a number typed as text is read where a choice of forms wants one", () => {
  expect(read(z.union([z.int(), z.enum(["all"])]), "3")).toBe(3);
  expect(read(z.union([z.int(), z.enum(["all"])]), "ALL")).toBe("all");
});

test.each([
  [{ gold: 5 }, "unknown-key", "gold", 'Did you mean "coins"?'],
  [{ stats: { dexx: 5 } }, "unknown-key", "stats.dexx", 'Did you mean "dex"?'],
  [{ xp: 1, XP: 2 }, "unknown-key", "XP", "the same field"],
  [{ items: [{ nmae: "Rope" }] }, "unknown-key", "items.0.nmae", 'Did you mean "name"?'],
  [{ items: [{}] }, "missing-field", "items.0.name", "is required"],
  [{ name: " " }, "invalid-value", "name", "cannot be empty"],
  [{ xp: "1.200" }, "invalid-value", "xp", "must be a number"],
  [{ xp: -1 }, "invalid-value", "xp", "at least 0"],
  [{ xp: 1e30 }, "invalid-value", "xp", "too large"],
  [{ coins: { gp: 2.5 } }, "invalid-value", "coins.gp", "a whole number"],
  [{ coins: "3 gp" }, "invalid-value", "coins", "an object with gp, sp and cp"],
  [{ rations: 0.3 }, "invalid-value", "rations", "a multiple of 0.5"],
  [{ learning: { Elvish: 12, elvish: 9 } }, "invalid-value", "learning", "twice"],
  [{ items: [{ name: "Rope", cost: "a lot" }] }, "bad-money", "items.0.cost", "not a sum of money"],
  [{ version: 2 }, "newer-version", "version", "newer Interlude"],
])("%j is refused as %s at %s", (typed, code, field, words) => {
  expect(sheet(typed)).toMatchObject({
    status: 400,
    code,
    field: `character.${field}`,
    detail: expect.stringContaining(words),
  });
});

test("500 entries are read, and 501 are past the limit", () => {
  expect(Object.keys(sheet({ learning: keyed(500) }).learning)).toHaveLength(500);
  expect(sheet({ learning: keyed(501) })).toMatchObject({ status: 413, field: "character.learning" });
  expect(sheet({ skills: Object.keys(keyed(501)) })).toMatchObject({ status: 413, field: "character.skills" });
});

test("a list that is too long is refused without a look at its entries", () => {
  let looks = 0;
  const entry = Object.defineProperty({}, "name", { enumerable: true, get: () => looks++ });
  expect(read(listOf(z.strictObject({ name: z.string() })), Array(100_000).fill(entry)).status).toBe(413);
  expect(looks).toBe(0);
});
