import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { newCampaign } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";
import { commandLine } from "./interfaces.ts";

const worker = useWorker();
const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/sheets/${name}.json`, "utf8"));
const savedOnWindows = (file) => `\ufeff${JSON.stringify(file, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
const imported = async (text) => (await worker.post("/v1/characters/import", text)).body;

/** Each reads a file, awards 2 XP, and gives the sheet. */
const WAYS = {
  async HTTP(text) {
    const { character } = await imported(text);
    return (await worker.post("/v1/shadowdark/award", { character, options: { xp: 2 } })).body.character;
  },
  "the command line": async (text) => (await commandLine("award xp=2", [text])).character,
  async "a campaign"(text) {
    const { gm, add } = await newCampaign(worker);
    const id = await add(gm, (await imported(text)).character);
    await gm.act("award", id, { xp: 2 });
    return gm.sheet(id);
  },
};

describe.each(Object.entries(WAYS))("a character file, through %s", (_, awarded) => {
  test.each(["shadowdarklings", "foundry-1", "foundry-4"])(
    "of %s reads the same when saved on Windows",
    async (name) => {
      const { character } = await imported(JSON.stringify(fixture(name)));
      expect(await awarded(savedOnWindows(fixture(name)))).toEqual({ ...character, xp: character.xp + 2 });
    },
  );

  test('with an XP of "3", an empty name and an unknown class, gains 2 under a working name', async () => {
    const file = JSON.stringify({ ...fixture("shadowdarklings"), XP: "3", name: "", class: "Eel Baron" });
    expect(await awarded(file)).toMatchObject({ xp: 5, name: "Unnamed adventurer" });
    expect((await imported(file)).warnings).toEqual([expect.stringContaining("no name")]);
  });
});

test("the command line reads a character file that PowerShell saved as UTF-16", async () => {
  const file = Buffer.from(`\ufeff${JSON.stringify({ ...fixture("shadowdarklings"), name: "Zoë" })}`, "utf16le");
  expect((await commandLine("award xp=2", [file])).character.name).toBe("Zoë");
});

describe("a table sent over HTTP", () => {
  const table = async (text) => (await worker.post("/v1/tables/import", text)).body;

  test.each([
    ["commas", "Roll,Text\n1-2,Rain\n3,Thick fog\n4+,Sun"],
    [
      "semicolons, a mark, a title and empty rows",
      "\ufeffWeather;\r\n;\r\nRoll;Text\r\n1–2;Rain\r\n;\r\n3;Thick fog\r\n4+;Sun\r\n;\r\n",
    ],
    ["tabs", "1-2\tRain\n3\tThick fog\n4+\tSun"],
    ["Markdown", "| d4 | Text |\n|---|---|\n| 1-2 | Rain |\n| 3 | Thick fog |\n| 4+ | Sun |"],
    ["a PDF's wrapped lines", "WEATHER\n1—2 Rain\n3\u00a0Thick\nfog\n4+ Sun"],
  ])("with %s gives the same rows", async (_, text) => {
    expect((await table(text)).rows).toEqual([
      { min: 1, max: 2, text: "Rain" },
      { min: 3, max: 3, text: "Thick fog" },
      { min: 4, text: "Sun" },
    ]);
  });

  test("ends at 100 with 96-00", async () => {
    expect((await table("01-95 Rain\n96-00 Sun")).rows[1]).toEqual({ min: 96, max: 100, text: "Sun" });
  });

  test.each([
    ["4-5", "gap"],
    ["2-5", "overlaps"],
    ["5-Mar", "date"],
  ])("with a second row of %s is refused, with its row and the word %s", async (range, word) => {
    const { detail } = await table(`Roll,Text\n1-2,Rain\n${range},Fog`);
    expect(detail).toMatch(new RegExp(`^In row 3, .*${word}`));
  });
});
