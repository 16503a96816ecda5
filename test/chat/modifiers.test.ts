import { expect, test } from "vitest";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const typed = async (text) => (await worker.post("/v1/command", { text })).body;

test.each([
  ["townroad rest con=14", "con=+2", "con=+14"],
  ["townroad rest con=8", "con=-1", "con=+8"],
  ["splat rest constitution=10", "con=+0", "con=+10"],
  ["splat rest modifiers.dex=17", "dex=+3", "dex=+17"],
  ['townroad rest modifiers="str 2, wis: 16"', "wis=+3", "wis=+16"],
])("%s is refused with both spellings.", async (text, asScore, asModifier) => {
  const { status, detail } = await typed(text);
  expect([status, detail.match(/\w+=[+-]\d+/g)]).toEqual([400, [asScore, asModifier]]);
});

test.each([
  ["townroad rest con=+14", { modifiers: { con: 14 } }],
  ["townroad rest con=7", { modifiers: { con: 7 } }],
  ['townroad rest modifiers="con -9, wis +9"', { modifiers: { con: -9, wis: 9 } }],
  ["townroad rest stealth=14", { skills: { Stealth: 14 } }],
  ["shadowdark learn Elvish con=14", { stats: { con: 14 } }],
])("%s is taken as typed.", async (text, character) => {
  expect(await typed(text)).toMatchObject({ character });
});
