import { expect, test } from "vitest";
import { fixture } from "../importers/support.ts";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { workbook } from "../support/workbook.ts";
import { button } from "./steps.ts";

const site = useBrowser();

const stored = (page, key) => page.evaluate((name) => JSON.parse(localStorage.getItem(`interlude:${name}`))?.data, key);

async function openTable(ruleset, name) {
  const page = await site.open("/#/house-rules", { refusals: true });
  await page.getByRole("radio", { name: ruleset }).check();
  await button(page, `Paste yours: ${name}`).click();
  return { page, paste: page.getByLabel("Paste or drop a table"), rows: page.locator(".table-row") };
}

async function save(page) {
  await button(page, "Save").click();
  await textOf(page.locator(".saved")).toContain("Saved");
}

const NOTES = `# Weather
1. Rain
2. Sun

# Carousing
| 2d6 | Night |
|---|---|
| 2-7 | You wake in a bran. Gain 1d4 XP. |
| 8-12 | You win the eel fair. Gain 4 XP. |`;

test("A GM chooses one of several tables, corrects a doubtful row, fixes a typo and keeps the correction.", async () => {
  const { page, paste, rows } = await openTable("Shadowdark", "Carousing outcomes");
  await paste.fill(NOTES);
  await page.getByLabel("Which table?").selectOption({ label: "1. Weather" });
  await textOf(rows.first()).toContain("Rain");
  await page.getByLabel("Which table?").selectOption({ label: "2. Carousing" });
  await textOf(rows.first()).toMatch(/bran.*Check: .*XP/s);
  expect(await page.getByLabel("Dice", { exact: true }).inputValue()).toBe("2d6");
  await expectSound(page);

  await rows.first().click();
  await page.getByLabel("XP", { exact: true }).fill("2");
  await paste.fill(NOTES.replace("bran", "barn").replace("Gain 4", "Gain 5"));
  await textOf(rows.first()).toMatch(/barn.*XP: 2Edit$/s);
  await save(page);

  await page.reload();
  await textOf(page.locator(".rule-list li").first()).toContain("Yours, of 2 rows");
  expect((await stored(page, "house-rules:shadowdark")).carouseOutcomes).toMatchObject({
    dice: "2d6",
    rows: [{ xp: 2 }, { xp: 5 }],
  });
  await page.goto("/#/roll/carouse");
  await page.locator("button[type=submit]").click();
  await textOf(page.locator(".result")).toContain("2d6");
});

test("Carousing keeps its own die for a table that names none, and bad dice are refused beside their field.", async () => {
  const { page, paste, rows } = await openTable("Shadowdark", "Carousing outcomes");
  await paste.fill("1-7 A barn.\n8-14 A fair.");
  await soon(() => rows.count()).toBe(2);
  const dice = page.getByLabel("Dice", { exact: true });
  expect(await dice.inputValue()).toBe("");
  await dice.fill("2q6");
  await button(page, "Save").click();
  await textOf(page.locator(".field .problem")).toContain("2q6");
});

test("A list of 900 prices is pasted, searched and saved over the default list.", async () => {
  const { page, paste, rows } = await openTable("Fifth edition", "Price list");
  await paste.fill(Array.from({ length: 900 }, (_, index) => `Ware no. ${index + 1}: ${index + 1} cp`).join("\n"));
  await page.getByLabel("Search the 900 prices").fill("no. 876");
  await soon(() => rows.allInnerTexts()).toEqual([expect.stringContaining("8 gp 7 sp 6 cp")]);
  await expectSound(page);
  await save(page);
  expect((await stored(page, "house-rules:5e")).prices).toHaveLength(900);
});

test("Importing a character again keeps what was gained here, also after a reload.", async () => {
  const page = await site.open("/#/characters");
  const importing = (fields) => {
    const buffer = Buffer.from(JSON.stringify({ ...fixture("beyond"), ...fields }));
    return page.locator("input[type=file]").setInputFiles({ name: "tansy.json", mimeType: "application/json", buffer });
  };
  const tansy = async () => (await stored(page, "characters:5e")).characters.at(-1).sheet;
  await importing({});
  await textOf(page.locator(".import-note")).toMatch(/Tansy.*Stout Halfling/s);
  await button(page, "Add Tansy").click();
  await textOf(page.locator(".import-note")).toContain("Tansy joins");

  await page.goto("/#/roll/award");
  await page.getByLabel("XP", { exact: true }).fill("100");
  await page.locator("button[type=submit]").click();
  await soon(async () => (await tansy()).xp).toBe(6_600);

  await page.goto("/#/characters");
  await page.reload();
  await importing({ currentXp: 7_000, currencies: { gp: 300 }, customItems: [{ name: "Jade idol" }] });
  await page.getByRole("radio", { name: /Both changes 7,?100/ }).waitFor();
  await expectSound(page);
  await button(page, "Update").click();
  await soon(async () => (await tansy()).xp).toBe(7_100);

  await importing({ currentXp: 7_000 });
  await button(page, "Replace").click();
  await soon(async () => (await tansy()).xp).toBe(7_000);
});

test("A price list in a workbook is opened, and its unknown coin is asked about before any row is used.", async () => {
  const { page, rows } = await openTable("Fifth edition", "Price list");
  const buffer = Buffer.from(
    workbook({
      Notes: [["Read me"]],
      Markt: [
        ["Ware", "Preis"],
        ["Laterne", "5 GM"],
        ["Pfeile (20)", "1 GM"],
      ],
    }),
  );
  await page.getByLabel("Open a file").setInputFiles({ name: "markt.xlsx", mimeType: "", buffer });
  await page.getByLabel("Which sheet?").selectOption("Markt");
  await page.getByLabel("What is 1 GM worth?").selectOption("gp");
  await soon(() => rows.count()).toBe(2);
  await expectSound(page);
  await save(page);
  expect((await stored(page, "house-rules:5e")).prices).toMatchObject([
    { cost: "5 gp" },
    { name: "Pfeile", bundle: 20 },
  ]);
});
