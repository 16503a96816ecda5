import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { newCampaign } from "../support/campaign.ts";
import { confirm, copied, entryWith, link, manage, region, seat, shown, turnTo } from "./campaign-steps.ts";
import { button, dieFields, field, figure, openPart, pickActivity, rollByHand, tab, unfold } from "./steps.ts";

const site = useBrowser();
const odds = (page) => page.getByRole("region", { name: "Odds" });
const result = (page) => page.getByRole("article");

async function withOwn(sheets, path, houseRules = undefined) {
  const page = await site.open("/#/characters", { refusals: true });
  for (const sheet of sheets) {
    await field(page, "Paste a character").fill(JSON.stringify({ ruleset: "shadowdark", ...sheet }));
    await region(page, sheet.name).waitFor();
  }
  const rules = JSON.stringify({ version: 1, data: houseRules });
  if (houseRules) await page.evaluate((text) => localStorage.setItem("interlude:house-rules:shadowdark", text), rules);
  await page.goto(path);
  return page;
}

test("Each die rolled by hand has its own named field, and an activity with no dice has none.", async () => {
  const purse = { coins: { gp: 50 } };
  const page = await withOwn(
    [
      { name: "Ilse", ...purse },
      { name: "Pell", ...purse },
    ],
    "/#/roll/carouse",
  );
  await unfold(page);
  await field(page, "Ilse, Carousing (d8)").fill("8");
  await field(page, "Pell, Carousing (d8)").fill("1");
  await button(page, "Roll").click();
  await textOf(page.locator(".roll", { hasText: "Ilse" }).locator(".die")).toBe("8");
  await textOf(page.locator(".roll", { hasText: "Pell" }).locator(".die")).toBe("1");

  await pickActivity(page, "Award");
  await Promise.all([page.waitForResponse("**/award/odds"), field(page, "XP").fill("1")]);
  await unfold(page);
  expect([await dieFields(page).count(), await button(page, "Roll").count(), await result(page).count()]).toEqual([
    0, 0, 0,
  ]);
});

test("A half-filled form and a half-typed character outlast other views, a reload and an edit of the sheet.", async () => {
  const page = await withOwn([{ name: "Ilse" }], "/#/roll/learn");
  await field(page, "Skill").fill("Sandworm rid");
  await tab(page, "Characters").click();
  await link(page, "Type one in").click();
  await field(page, "Name").fill("Half a na");
  await field(page, "Splat").check();
  await field(page, "Shadowdark").check();
  await page.reload();
  await soon(() => field(page, "Name").inputValue()).toBe("Half a na");

  await page.goto("/#/roll/learn");
  await link(page, "Edit").click();
  await field(page, "Level").fill("2");
  await button(page, "Save").click();
  await soon(() => field(page, "Skill").inputValue()).toBe("Sandworm rid");
  await figure(page, "Ilse", "Level").toBe("2");
});

test("An open project is picked by itself, and finished work is not started again by the next tap.", async () => {
  const smith = { name: "Oda", ruleset: "5e", coins: { gp: 100 }, proficiencies: ["Smith's Tools"] };
  const page = await withOwn([smith], "/#/roll/craft");
  const item = page.locator('[name="options.item"]');
  await item.fill("Longsword");
  await field(page, "Days").fill("1");
  await page.locator(".go").click();
  await page.getByRole("progressbar").waitFor();

  await page.reload();
  await soon(() => item.inputValue()).toBe("Longsword");
  await page.locator(".go").click();
  await textOf(page.locator(".outcome")).toBe("Finished");
  await soon(() => item.inputValue()).toBe("");
});

test("One's own character starts in a town of their level, which every activity keeps, and is offered a wager that they can pay.", async () => {
  const page = await withOwn([{ name: "Ilse", ruleset: "townroad", level: 7, coins: { gp: 3 } }], "/#/roll/work");
  const level = field(region(page, "Where you are"), "Town level");
  await soon(() => level.inputValue()).toBe("7");
  await level.fill("4");
  const sent = page.waitForRequest("**/carouse/odds");
  await pickActivity(page, "Carouse");
  expect((await sent).postDataJSON().options.townLevel).toBe(4);
  await pickActivity(page, "Gamble");
  await page.locator('[name="options.wager"]').fill("1 cp");
  await page.locator(".launch > button").click();
  await page.locator(".go").click();
  await result(page).waitFor();
});

test("A form shows the house rules in force, and says when Times or Seed is set.", async () => {
  const carouseCosts = [{ cost: 25, bonus: 0, days: 1 }];
  const page = await withOwn([{ name: "Ilse", coins: { gp: 90 } }], "/#/roll/carouse", { carouseCosts });
  await button(page, "25 gp").click();
  await textOf(page.locator(".cost")).toBe("25 gp and 1 activity");
  expect(await page.locator(".suggested button").allTextContents()).toEqual(["25 gp"]);

  await unfold(page);
  await field(page, "Times").fill("3");
  await field(page, "Seed").fill("oak");
  await page.getByText("More options").click();
  await textOf(page.locator(".cost")).toBe("25 gp and 1 activity the first time, of up to 3");
  await textOf(page.locator(".launch")).toContain("Also set: Times: 3; Seed: oak.");
  await button(page, "Clear").click();
  await textOf(page.locator(".cost")).toBe("25 gp and 1 activity");
});

test("The others can cover a poor member's share, and the result says who paid what.", async () => {
  const page = await withOwn(
    [
      { name: "Ilse", coins: { gp: 95 } },
      { name: "Pell", coins: { gp: 10 } },
    ],
    "/#/roll/carouse",
  );
  await button(page, "100 gp").click();
  await shown(page.locator(".activity")).toMatch(/The others can cover it.*Purses: Pell 10 gp and Ilse 95 gp/);
  await expectSound(page);
  await button(page, "Let the others cover it").click();
  await rollByHand(page, "4 4");
  await textOf(result(page)).toContain("Pell pays 10 gp and Ilse pays 90 gp.");
});

test("HP above the maximum is refused, and lifting “wanted” lifts the bounty.", async () => {
  const outlaw = {
    name: "Ilse",
    ruleset: "townroad",
    hp: { current: 8, max: 8 },
    conditions: ["wanted in Fallow"],
    bounties: { Fallow: 40 },
  };
  const page = await withOwn([outlaw], "/#/characters");
  await link(region(page, "Ilse"), "Edit").click();
  await page.locator('[name="character.hp.current"]').fill("30");
  await button(page, "Save").click();
  await textOf(page.locator(".problem")).toContain("can't be more than the maximum");
  await page.locator('[name="character.hp.current"]').fill("8");
  await openPart(page, "Conditions");
  await button(page, "Remove Conditions 1").click();
  await button(page, "Save").click();
  await region(page, "Ilse").waitFor();
  expect(await region(page, "Ilse").textContent()).not.toMatch(/wanted|Bounties/);
});

test("The form gives the days and coins that training really takes, and the days that a poor pupil can afford.", async () => {
  const page = await withOwn([{ name: "Oda", ruleset: "5e", coins: { gp: 70 } }], "/#/roll/train");
  await page.locator('[name="options.name"]').fill("Elvish");
  await field(page, "Days").fill("32");
  // A day costs 1 gp for the lessons, and 1 gp for a modest lifestyle.
  await textOf(page.locator(".cost")).toBe("64 gp and 32 days");
  await field(page, "Days").fill("100");
  await button(page, "Train for 35 days").click();
  await textOf(page.locator(".cost")).toBe("70 gp and 35 days");
});

test("Trade opens without an error, and only a refusal about the sheet leads to its field.", async () => {
  const items = Array.from({ length: 60 }, (_, at) => ({ name: `Trinket ${at}` }));
  const page = await withOwn([{ name: "Ilse", coins: { gp: 1 }, items }], "/#/characters");
  await Promise.all([page.waitForResponse("**/trade/odds"), page.goto("/#/roll/trade")]);
  expect(await page.locator(".problem").count()).toBe(0);
  await page.locator(".go").click();
  await page.locator(".problem").waitFor();
  expect(await link(page, "change it").count()).toBe(0);

  await pickActivity(page, "Carouse");
  await page.locator(".go").click();
  await link(page, "change it").click();
  await soon(() => page.evaluate("document.activeElement.name")).toBe("character.coins.gp");
  expect((await page.getByRole("form").boundingBox()).height).toBeLessThan(1_500);
  await field(page, "gp").fill("500");
  await page.keyboard.press("Enter");
  await odds(page).waitFor();
});

test("An invite that another device replaced is no longer offered, and only the last link says that it is copied.", async () => {
  const campaign = await newCampaign(site.server);
  const [phone, laptop] = [
    await seat(site, campaign, campaign.gm, { refusals: true }),
    await seat(site, campaign, campaign.gm),
  ];
  await confirm(phone, "Make an invite link");
  await copied(phone, "Copy invite link");
  await turnTo(phone, "Manage");
  await copied(phone, "Copy my secret link");
  await manage(phone, "People");
  await phone.getByText("Anyone who has the link can join").waitFor();
  expect(await phone.getByRole("button", { name: /^Copied/ }).count()).toBe(0);

  await confirm(laptop, "Make an invite link");
  await button(phone, "Make an invite link").waitFor();
});

test("A declined sheet can be reopened, mended and sent again.", async () => {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann");
  const { entry } = await ann.post("/characters", { character: { name: "Ilse", level: 9, class: "Thief" } });
  await campaign.gm.post("/decline", { entry, reason: "Start at level 1" });
  const page = await seat(site, campaign, ann);
  await turnTo(page, "Log");
  await button(await entryWith(page, "Ilse"), "Reopen the sheet").click();
  await field(page, "Level").fill("1");
  await button(page, "Save").click();
  await soon(async () => (await campaign.gm.get()).pending[0]?.proposal).toMatchObject({ level: 1, class: "Thief" });
});
