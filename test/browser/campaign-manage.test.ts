import { expect, test } from "vitest";
import { expectSound, soon, useBrowser } from "../support/browser.ts";
import { actingAs, newCampaign, newTable } from "../support/campaign.ts";
import { SECRETS, TYPED } from "../support/chat.ts";
import { useWorker } from "../support/worker.ts";
import {
  BRIM,
  chip,
  confirm,
  copied,
  downloaded,
  go,
  link,
  live,
  MIRA,
  manage,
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
import { button, field, openPart } from "./steps.ts";

const site = useBrowser();
// Unlike `serve`, this Worker can make no outside call, so it is the one that is given a webhook.
const walledIn = useWorker({ bindings: SECRETS });

async function table(ruleset, sheet = MIRA, options = {}) {
  const campaign = await newTable(site.server, { ruleset, players: { Ann: sheet } });
  return { ...campaign, campaign, page: await seat(site, campaign, campaign.gm, options) };
}

const fileOf = (contents) => ({ name: "file.json", mimeType: "application/json", buffer: Buffer.from(contents) });
const sheetFile = (character) => fileOf(JSON.stringify({ version: 1, ruleset: "shadowdark", character }));

test("The GM types in, imports, edits, updates, hands over and retires characters.", async () => {
  const { gm, ann, page } = await table("shadowdark", { ...MIRA, notes: "Owes Brim" });
  await offer(page, "Add a character");
  await page.getByLabel("Choose a file").setInputFiles(sheetFile(BRIM));
  await page.getByText("Brim is sent to the campaign").waitFor();
  await expectSound(page);
  await chip(page, "Played by", "Ann").check();
  await link(page, "Type one in").click();
  await field(page, "Name").first().fill("Cole");
  await button(page, "Save").click();
  await row(page, "Cole").click();
  await shown(region(page, "Cole")).toContain("played by Ann");

  await turnTo(page, "Table");
  await row(page, "Mira").click();
  await link(page, "Edit").click();
  await field(page, "XP").fill("7");
  await field(page, "sp").fill("3");
  await openPart(page, "Notes");
  await field(page, "Notes").fill("");
  await gm.post("/gifts", { to: "Mira", coins: 5 });
  await shown(page.locator("#announcer")).toContain("gives 5 gp");
  await button(page, "Save").click();
  await soon(() => gm.sheet("Mira")).toMatchObject({ xp: 7, coins: { gp: 125, sp: 3 } });
  expect((await gm.sheet("Mira")).notes ?? "").toBe("");

  await page.getByText("Update from a file").click();
  await page.getByLabel("Choose a file").setInputFiles(sheetFile({ ...MIRA, level: 4 }));
  await button(page, "Update").click();
  await page.getByText("Updated.").waitFor();
  expect(await gm.sheet("Mira")).toMatchObject({ level: 4, coins: { gp: 125 } });
  await page.getByLabel("Choose a file").setInputFiles(sheetFile({ ...MIRA, level: 4, coins: { gp: 20 } }));
  await shown(page.getByRole("group", { name: "Coins" }).last()).toMatch(/125 gp 3 sp.*20 gp/);
  await button(page, "Replace").click();
  await soon(() => gm.sheet("Mira")).toMatchObject({ coins: { gp: 20, sp: 0 } });
  await expectSound(page);
  await offer(page, "Hand to a player");
  await field(page, "GM").check();
  await take(page);
  expect((await gm.character("Mira")).owner).not.toBe(ann.id);
  for (const [title, life] of [
    ["Retire", "retired"],
    ["Bring back into play", "active"],
  ]) {
    await go(page, "character", ann.hero);
    await offer(page, title);
    await take(page);
    expect((await gm.character("Mira")).life).toBe(life);
  }
});

test("A player's edit and claim wait for the GM, who sees what would change.", async () => {
  const { campaign, gm, ann, page } = await table("shadowdark");
  await campaign.add(gm, BRIM);
  const player = await seat(site, campaign, ann);
  await link(player, "Edit").click();
  await field(player, "XP").fill("9");
  await button(player, "Save").click();
  await openQueue(page);
  await shown(waiting(page, "Sheet edited")).toContain("XP: 0 → 9");
  await turnTo(player, "Table");
  await row(player, "Brim").click();
  await link(player, "Play Brim").click();
  await take(player);
  await button(waiting(page, "New player"), "Approve").click();
  await turnTo(player, "You");
  await row(player, "Brim").waitFor();
});

test("The GM sets towns, defaults for rolls, prices, projects, downtime and accrual.", async () => {
  const wren = { name: "Wren", level: 3, projects: [{ name: "Boat", goal: 30 }] };
  const { gm, page } = await table("townroad", wren);
  const settings = () => gm.get("/settings");
  await manage(page, "Towns and defaults for rolls");
  await button(page, "Add to Towns").click();
  await field(page, "Name").fill("Fallow");
  await field(page, "Level").fill("3");
  await button(page, "Save the towns").click();
  await field(page, "Terrain").selectOption({ label: "Ordinary" });
  await button(page, "Save the defaults").click();
  await soon(settings).toMatchObject({ towns: [{ name: "Fallow", level: 3 }], standing: { terrain: "ordinary" } });
  await expectSound(page);
  await field(page, "Terrain").selectOption({ index: 0 });
  await button(page, "Save the defaults").click();
  await soon(async () => (await settings()).standing).toEqual({});

  await manage(page, "Price list");
  await page.locator("textarea").first().fill("Item\tCost\nRope\t1 gp\nLantern\t5 gp");
  await page.getByText("2 rows read.").first().waitFor();
  await page.getByRole("button", { name: /^(Save|Use)/ }).click();
  await soon(async () => (await settings()).houseRules.prices).toMatchObject([{ name: "Rope" }, { name: "Lantern" }]);

  await turnTo(page, "Table");
  await offer(page, "Start a shared project");
  await field(page, "Name").fill("The mill");
  await field(page, "Goal").fill("40");
  await take(page);
  await turnTo(page, "Table");
  await shown(region(page, "Shared projects")).toContain("The mill 0 of 40");
  await offer(page, "Drop a shared project");
  await field(page, "The mill").check();
  await take(page);
  await turnTo(page, "Table");
  await row(page, "Wren").click();
  await offer(page, "Share a project");
  await field(page, "Boat").check();
  await take(page);
  await turnTo(page, "Table");
  await shown(region(page, "Shared projects")).toMatch(/Boat 0 of 30 Wren 0$/);

  await link(page, "Open downtime").click();
  await field(page, "Days").fill("3");
  await button(page, "Fallow").click();
  await expectSound(page);
  await take(page);
  await link(page, "Done").click();
  await shown(region(page, "The party")).toMatch(/in Fallow \(level 3\).*6 periods left/);
  await offer(page, "End downtime");
  await take(page);
  expect((await gm.character("Wren")).allowance.left).toBe(0);

  await manage(page, "Settings");
  await chip(page, "What waits for the GM", "Everything").check();
  await gm.set({ day: 20 });
  await button(page, "Save the settings").click();
  await field(page, "Up to").fill("4");
  await button(region(page, "Time that accrues"), "Turn it on").click();
  await soon(settings).toMatchObject({ approval: "all", day: 20, accrual: { every: "week", amount: 1, cap: 4 } });
  await expectSound(page);
  await button(page, "Turn it off").click();
  await soon(settings).toMatchObject({ accrual: null });
});

test("The GM brings in house rules, and players see them.", async () => {
  const { campaign, gm, ann, page } = await table("shadowdark");
  const kept = JSON.stringify({ version: 1, data: { learnLowestDc: 12 } });
  await page.evaluate((text) => localStorage.setItem("interlude:house-rules:shadowdark", text), kept);
  await manage(page, "House rules");
  await confirm(page, "Copy them here");
  await soon(async () => (await gm.get("/settings")).houseRules).toEqual({ learnLowestDc: 12 });
  await expectSound(page);

  const player = await seat(site, campaign, ann);
  await manage(player, "House rules");
  await shown(region(player, "House rules")).toMatch(/Lowest DC.*: 12/);
  await expectSound(player);
});

test("A custom activity is offered with the rest, and a player's forms have none of the GM's options.", async () => {
  const { campaign, gm, ann } = await table("townroad", { name: "Wren", level: 3, coins: { gp: 500 } });
  await gm.post("/downtime", { place: { town: "Fallow", townLevel: 3 } });
  const player = await seat(site, campaign, ann, { refusals: true });
  await gm.set({ houseRules: { activities: [{ title: "Busk", place: "town", always: { coins: 1 } }] } });
  await offer(player, "Busk");
  await shown(await take(player)).toContain("500 gp → 501 gp");
  const offers = (await ann.get("/menu")).offers.filter(({ activity }) => activity);
  expect(offers.length).toBeGreaterThan(5);
  for (const { id } of offers) {
    for (const screen of ["do", "act"]) {
      await go(player, screen, id);
      await (screen === "do" ? link(player, "Open the full form") : field(player, "Times")).waitFor({
        state: "attached",
      });
      expect(await player.locator('[name="options.townLevel"], [name="options.bonus"], .problem').count()).toBe(0);
    }
  }
});

test("The GM adds, renames, re-keys and removes people, and replaces the invite.", async () => {
  const { campaign, gm, ann, page } = await table("splat", { name: "Odile" }, { refusals: true });
  const holderOf = (address) => actingAs(site.server, campaign.id, address.split("/").at(-1));
  await manage(page, "People");
  await field(page, "Name").fill("Noor");
  await field(page, "A GM").check();
  await button(page, "Add them").click();
  expect((await holderOf(await copied(page, "Copy Noor's link")).get()).you).toMatchObject({ role: "gm" });

  await confirm(page, "Make an invite link");
  await holderOf(await copied(page, "Copy invite link", region(page, "Invite"))).get("/invite");
  expect((await campaign.invitee.call("GET", "/invite")).status).toBe(401);

  const row = page.locator(".ledger > li", { hasText: "Odile" });
  await row.locator("summary").click();
  await field(row, "Name").fill("Anna");
  await button(row, "Save").click();
  await confirm(row, "Make a new link");
  expect((await holderOf(await copied(page, "Copy Anna's link", row)).get()).you.id).toBe(ann.id);
  await expectSound(page);
  await confirm(row, "Remove");
  await soon(async () => (await gm.get()).members.map(({ name }) => name).sort()).toEqual(["GM", "Noor"]);
});

test("The GM links and unlinks a channel, and turns announcements on and off.", async () => {
  const campaign = await newCampaign(walledIn);
  const page = await site.open("/docs", { refusals: true });
  await page.routeWebSocket(/live/, () => undefined);
  await page.route("**/v1/campaigns/**", async (route) => {
    const url = route.request().url().replace(site.server.origin, walledIn.origin);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await page.goto(`/#/campaign/${campaign.id}/key/${campaign.gm.key}`);
  await manage(page, "Chat");
  await button(page, "Get a command").click();
  const { path, headers, body } = TYPED.slack((await copied(page, "Copy the command")).replace("/downtime ", ""));
  await fetch(walledIn.origin + path, { method: "POST", headers, body });
  await button(page, "Approve").click();
  await shown(region(page, "Linked")).toMatch(/Slack channel \S+, linked by Sam.*Sam on Slack is GM/);

  await field(page, "Webhook address").fill("my channel");
  await button(page, "Announce there").click();
  await page.locator("[name=url][aria-invalid=true]").waitFor();
  await field(page, "Webhook address").fill("https://hooks.slack.com/services/T1/B1/hush");
  await button(page, "Announce there").click();
  await shown(region(page, "Announcements")).toContain("Announcing on Slack");
  await expectSound(page);
  await button(page, "Turn it off").click();
  for (const whose of ["Slack channel", "on Slack is"]) {
    await confirm(region(page, "Linked").locator(".row", { hasText: whose }), "Unlink");
  }
  await soon(() => campaign.gm.get("/chat")).toEqual({ channels: [], people: [], announce: null });
  await page.unrouteAll({ behavior: "wait" });
});

test("An export imports, in parts, as an equal campaign, and a damaged one leaves nothing behind.", async () => {
  const { campaign, gm, page } = await table("shadowdark");
  const items = Array.from({ length: 200 }, (_, at) => ({ name: `${"Trinket ".repeat(12)}${at}` }));
  for (let at = 0; at < 14; at++) await campaign.add(gm, { name: `Hireling ${at}`, items });
  await manage(page, "Settings");
  await expectSound(page);
  const exported = await downloaded(page, "Download the campaign");

  const other = await site.open("/#/campaign", { refusals: true });
  const requests = [];
  other.on("request", (request) => requests.push(`${request.method()} ${request.url().split("/").at(-1)}`));
  const choose = (contents) => other.getByLabel("Choose an export").setInputFiles(fileOf(contents));
  await choose(exported.subarray(0, 5_000));
  await shown(other.locator(".problem")).toContain("not a whole campaign export");
  const file = JSON.parse(exported);
  await choose(JSON.stringify({ ...file, entries: file.entries.slice(1) }));
  await shown(other.locator(".problem")).toContain("Nothing was imported. Entry 1 is missing");
  expect(requests.at(-1)).toMatch(/^DELETE/);

  requests.length = 0;
  await choose(exported);
  await live(other);
  expect(requests.filter((request) => request === "POST import").length).toBeGreaterThan(2);
  await turnTo(other, "Manage");
  const [id, , key] = (await copied(other, "Copy my secret link")).split("/").slice(-3);
  expect((await actingAs(site.server, id, key).get()).characters).toEqual((await gm.get()).characters);

  await turnTo(other, "Table");
  await manage(other, "People");
  const returning = await site.open(await copied(other, "Copy invite link"), { refusals: true });
  await field(returning, "Your name").fill("Ann");
  await button(returning, "Join").click();
  await shown(returning.locator(".problem")).toContain("If that is you, ask the GM for your own link");
});
