import { expect, test } from "vitest";
import { textOf, useBrowser } from "../support/browser.ts";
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

test("version 1 of the stored format opens", async () => {
  const sheet = {
    name: "Brim",
    level: 4,
    xp: 2,
    hp: { current: 3, max: 9 },
    coins: { gp: 5 },
    rations: 0,
    projects: [],
  };
  const page = await openWith(JSON.stringify({ version: 1, data: { characters: [{ id: "a", sheet }], party: ["a"] } }));
  await figure(page, "Brim", "HP").toBe("3/9");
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
  await button(second, "Roll").click();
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
  await button(page, "Roll").click();
  await textOf(page.getByRole("alert")).toContain("turned off");
  await tab(page, "Characters").click();
  await button(page.getByRole("region", { name: "History" }), "Undo").click();
  await figure(page, "Mira", "XP").toBe("4");
});
