import { expect, test } from "vitest";
import { expectSound, soon, useBrowser } from "../support/browser.ts";
import { newCampaign } from "../support/campaign.ts";
import { chip, confirm, entryWith, link, region, seat, shown, turnTo } from "./campaign-steps.ts";
import { button, field } from "./steps.ts";

const site = useBrowser();
const ILSE = {
  name: "Ilse",
  xp: 10,
  coins: { gp: 40 },
  rations: 9,
  hp: { current: 6, max: 6 },
  items: [{ name: "Silver idol", cost: 80 }],
  contacts: [{ name: "Bram" }],
};

async function table() {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann", ILSE);
  for (const name of ["Garrick", "Pell"]) await campaign.add(campaign.gm, { name, rations: 9 });
  return { campaign, ann, gm: campaign.gm };
}

test("The GM forms a party, ends its session in one form, undoes that in one step, and buries a character.", async () => {
  const { campaign, gm } = await table();
  const page = await seat(site, campaign, gm);
  await link(page, "New party").click();
  await field(page, "Name").fill("Wolves");
  for (const name of ["Ilse", "Garrick"]) await chip(page, "Members", name).check();
  await button(page, "Make the party").click();

  await link(region(page, "Wolves"), "End session").click();
  await field(page, "XP").fill("3");
  await field(page, "Coins").fill("120");
  await button(page, "Add to Loot").click();
  await page.locator('[name="items.0.name"]').fill("Crown");
  await field(page, "Days").fill("7");
  await page.reload();
  await expectSound(page);
  await button(page, "End the session").click();
  await shown(region(page, "Wolves")).toMatch(/Day 8.*Downtime to spend: .*Stash: 0 gp and Crown/);
  await shown(region(page, "Ilse")).toMatch(/100 gp.*13 XP/);
  await shown(region(page, "Pell")).toMatch(/0 gp.*No downtime.*0 XP/);
  await expectSound(page);

  await confirm(await entryWith(page, "Crown"), "Undo");
  await shown(region(page, "Ilse")).toMatch(/40 gp.*10 XP/);

  await link(region(page, "Ilse"), "Sheet").click();
  await confirm(page, "Mark as dead");
  await button(page, "Move their gear to the stash").click();
  await turnTo(page, "Board");
  await shown(region(page, "Wolves")).toContain("Silver idol");
  await shown(region(page, "Ilse")).toContain("Dead");
  expect(await link(region(page, "Ilse"), "Act").count()).toBe(0);
});

test("A player spends, sells, levels up and renames a contact from their own card.", async () => {
  const { campaign, ann, gm } = await table();
  const page = await seat(site, campaign, ann, { refusals: true });
  const card = region(page, "Ilse");
  await link(card, "Spend or use").click();
  await field(page, "Coins").fill("5");
  await field(page, "HP").fill("2");
  await expectSound(page);
  await button(page, "Take it off the sheet").click();
  await shown(card).toMatch(/35 gp.*4\/6 HP/);

  await link(card, "Buy or sell").click();
  await button(page, "Add to Sell").click();
  await page.locator('[name="options.sell.0.name"]').fill("Silver idol");
  await page.locator("button.go").click();
  await soon(async () => (await gm.sheet("Ilse")).items).toEqual([]);

  await turnTo(page, "Board");
  await link(card, "Level up").click();
  await page.locator('[name="options.hitDie"]').fill("d6");
  await page.locator("button.go").click();
  await soon(async () => (await gm.sheet("Ilse")).level).toBe(2);

  await turnTo(page, "Board");
  await link(card, "Sheet").click();
  await region(page, "Contacts").getByText("Bram").click();
  await field(page, "Name").fill("Bram Oakes");
  await button(page, "Save the contact").click();
  await soon(async () => (await gm.sheet("Ilse")).contacts).toMatchObject([{ name: "Bram Oakes" }]);
});
