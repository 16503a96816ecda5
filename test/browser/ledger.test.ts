import { expect, test } from "vitest";
import { expectSound, soon, useBrowser } from "../support/browser.ts";
import { downloaded, link, manage, region, row, seat, shown } from "./campaign-steps.ts";
import { season } from "./season.ts";
import { button, field, tab } from "./steps.ts";

const site = useBrowser();

test("An empty browser gets to a running campaign of twenty with one paste and six taps, and a player claims theirs.", async () => {
  const rows = Array.from({ length: 20 }, (_, at) => `Hero ${at + 1}\tPlayer ${at + 1}\t3\t${10 * (at + 1)}\t${at}`);
  const page = await site.open("/");
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    ["Character\tPlayer\tLvl\tGold\tRenown", ...rows].join("\n"),
  );
  await tab(page, "Campaign").click();
  await field(page, "Fifth edition").check();
  await field(page, "Campaign name").click();
  await page.keyboard.type("West Marches");
  await button(page, "Create the campaign").click();
  await link(page, "Paste your roster").click();
  await soon(() => page.evaluate("document.activeElement.tagName")).toBe("TEXTAREA");
  await page.keyboard.press("Control+v");
  await shown(region(page, "Roster")).toMatch(/Hero 20 Level 3 · 0 XP · 200 gp · Renown 19 · played by Player 20/);
  await expectSound(page);
  await button(page, "Apply the roster").click();
  await soon(() => page.locator(".roster a").count()).toBe(20);
  await shown(row(page, "Hero 20")).toBe("Hero 20 Lv 3 200 gp Player 20 · 0 XP · 19 Renown");

  await manage(page, "Roster");
  expect(`${await downloaded(page, "Download the roster")}`).toMatch(/Hero 20,Player 20/);
  await manage(page, "People");
  await button(page, "Copy invite link").click();
  const player = await site.open(await page.evaluate("navigator.clipboard.readText()"));
  await field(player, "Your name").fill("Player 20");
  await button(player, "Join").click();
  await button(player, "Play Hero 20").click();
  await player.getByRole("article").waitFor();
});

test("A debt, a due reminder, upkeep, notes and a statement are shown, and a secret note is not.", async () => {
  const { campaign, gm, bo } = await season(site.server);
  await gm.post("/upkeep", { character: "Torvald", name: "Rent", coins: 40, every: 7 });
  await gm.post("/notes", { text: "The duke returns", inDays: 7 });
  await gm.post("/notes", { text: "Owes the guild", character: "Torvald" });
  await bo.post("/news/seen");
  await gm.post("/notes", { text: "The bridge is out", shared: true });
  await gm.post("/downtime", { characters: ["everyone"], days: 7 });
  const [page, player] = await Promise.all([seat(site, campaign, gm), seat(site, campaign, bo)]);
  await shown(row(page, "Torvald")).toMatch(/0 gp.*owes 9 gp/);
  await shown(page.locator(".leaf")).toContain("Reminder: The duke returns");
  await button(page, "Dismiss the reminder").click();
  await page.getByText("Reminder:", { exact: true }).waitFor({ state: "detached" });
  await row(page, "Torvald").click();
  await shown(page.locator(".leaf")).toMatch(/Rent costs 40 gp every 7 days.*Owes the guild Secret/);

  await shown(region(player, "Since you were here")).toContain("The bridge is out");
  expect(await player.locator("main").textContent()).not.toMatch(/duke|guild/);
  await link(player, "Statement").click();
  await shown(player.getByRole("table")).toMatch(/Rent.*−31 gp 0 gp.*Opening balance/);
  await expectSound(player);
  await field(player, "XP").check();
  await shown(player.getByRole("table")).toMatch(/\+2 6 .*\+2 4 .*\+2 2 /);
  expect(`${await downloaded(player, "Download as a spreadsheet")}`).toMatch(/,2,6\r?\n/);
});
