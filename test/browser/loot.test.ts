import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { newCampaign } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { chip, link, offer, seat, shown, take } from "./campaign-steps.ts";
import { button, field } from "./steps.ts";

const site = useBrowser();

test("The GM ends a session with loot, a counter and a half share, and then sells the treasure.", async () => {
  const { gm, add, ...campaign } = await newCampaign(site.server, "5e");
  for (const name of ["Mira", "Pell"]) await add(gm, { name });
  await gm.set({ houseRules: { counters: [{ name: "Renown" }] } });
  const page = await seat(site, campaign, gm);
  const table = page.url();
  await link(page, "End session").click();
  await field(page, "XP for each").fill("100");
  await field(page, "Coins to split").fill("3 pp");
  await page.locator("form summary").click();
  await button(page, "Add to Loot").click();
  await field(page, "Item").fill("Silver idol");
  await field(page, "Value").fill("80 gp");
  await field(page, "Renown for each").fill("2");
  await field(page, "Banked days").fill("5");
  await button(page, "Add to Different shares").click();
  await field(page, "Character").fill("Pell");
  await field(page, "Share of the coins").fill("0.5");
  await shown(await take(page)).toMatch(/2 Renown and 5 banked days each.*Silver idol/);

  await page.goto(table);
  await offer(page, "Sell the treasure in the stash");
  await chip(page, "The proceeds", "Split them").check();
  await shown(await take(page)).toMatch(/for 80 gp/);
  expect((await gm.get()).characters.map(({ character }) => cp(character))).toEqual([6_000, 5_000]);
});
