import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const UNITS = { "": 1, KB: 1024, MB: 1024 ** 2 };

async function constants() {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  const found = [];
  for (const file of files) {
    for (const [, name] of readFileSync(`src/${file}`, "utf8").matchAll(/^export const (\w*LIMITS) /gm)) {
      const limits = (await import(/* @vite-ignore */ `../../src/${file}`))[name];
      found.push(...Object.entries(limits).map(([key, most]) => [`${name}.${key}`, most]));
    }
  }
  const { ratelimits } = JSON.parse(readFileSync("dist/bindings.json", "utf8"));
  for (const { name, simple } of Object.values(ratelimits)) found.push([name, (simple.limit * 60) / simple.period]);
  return found;
}

test("docs/limits.md states every limit once, at its value, and no other", async () => {
  const rows = readFileSync("docs/limits.md", "utf8").matchAll(/\| ([\d,]+) ?([KM]B|) \| `([\w.]+)` \|$/gm);
  const stated = [...rows].map(([, digits, unit, name]) => [name, Number(digits.replaceAll(",", "")) * UNITS[unit]]);
  expect(stated.sort()).toEqual((await constants()).sort());
});
