import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { soon, textOf, useBrowser } from "../support/browser.ts";
import { button, field, figure, tab, typeIn } from "./steps.ts";

const site = useBrowser();
const KEY = "interlude:characters:shadowdark";
const saved = (page, key = KEY) => page.evaluate((name) => localStorage.getItem(name), key);
const namesIn = async (page) => JSON.parse(await saved(page)).data.characters.map(({ sheet }) => sheet.name);

async function openWith(text) {
  const page = await site.open("/#/characters");
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, text]);
  await page.reload();
  return page;
}

function fillStorage() {
  let filler = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}

// The fixture is frozen: every later release must open it as it is.
test("everything that version 1 stored still opens, and play goes on from it", async () => {
  const frozen = JSON.parse(readFileSync("test/fixtures/browser-storage-v1.json", "utf8"));
  const page = await site.open("/docs", { refusals: true });
  await page.evaluate((all) => {
    for (const [key, value] of Object.entries(all)) localStorage.setItem(key, JSON.stringify(value));
  }, frozen);

  await page.goto("/#/roll/work");
  await soon(() => field(page, "Town level").inputValue()).toBe("5");
  await field(page, "Shadowdark").check();
  await tab(page, "Characters").click();
  await figure(page, "Odile", "XP").toBe("7");
  await textOf(page.getByRole("region", { name: "History" })).toContain("An encounter halts Odile");

  await tab(page, "House rules").click();
  await button(page, "Edit: Carousing outcomes").click();
  await textOf(page.locator(".table-rows")).toContain("eel fair");
  await page.goto("/#/house-rules/activities/-");
  await soon(() => page.getByLabel("Title").inputValue()).toBe("Arm wrestling");
  await button(page, "Save").click();
  await textOf(page.locator(".saved")).toContain("Saved: Arm wrestling");

  // This server has no such campaign, and would say so. While it has not answered, the stored one is listed.
  await page.route("**/v1/campaigns/**", () => {});
  await tab(page, "Campaign").click();
  await textOf(page.getByRole("region", { name: "Your campaigns" })).toContain("Fallow");
  await textOf(page.locator(".notice")).toContain("marches.json is unfinished");

  await tab(page, "Travel").click();
  await textOf(page.locator('[data-hex="0101"] title')).toContain("arduous");
  await button(page, "Carry on").click();
  await soon(() => page.locator(".story li").count()).toBeGreaterThan(1);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("damaged");
});

test("two tabs keep each other's characters, and an edit in one keeps a roll made in the other", async () => {
  const first = await site.open("/#/characters");
  const second = await first.context().newPage();
  await second.goto("/#/characters");
  await typeIn(first, "Ann");
  await typeIn(second, "Brim");
  await first.getByRole("region", { name: "Brim" }).getByRole("link", { name: "Edit" }).click();
  await field(first, "Level").fill("5");

  await second.goto("/#/roll/award");
  await field(second, "XP").fill("7");
  await button(second, "Award").click();
  await figure(second, "Brim", "XP").toBe("7");
  await button(first, "Save").click();
  await figure(second, "Brim", "Level").toBe("5");
  await figure(first, "Brim", "XP").toBe("7");
  expect(await namesIn(first)).toEqual(["Mira", "Torvald", "Ann", "Brim"]);
});

test.each([
  ["cut off", '{"version":1,"data":{"characters":[{"id":"a","sheet":{"name":"Brim"'],
  ["of the wrong shape", '{"version":1,"data":{"characters":[{"sheet":"Brim"}]}}'],
])("data that is %s is set aside, not overwritten", async (_, text) => {
  const page = await openWith(text);
  await textOf(page.getByRole("alert")).toContain("set aside");
  await typeIn(page, "Ann");
  expect(await namesIn(page)).toContain("Ann");
  expect(await page.evaluate(() => Object.values(localStorage))).toContain(text);
  await button(page, "Discard it").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("data from a newer version is left alone, and the page still rolls", async () => {
  const text = '{"version":2,"data":"beyond us"}';
  const page = await openWith(text);
  await textOf(page.getByRole("alert")).toContain("newer version");
  await typeIn(page, "Ann");
  await page.goto("/#/roll/learn");
  await field(page, "Skill").fill("Elvish");
  await button(page, "Roll").click();
  await textOf(page.locator(".summary")).toContain("Ann");
  expect(await saved(page)).toBe(text);
});

test("full storage is reported, and what could not be saved is saved once there is room", async () => {
  const page = await site.open("/#/characters");
  await page.evaluate(fillStorage);
  await typeIn(page, "Ann");
  await textOf(page.getByRole("alert")).toContain("full");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await typeIn(page, "Brim");
  await page.getByRole("alert").waitFor({ state: "detached" });
  expect(await namesIn(page)).toEqual(["Mira", "Torvald", "Ann", "Brim"]);
});

test("old history gives way to a sheet when storage is full", async () => {
  const page = await site.open("/#/characters");
  for (const name of ["Ann", "Bea", "Cy", "Di"]) await typeIn(page, name);
  await page.evaluate(fillStorage);
  await typeIn(page, "Eve");
  await page.reload();
  await figure(page, "Eve", "Level").toBe("1");
  expect(await saved(page, "interlude:history:shadowdark")).not.toContain("Ann");
});

test("the page works with storage turned off", async () => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  const page = await site.open("/#/roll/award", { before });
  await button(page, "Award").click();
  await textOf(page.getByRole("alert")).toContain("turned off");
  await tab(page, "Characters").click();
  await button(page.getByRole("region", { name: "History" }), "Undo").click();
  await figure(page, "Mira", "XP").toBe("31");
});
