import { expect, test } from "vitest";
import { DESKTOP, expectSound, soon, useBrowser } from "../support/browser.ts";
import { newCampaign } from "../support/campaign.ts";
import {
  BRIM,
  chip,
  confirm,
  copied,
  downloaded,
  entryWith,
  link,
  live,
  MIRA,
  region,
  seat,
  shown,
  turnTo,
  waiting,
} from "./campaign-steps.ts";
import { button, dieFields, field, rollByHand, tabTo } from "./steps.ts";

const site = useBrowser();

test("A GM starts a campaign, a player joins by its invite, and each sees what the other does.", async () => {
  const gm = await site.open("/#/campaign", { viewport: DESKTOP });
  const addresses = [];
  gm.on("request", (request) => addresses.push(request.url()));
  gm.on("websocket", (socket) => addresses.push(socket.url()));
  await field(gm, "Campaign name").fill("<b>Fallow</b>");
  await expectSound(gm);
  await button(gm, "Create the campaign").click();
  await live(gm);
  await gm.getByRole("heading", { name: "<b>Fallow</b>" }).waitFor();
  await expectSound(gm);

  await gm.reload();
  expect(`${await downloaded(gm, "Download it")}`).toMatch(/#\/campaign\/\w+\/key\/il_/);
  await confirm(gm, "It is saved");
  await region(gm, "Save your GM link").waitFor({ state: "detached" });

  const sam = await site.open(await copied(gm, "Copy invite link"));
  await field(sam, "Your name").waitFor();
  expect(sam.url()).not.toContain("il_");
  await sam.reload();
  await field(sam, "Your name").fill("Sam");
  await expectSound(sam);
  await button(sam, "Join").click();
  await link(sam, "Add a character").click();
  await button(sam, "Add Mira").click();
  await shown(waiting(sam, "New character")).toContain("Waits for the GM");
  expect(await button(sam, "Approve").count()).toBe(0);

  await gm.getByText("The sheet", { exact: true }).click();
  await shown(waiting(gm, "New character")).toContain("Shortbow");
  await button(gm, "Approve").click();
  await shown(region(sam, "Mira")).toContain("No downtime");
  await link(gm, "Downtime").click();
  await button(gm, "Open downtime").click();
  await shown(region(sam, "Mira")).toContain("1 activity left");
  await shown(sam.locator("#announcer")).toContain("1 day of downtime");
  await expectSound(sam);

  await link(region(sam, "Mira"), "Act").click();
  await chip(sam, "Downtime", "Learn a skill").check();
  await field(sam, "Skill").fill("Elvish");
  // INT 14 is +2 against DC 18: 16 or more.
  await shown(region(sam, "Odds")).toContain("25%");
  await sam.getByText("More options").click();
  for (const owned of ["Bonus", "Seed"]) expect(await field(sam, owned).count()).toBe(0);
  expect(await dieFields(sam).count()).toBe(0);
  await button(sam, "Roll").click();
  await shown(sam.getByRole("article", { name: /Result of Learn/ })).toContain("Elvish");
  await shown(sam.locator("#announcer")).toContain("Elvish");
  await expectSound(sam);
  await shown(region(gm, "Mira")).toContain("0 activities left");

  await confirm(await entryWith(gm, "Elvish"), "Undo");
  await shown(region(sam, "Mira")).toContain("1 activity left");
  await shown(sam.getByRole("article", { name: /Result of Learn/ })).toContain("Undone by GM");

  await sam.goto("/#/campaign");
  await sam.getByRole("link", { name: /you play as Sam/ }).click();
  await live(sam);
  expect([gm.url(), sam.url(), ...addresses].filter((address) => address.includes("il_"))).toEqual([]);
});

test("A carouse waits for the other player's consent, and a proposal for those who join.", async () => {
  const campaign = await newCampaign(site.server);
  const [ann, bo] = [await campaign.join("Ann", MIRA), await campaign.join("Bo", BRIM)];
  await campaign.gm.post("/downtime");
  const [one, two] = await Promise.all([seat(site, campaign, ann), seat(site, campaign, bo)]);

  await turnTo(one, "Act");
  await chip(one, "With", "Brim").check();
  await field(one, "Spend").fill("30");
  await button(one, "Propose").click();
  await shown(waiting(one, "Carouse")).toContain("Waits for the consent of Brim");
  await button(two, "Decline").click();
  await field(two, "Reason").fill("Saving up");
  await expectSound(two);
  await button(two, "Yes, decline").click();
  await shown(one.getByRole("article")).toContain("Declined by Bo: Saving up");

  await button(one, "Propose").click();
  await button(two, "Agree").click();
  await shown(one.getByRole("article", { name: "Result of Carouse", exact: true })).toContain("Brim");
  await shown(region(two, "Brim")).toContain("0 activities left");

  await campaign.gm.post("/undo", { entry: (await ann.log())[0].id });
  await shown(region(two, "Brim")).toContain("80 gp");
  await chip(one, "With", "Brim").uncheck();
  await field(one, "Let others join first").check();
  await button(one, "Propose").click();
  await button(two, "Join with Brim").click();
  await shown(waiting(one, "Carouse")).toContain("Mira and Brim");
  await button(one, "Start").click();
  await shown(region(two, "Brim")).toContain("0 activities left");
});

test("The GM approves with their own bonus and table dice, and the entry says so.", async () => {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann", MIRA);
  await campaign.gm.post("/downtime");
  const [gm, player] = await Promise.all([seat(site, campaign, campaign.gm), seat(site, campaign, ann)]);
  await turnTo(player, "Act");
  await chip(player, "Downtime", "Learn a skill").check();
  await field(player, "Skill").fill("Elvish");
  await player.getByText("Add a note, or ask the GM").click();
  await field(player, "Note").fill("I have the primer");
  await field(player, "Ask the GM first").check();
  await button(player, "Ask").click();

  await shown(waiting(gm, "Learn a skill")).toContain("I have the primer");
  await link(gm, "Set options").click();
  await field(gm, "Bonus").fill("3");
  await expectSound(gm);
  await rollByHand(gm, "15", "Approve");
  const result = player.getByRole("article", { name: /Result of Learn a skill · Table dice/ });
  await shown(result.locator(".roll")).toMatch(/DC 18 · success 18$/);
});

test("A secret roll never reaches the player's browser until the GM reveals it.", async () => {
  const campaign = await newCampaign(site.server, "townroad");
  const ann = await campaign.join("Ann", { name: "Wren", level: 3 });
  await campaign.gm.post("/downtime", { days: 2 });
  const player = await site.open("/");
  const received = [];
  player.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => received.push(payload)));
  player.on("response", (response) => response.url().includes("/campaigns/") && received.push(response.text()));
  await player.goto(`/#/campaign/${campaign.id}/key/${ann.key}`);
  const gm = await seat(site, campaign, campaign.gm, { before: () => Object.assign(navigator, { share() {} }) });

  await turnTo(player, "Act");
  await chip(player, "The road", "Research").check();
  await field(player, "Topic").fill("the door");
  await button(player, "Roll").click();
  const result = player.getByRole("article", { name: /Result of Research/ });
  await shown(result).toContain("the GM's secret");
  const entry = await entryWith(gm, "the door");
  await entry.getByText("Write the findings", { exact: true }).click();
  await field(entry, "Findings 1").fill("It opens at dusk.");
  await expectSound(gm);
  await button(entry, "Save the findings").click();
  await shown(result).toContain("It opens at dusk.");

  const { seed, summary } = (await campaign.gm.log()).find(({ activity }) => activity);
  expect(await result.locator(".die").count()).toBe(0);
  const everything = (await Promise.all(received)).join();
  expect(everything).toContain("It opens at dusk.");
  for (const secret of [seed, summary]) expect(everything).not.toContain(secret);
  expect(await button(entry, "Share").count()).toBe(0);

  await confirm(entry, "Reveal");
  await shown(result).toContain(seed);
  expect(await result.locator(".die").count()).toBe(1);
});

test("Players give to each other and to the purse, and taking from it waits for the GM.", async () => {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann", MIRA);
  await campaign.join("Bo", BRIM);
  const page = await seat(site, campaign, ann, { refusals: true });
  const give = async (from, to, coins) => {
    await link(page, "Give").click();
    await chip(page, "From", from).check();
    await chip(page, "To", to).check();
    await field(page, "Coins").fill(coins);
  };
  await give("Mira", "Brim", "lots");
  await button(page, "Give").click();
  await page.locator("[name=coins][aria-invalid=true]").waitFor();
  await field(page, "Coins").fill("5 gp");
  await button(page, "Add to Items").click();
  await field(page, "Item").fill("Rope");
  await expectSound(page);
  await button(page, "Give").click();
  await shown(region(page, "Brim")).toContain("85 gp");
  expect((await ann.sheet("Brim")).items).toMatchObject([{ name: "Rope" }]);

  await give("Mira", "Party stash", "15");
  await button(page, "Give").click();
  await shown(region(page, "The party")).toContain("15 gp");
  await give("Party stash", "Mira", "15");
  await button(page, "Give").click();
  await confirm(waiting(page, "Gift"), "Withdraw");
  await region(page, "Waiting").waitFor({ state: "detached" });
  await shown(region(page, "Mira")).toContain("100 gp");
});

test("The log pages back, filters by character, links each entry and tallies the faces.", async () => {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann", MIRA);
  await campaign.join("Bo", BRIM);
  await Promise.all(Array.from({ length: 35 }, () => ann.post("/roll", { notation: "1d6" })));
  const page = await seat(site, campaign, ann);
  await turnTo(page, "Log");
  const rows = page.locator(".ledger > li");
  await soon(() => rows.count()).toBe(30);
  await shown(region(page, "Do the dice hate us?")).toContain("d6 · 35 rolls");
  await ann.post("/roll", { notation: "1d6" });
  await button(page, "Older entries").click();
  await soon(() => rows.count()).toBe(40);
  await expectSound(page);

  await chip(page, "About", "Brim").check();
  await soon(() => rows.count()).toBe(1);
  const stranger = await site.open(await copied(page, "Copy link", await entryWith(page, "Brim joins")));
  await shown(stranger.locator("body")).toContain("Brim joins at level 2");
});

test("The keyboard alone approves, opens downtime and rolls, and never loses its place.", async () => {
  const campaign = await newCampaign(site.server);
  await (await campaign.join("Ann")).post("/characters", { character: MIRA });
  const page = await seat(site, campaign, campaign.gm);
  const press = async (locator) => {
    await locator.waitFor();
    await tabTo(page, locator);
    await page.keyboard.press("Enter");
  };
  await press(button(page, "Approve"));
  await soon(() => page.evaluate("document.activeElement.className")).toContain("leaf");
  await press(link(page, "Downtime"));
  await press(button(page, "Open downtime"));
  await press(link(region(page, "Mira"), "Act"));
  await press(button(page, "Roll"));
  await soon(() => page.evaluate("document.activeElement.ariaLabel")).toBe("Result of Carouse");
});
