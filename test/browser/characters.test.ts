import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { button, field, figure, openPart, tab, typeIn } from "./steps.ts";

const site = useBrowser();
const card = (page, name) => page.getByRole("region", { name, exact: true });
const file = (name, sheet) => ({ name, mimeType: "application/json", buffer: Buffer.from(JSON.stringify(sheet)) });
const BRIM = { name: "Brim", level: 2, stats: { int: 16 }, coins: { gp: 50 } };

test("a typed-in character takes the samples' place, keeps a result through a reload, and can be undone", async () => {
  const page = await site.open("/#/characters");
  await page.getByRole("link", { name: "Type one in" }).click();
  await field(page, "Name").fill("Brim");
  await field(page, "gp").fill("130");
  await openPart(page, "Items");
  await button(page, "Add to Items").click();
  await field(page, "Item").fill("Lantern");
  await field(page, "Cost").fill("5 gp");
  await button(page, "Add to Items").click();
  await openPart(page, "Learning");
  await button(page, "Add to Learning").click();
  await field(page, "Learning 1").fill("Elvish");
  await field(page, "Elvish").fill("12");
  await expectSound(page);
  await button(page, "Save").click();
  await textOf(card(page, "Brim")).toMatch(/Lantern 5 gp.*Elvish\s12/);

  await tab(page, "Roll").click();
  await button(page, "Roll").click();
  await textOf(page.locator(".summary")).toContain("Brim carouses");
  await page.goto("/#/characters");
  await page.reload();
  await figure(page, "Brim", "XP").toMatch(/^[2-4]$/);
  // Brim's joining can't be undone beneath the carouse.
  await button(card(page, "History"), "Undo").click();
  await figure(page, "Brim", "Purse").toBe("130 gp");
  await figure(page, "Brim", "XP").toBe("0");
});

test("a bad sheet is refused beside the field at fault, and what was typed stays", async () => {
  const page = await site.open("/#/characters/new", { refusals: true });
  await button(page, "Save").click();
  await textOf(page.locator(".problem")).toBe("Give the character a name.");
  await field(page, "Name").fill("Brim");
  await openPart(page, "Items");
  await button(page, "Add to Items").click();
  await field(page, "Item").fill("Lantern");
  await field(page, "Quantity").fill("two");
  await button(page, "Save").click();
  await textOf(page.locator(".entry .problem")).toBe("Quantity must be a number.");
  await field(page, "Quantity").fill("2");
  await button(page, "Save").click();
  await textOf(card(page, "Brim")).toContain("2 × Lantern");
});

test("items and contacts can be edited", async () => {
  const page = await site.open("/#/characters");
  await card(page, "Mira").getByRole("link", { name: "Edit" }).click();
  await openPart(page, "Items");
  await button(page, "Remove Items 1").click();
  await openPart(page, "Contacts");
  await button(page, "Add to Contacts").click();
  const contact = page.getByRole("group", { name: "Contacts 1" });
  await field(contact, "Name").fill("Old Wick");
  await field(contact, "Attitude").selectOption("Foe");
  await button(page, "Save").click();
  await textOf(card(page, "Mira")).toMatch(/Old Wick foeItemsRope/);
});

test("files can be chosen, dropped or pasted, each going to its own rule set", async () => {
  const page = await site.open("/#/characters", { refusals: true });
  const junk = { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Buy milk") };
  await field(page, "Choose a file").setInputFiles([junk, file("brim.json", BRIM)]);
  await figure(page, "Brim", "int").toBe("16");
  await textOf(page.locator(".problem")).toMatch(/^notes\.txt: /);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['{"name":"Dropped","stats":{}}'], "dropped.json"));
    return data;
  });
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
  await card(page, "Dropped").waitFor();

  await page.evaluate(() => navigator.clipboard.writeText('{"name":"Pasted","masteries":["Feint"]}'));
  await field(page, "Paste a character").press("Control+v");
  await textOf(card(page, "Pasted")).toContain("Feint");
  expect(await field(page, "Splat").isChecked()).toBe(true);
  await expectSound(page);
});

test("a newer file of a kept character brings its loot, unless the player keeps the purse held here", async () => {
  const page = await site.open("/#/characters");
  await field(page, "Choose a file").setInputFiles(file("brim.json", BRIM));
  await card(page, "Brim").waitFor();
  await field(page, "Choose a file").setInputFiles(file("brim.json", { ...BRIM, level: 3, coins: { gp: 999 } }));
  await button(page, "Update").click();
  await figure(page, "Brim", "Purse").toBe("999 gp");
  await field(page, "Choose a file").setInputFiles(file("brim.json", { ...BRIM, level: 4, coins: { gp: 5 } }));
  await page.getByRole("radio", { name: "Here 999 gp" }).check();
  await button(page, "Update").click();
  await figure(page, "Brim", "Level").toBe("4");
  await figure(page, "Brim", "Purse").toBe("999 gp");
});

test("a newer Interlude file shows its differences, and Replace is the default and takes all of it", async () => {
  const page = await site.open("/#/characters");
  await field(page, "Choose a file").setInputFiles(file("brim.json", { ...BRIM, contacts: [{ name: "Old Wick" }] }));
  await card(page, "Brim").waitFor();
  const character = { ...BRIM, xp: 4, coins: { gp: 20 } };
  await field(page, "Choose a file").setInputFiles(file("brim.json", { version: 1, ruleset: "shadowdark", character }));
  await textOf(page.locator(".import-note").last()).toMatch(/XP.*0.*4.*Coins.*50\sgp.*20\sgp.*Contacts.*Old Wick/);
  await expectSound(page);
  await textOf(page.locator(".import-note .primary")).toBe("Replace");
  await button(page, "Replace").click();
  await figure(page, "Brim", "Purse").toBe("20 gp");
  await figure(page, "Brim", "XP").toBe("4");
  expect(await card(page, "Brim").textContent()).not.toContain("Old Wick");
});

test("Keep both gives the second character a name of their own", async () => {
  const page = await site.open("/#/characters");
  await field(page, "Choose a file").setInputFiles([1, 2, 3].map((level) => file("brim.json", { ...BRIM, level })));
  await button(page, "Keep both").nth(1).click();
  await button(page, "Keep both").click();
  await figure(page, "Brim", "Level").toBe("1");
  await figure(page, "Brim 2", "Level").toBe("3");
  await figure(page, "Brim 3", "Level").toBe("2");
});

test("a sample that was edited into one's own character is not reset without asking", async () => {
  const page = await site.open("/#/characters");
  await card(page, "Mira").getByRole("link", { name: "Edit" }).click();
  await field(page, "Name").first().fill("Odile");
  await button(page, "Save").click();
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  await button(page, "Reset the samples").click();
  expect(asked).toEqual(["Discard every change to Odile?"]);
  await card(page, "Odile").waitFor();
  await button(page, "Reset the samples").click();
  await card(page, "Mira").waitFor();
});

test("a downloaded sheet comes back the same in another browser", async () => {
  const page = await site.open("/#/characters");
  await field(page, "Town & Road").check();
  const [download] = await Promise.all([page.waitForEvent("download"), button(card(page, "Wren"), "Download").click()]);
  const other = await site.open("/#/characters");
  const buffer = readFileSync(await download.path());
  await field(other, "Choose a file").setInputFiles({ name: download.suggestedFilename(), mimeType: "", buffer });
  await other.locator(".import-note").waitFor();
  const sheet = await card(page, "Wren").locator(".sheet").textContent();
  expect(await card(other, "Wren").locator(".sheet").allTextContents()).toEqual([sheet]);
});

test("a removed character can be brought back, and a name is only ever text", async () => {
  const name = `<img src=x onerror=alert(1)>${"W".repeat(80)}`;
  const page = await site.open("/#/characters");
  await typeIn(page, name);
  await expectSound(page);
  page.once("dialog", (dialog) => dialog.accept());
  await button(card(page, name), "Remove").click();
  await card(page, name).waitFor({ state: "detached" });
  await button(page, "Undo").click();
  await card(page, name).waitFor();
  await page.goto("/#/roll/learn");
  await field(page, "Skill").fill("Elvish");
  await button(page, "Roll").click();
  await textOf(page.locator(".summary")).toContain(name);
  await expectSound(page);
});

test("The samples are put away once there is a character of one's own, whose name nobody else can take.", async () => {
  const page = await site.open("/#/characters");
  await typeIn(page, "Mira");
  expect(await page.locator(".character h2").allTextContents()).toEqual(["Mira"]);
  await page.getByRole("link", { name: "Type one in" }).click();
  await field(page, "Name").fill("mira");
  await button(page, "Save").click();
  await textOf(page.locator(".problem")).toContain("You already have a character named mira.");
  await page.goto("/#/roll");
  await soon(() => page.getByRole("group", { name: "Who takes part" }).locator(".chip").allTextContents()).toEqual([
    "Mira",
  ]);
});
