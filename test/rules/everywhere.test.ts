import { expect, test } from "vitest";
import { houseTable } from "../../src/rules/shadowdark/overland/encounter-tables.ts";

test("The encounter table for everywhere is used only where no land or terrain has its own.", () => {
  const [everywhere, difficult, forest] = ["Crows", "Wolves", "Elves"].map((text) => [{ min: 1, text }]);
  const house = { encounterTables: { everywhere, difficult, forest } };
  expect(houseTable(house, { land: "plains", terrain: "normal" })).toBe(everywhere);
  expect(houseTable(house, { land: "hills", terrain: "difficult" })).toBe(difficult);
  expect(houseTable(house, { land: "forest", terrain: "difficult" })).toBe(forest);
});
