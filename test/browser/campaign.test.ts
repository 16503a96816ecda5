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
  go,
  link,
  live,
  MIRA,
  offer,
  openQueue,
  region,
  row,
  seat,
  shown,
  take,
  turnTo,
  waiting,
} from "./campaign-steps.ts";
import { button, dieFields, field, rollByHand } from "./steps.ts";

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
  await link(gm, "Save your GM link.").click();
  expect(`${await downloaded(gm, "Download it")}`).toMatch(/#\/campaign\/\w+\/key\/il_/);
  await confirm(gm, "It is saved");
  await gm.getByText("Save your GM link").waitFor({ state: "detached" });
  await turnTo(gm, "Table");

  const sam = await site.open(await copied(gm, "Copy invite link"));
  await field(sam, "Your name").waitFor();
  expect(sam.url()).not.toContain("il_");
  await sam.reload();
  await field(sam, "Your name").fill("Sam");
  await expectSound(sam);
  await button(sam, "Join").click();
  await link(sam, "Add a character").click();
  const sheet = { ruleset: "shadowdark", ...MIRA, stats: { int: 14 } };
  await field(sam, "Paste a character").fill(JSON.stringify(sheet));
  await link(sam, "Done").click();
  await shown(waiting(sam, "New character")).toContain("Waits for the GM");
  expect(await button(sam, "Approve").count()).toBe(0);

  await openQueue(gm);
  await shown(waiting(gm, "New character")).toContain("Rope");
  await button(gm, "Approve").click();
  await shown(region(sam, "You can")).toContain("once the GM opens downtime");
  await turnTo(gm, "Table");
  await link(gm, "Open downtime").click();
  await button(gm, "1").click();
  await take(gm);
  await link(gm, "Done").click();
  await shown(region(sam, "Mira")).toContain("1 activity left");
  await shown(sam.locator("#announcer")).toContain("1 day of downtime");
  await expectSound(sam);

  await link(sam, "Learn a skill").click();
  await field(sam, "Skill").fill("Elvish");
  // INT 14 is +2 against DC 18: 16 or more.
  await shown(region(sam, "Odds")).toContain("25%");
  await expectSound(sam);
  await link(sam, "Open the full form").click();
  await field(sam, "Times").waitFor({ state: "attached" });
  await field(sam, "Skill").fill("Elvish");
  await shown(region(sam, "Odds")).toContain("25%");
  for (const owned of ["Bonus", "Seed"]) expect(await field(sam, owned).count()).toBe(0);
  expect(await dieFields(sam).count()).toBe(0);
  await shown(await take(sam)).toContain("Elvish");
  await shown(sam.locator("#announcer")).toContain("Elvish");
  await expectSound(sam);
  await soon(() => row(gm, "Mira").textContent()).not.toContain("left");

  await turnTo(gm, "Log");
  await link(await entryWith(gm, "Elvish"), "Undo").click();
  await take(gm);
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

  const propose = async () => {
    await turnTo(one, "You");
    await offer(one, "Carouse with the party");
    await button(one, "30 gp").click();
    await shown(await take(one)).toContain("Waits for the consent of Brim");
  };
  await propose();
  await button(two, "Decline").click();
  await field(two, "Reason").fill("Saving up");
  await expectSound(two);
  await button(two, "Yes, decline").click();
  await link(two, "Done").click();
  await shown(one.getByRole("article")).toContain("Declined by Bo: Saving up");

  await propose();
  await button(two, "Agree").click();
  for (const page of [one, two])
    await shown(page.getByRole("article", { name: "Result of Carouse", exact: true })).toContain("Brim");
  await link(two, "Done").click();

  await campaign.gm.post("/undo", { entry: (await ann.log())[0].id });
  await shown(region(two, "Brim")).toContain("80 gp");
  await turnTo(one, "You");
  await link(one, "Carouse").click();
  await button(one, "30 gp").click();
  await one.getByText("More options").click();
  await chip(one, "Let others join first", "Yes").check();
  await take(one);
  await button(two, "Join").click();
  await shown(waiting(one, "Carouse")).toContain("Mira and Brim");
  await button(one, "Start").click();
  await two.getByRole("article", { name: "Result of Carouse", exact: true }).waitFor();
});

test("The GM approves with their own bonus and table dice, and the entry says so.", async () => {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann", MIRA);
  await campaign.gm.post("/downtime");
  const [gm, player] = await Promise.all([seat(site, campaign, campaign.gm), seat(site, campaign, ann)]);
  await go(player, "act", "do-learn");
  await field(player, "Skill").fill("Elvish");
  await player.getByText("More options").click();
  await field(player, "Note").fill("I have the primer");
  await field(player, "Ask the GM first").check();
  await button(player, "Ask the GM").click();

  await openQueue(gm);
  await shown(waiting(gm, "Learn a skill")).toContain("I have the primer");
  await link(gm, "Change it first").click();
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
  // A response that is still on its way when the page closes has no text.
  const textOf = (response) => response.text().catch(() => "");
  player.on("response", (response) => response.url().includes("/campaigns/") && received.push(textOf(response)));
  await player.goto(`/#/campaign/${campaign.id}/key/${ann.key}`);
  const gm = await seat(site, campaign, campaign.gm, { before: () => Object.assign(navigator, { share() {} }) });

  await offer(player, "Research");
  await field(player, "Topic").fill("the door");
  await take(player);
  const result = player.getByRole("article", { name: /Result of Research/ });
  await shown(result).toContain("the GM's secret");
  await turnTo(gm, "Log");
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

  await link(entry, "Reveal").click();
  await take(gm);
  await shown(result).toContain(seed);
  expect(await result.locator(".die").count()).toBe(1);
});

test("Players give to each other and to the purse, and taking from it waits for the GM.", async () => {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann", MIRA);
  await campaign.join("Bo", BRIM);
  const page = await seat(site, campaign, ann, { refusals: true });
  const give = async (title, to) => {
    await turnTo(page, "You");
    await offer(page, title);
    if (to) await field(page, to).check();
  };
  await give("Give coins", "Brim");
  await field(page, "Coins").fill("lots");
  await page.locator("[name=coins][aria-invalid=true]").waitFor();
  await expectSound(page);
  await field(page, "Coins").fill("5 gp");
  await shown(await take(page)).toContain("Brim Coins: 80 gp → 85 gp");
  await give("Give an item", "Brim");
  await field(page, "Rope").check();
  await take(page);
  expect((await ann.sheet("Brim")).items).toMatchObject([{ name: "Rope" }]);

  await give("Give coins", "The stash");
  await field(page, "Coins").fill("15");
  await take(page);
  await give("Take coins from the stash");
  await button(page, "15 gp").click();
  await confirm(await take(page), "Withdraw");
  await shown(page.getByRole("article")).toContain("Withdrawn");
  await turnTo(page, "You");
  await shown(region(page, "Mira")).toContain("100 gp");
});

test("A player spends, sells, levels up and renames a contact from their own screen.", async () => {
  const campaign = await newCampaign(site.server);
  const items = [{ name: "Silver idol", cost: 80 }];
  const ann = await campaign.join("Ann", {
    name: "Ilse",
    xp: 10,
    hitDie: "d6",
    coins: { gp: 40 },
    items,
    contacts: [{ name: "Bram" }],
  });
  const page = await seat(site, campaign, ann);
  const done = async () => {
    await take(page);
    await link(page, "Done").click();
  };
  await offer(page, "Spend coins");
  await field(page, "Coins").fill("5");
  await done();
  await shown(region(page, "Ilse")).toContain("35 gp");
  await offer(page, "Sell");
  await page.getByLabel("Silver idol").check();
  await done();
  await link(page, "Level up").click();
  await done();
  await offer(page, "Rename a contact");
  await field(page, "Bram").check();
  await page.locator("[name=rename]").fill("Bram Oakes");
  await done();
  await campaign.gm.post("/approve-all");
  expect(await ann.sheet("Ilse")).toMatchObject({ level: 2, items: [], contacts: [{ name: "Bram Oakes" }] });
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

  await page.getByText("Filter or download").click();
  await chip(page, "About", "Brim").check();
  await soon(() => rows.count()).toBe(1);
  expect(`${await downloaded(page, "Download as a spreadsheet")}`).toMatch(/^(?!.*Mira).*Brim joins/s);
  const stranger = await site.open(await copied(page, "Copy link", await entryWith(page, "Brim joins")));
  await shown(stranger.locator("body")).toContain("Brim joins at level 2");
});

test("A request that can't be paid for any more still waits for the GM, and says why it can't be approved.", async () => {
  const campaign = await newCampaign(site.server);
  const ann = await campaign.join("Ann", MIRA);
  await ann.act("trade", "Mira", { buy: [{ name: "Plate", cost: 110 }] });
  await ann.post("/characters/Mira/adjust", { coins: -100 });
  const page = await seat(site, campaign, campaign.gm);
  await link(page, "1 waiting").click();
  await shown(waiting(page, "Trade")).toMatch(/Not possible now: .*20 gp/);
  expect(await button(page, "Approve").count()).toBe(0);
});

test("A journey without food warns beside its button, and the hunger then shows on the table.", async () => {
  const campaign = await newCampaign(site.server);
  const { gm } = campaign;
  const id = await campaign.add(gm, { name: "Pell", hp: { current: 5, max: 5 } });
  const page = await seat(site, campaign, gm);
  await go(page, "act", `do-journey@${id}`);
  await field(page, "Hexes").fill("12");
  await shown(page.locator(".launch")).toMatch(/The chance is \S+ that the food runs out/);
  await gm.ok("PATCH", `/characters/${id}`, { character: { daysWithoutFood: 2, conDamage: 1 } });
  await turnTo(page, "Table");
  await shown(row(page, "Pell")).toContain("CON damage: 1 · Days without food: 2");
});
