import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { newCampaign } from "../support/campaign.ts";
import { confirm, downloaded, link, region, seat, turnTo } from "./campaign-steps.ts";
import { button, field, figure, tab, typeIn } from "./steps.ts";

const site = useBrowser();
const STORED = JSON.parse(readFileSync("test/fixtures/browser-storage-v1.json", "utf8"));

const storageOf = (page) =>
  page.evaluate(() => Object.fromEntries(Object.entries(localStorage).map(([key, text]) => [key, JSON.parse(text)])));

async function restore(page, contents) {
  const file = { name: "backup.json", mimeType: "application/json", buffer: Buffer.from(contents) };
  await page.getByLabel("Restore a backup").setInputFiles(file);
}

const backupOf = (values) => JSON.stringify({ format: "interlude-browser-backup", version: 1, values });

test("A backup carries everything to another browser, after listing what it replaces, and can be undone.", async () => {
  const first = await site.open("/docs");
  await first.evaluate((all) => {
    for (const [key, value] of Object.entries(all)) localStorage.setItem(key, JSON.stringify(value));
  }, STORED);
  await first.goto("/#/backup");
  const backup = await downloaded(first, "Download a backup");
  await expectSound(first);

  const campaign = await newCampaign(site.server);
  const second = await seat(site, campaign, campaign.gm);
  const own = (await storageOf(second))["interlude:campaigns"].data;
  await second.goto("/#/characters");
  await field(second, "Fifth edition").check();
  await typeIn(second, "Brim");
  const before = await storageOf(second);
  await link(second, "Backup").click();
  await restore(second, backup);
  await textOf(second.locator(".notice")).toMatch(/In Shadowdark, it adds Odile.*In Fifth edition, it removes Brim/);
  expect(await storageOf(second)).toEqual(before);
  await button(second, "Restore it").click();
  await second.getByText("The backup is restored.").waitFor();
  const data = [...own, ...STORED["interlude:campaigns"].data];
  expect(await storageOf(second)).toEqual({ ...STORED, "interlude:campaigns": { version: 1, data } });

  await second.reload();
  await button(second, "Undo").click();
  await soon(() => storageOf(second)).toMatchObject({ ...before, "interlude:campaigns": { version: 1, data } });
  expect(await storageOf(second)).not.toHaveProperty("interlude:characters:shadowdark");
});

test("Saving a character asks the browser to keep its storage, and a bad backup changes nothing.", async () => {
  const before = () => {
    navigator.storage.persist = async () => (window.askedToPersist = true);
  };
  const page = await site.open("/#/characters", { before });
  expect(await page.evaluate("window.askedToPersist")).toBeUndefined();
  await typeIn(page, "Brim");
  expect(await page.evaluate("window.askedToPersist")).toBe(true);

  const saved = await storageOf(page);
  await link(page, "Backup").click();
  const emptied = { "characters:shadowdark": { characters: [], party: [] } };
  for (const [contents, message] of [
    [backupOf(emptied).slice(0, -5), "not a whole backup"],
    [backupOf({ ...emptied, map: { map: 7 } }), 'damaged at "map"'],
    [backupOf(emptied).replace('"version":1', '"version":99'), "another version"],
    [backupOf({ ...emptied, "house-rules:splat": { filler: "x".repeat(6_000_000) } }), "storage is full"],
  ]) {
    await restore(page, contents);
    if (message === "storage is full") await button(page, "Restore it").click();
    await textOf(page.locator(".problem")).toContain(message);
    expect(await storageOf(page)).toEqual(saved);
  }
  await tab(page, "Characters").click();
  await figure(page, "Brim", "Level").toBe("1");
});

test("A campaign's map can be copied to this browser.", async () => {
  const campaign = await newCampaign(site.server);
  const map = { columns: 3, rows: 3, hexes: { "0202": { label: "Eel Mere" } } };
  await campaign.gm.ok("PATCH", "/settings", { map });
  const page = await seat(site, campaign, campaign.gm);
  await turnTo(page, "Map");
  await page.getByRole("link", { name: "Edit" }).click();
  await page.getByText("Show, copy or remove the map").click();
  await confirm(page, "Copy it to my Travel map");
  await page.goto("/#/travel");
  await page.getByRole("heading", { level: 1, name: "Travel" }).waitFor();
  await textOf(region(page, "Map")).toContain("Eel Mere");
});
