import { expect, test } from "vitest";
import { importCharacter } from "../../src/importers/index.ts";
import { accepted, refused } from "./support.ts";

test.each([
  [{ name: "Road", formula: "1d4", results: [{ text: "Rain", range: [1, 4] }] }, "a Foundry roll table"],
  [{ name: "Axe", type: "Weapon", system: {} }, 'a Foundry file of the type "Weapon"'],
  [{ name: "my-app", version: "2.0.0" }, "package.json"],
  [{ name: "my-app", private: true, scripts: {} }, "package.json"],
  [{ name: "Soup", serves: 4, steps: [] }, "not a character"],
  [{ success: true, build: { abilities: {} } }, "Pathbuilder"],
  ["<!DOCTYPE html><p>Hello", "a web page"],
  ["Roll,Text\n1,Rain\n2,Sun", "a table"],
])("%j is named as %s", (file, name) => {
  const answer = refused(importCharacter(typeof file === "string" ? file : JSON.stringify(file)));
  expect(answer).toMatchObject({ code: "unknown-format", detail: expect.stringContaining(name) });
});

test("a file that holds only a name gets a warning", () => {
  const { warnings } = accepted(importCharacter('{"name":"my-app"}', { ruleset: "shadowdark" }));
  expect(warnings).toEqual([expect.stringContaining("only a name")]);
});
