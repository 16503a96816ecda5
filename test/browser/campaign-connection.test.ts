import { expect, test } from "vitest";
import { expectSound, soon, useBrowser } from "../support/browser.ts";
import { newTable } from "../support/campaign.ts";
import {
  BRIM,
  confirm,
  copied,
  link,
  live,
  MIRA,
  manage,
  offer,
  openQueue,
  region,
  seat,
  shown,
  take,
  turnTo,
  waiting,
} from "./campaign-steps.ts";
import { button, field, pickTool } from "./steps.ts";

const site = useBrowser();
const NO_NETWORK = /net::ERR_|WebSocket/;

async function table() {
  const campaign = await newTable(site.server, { players: { Ann: MIRA } });
  return { ...campaign, campaign };
}

const rollsIn = async (member) => (await member.log()).filter(({ kind }) => kind === "roll").length;

test("A board that was offline catches up on new entries and on changes to old ones.", async () => {
  const { campaign, gm, ann } = await table();
  const asked = await ann.post("/characters", { character: BRIM });
  const page = await seat(site, campaign, ann, { allow: NO_NETWORK });
  await page.context().setOffline(true);
  await page.getByText("The connection has dropped").waitFor();
  await expectSound(page);
  await gm.post("/decline", { entry: asked.entry });
  await gm.post("/gifts", { to: "Mira", coins: 5 });
  await waiting(page, "New character").waitFor();

  await page.context().setOffline(false);
  await shown(region(page, "Mira")).toContain("125 gp");
  await shown(region(page, "Since you were here")).toMatch(/gives 5 gp to Mira.*declined.*Brim joins/i);
  expect(await waiting(page, "New character").count()).toBe(0);
});

test("A line that goes silent is noticed and replaced.", async () => {
  const { campaign, gm, ann } = await table();
  const page = await site.open("/docs");
  await page.clock.install();
  let sockets = 0;
  await page.routeWebSocket(/live/, (socket) => {
    const server = socket.connectToServer();
    if (sockets++ === 0) server.onMessage((text) => text.includes('"hello"') && socket.send(text));
  });
  await page.goto(`/#/campaign/${campaign.id}/key/${ann.key}`);
  await live(page);
  await gm.post("/gifts", { to: "Mira", coins: 5 });
  await shown(region(page, "Mira")).toContain("120 gp");
  await page.clock.runFor(35_000);
  await shown(region(page, "Mira")).toContain("125 gp");
});

test("Where sockets never get through, the board still follows the campaign.", async () => {
  const { campaign, gm, ann } = await table();
  const page = await site.open("/docs");
  await page.routeWebSocket(/live/, (socket) => socket.close());
  await page.goto(`/#/campaign/${campaign.id}/key/${ann.key}`);
  await shown(region(page, "Mira")).toContain("120 gp");
  await gm.post("/gifts", { to: "Mira", coins: 5 });
  await shown(region(page, "Since you were here")).toContain("gives 5 gp to Mira");
  await shown(region(page, "Mira")).toContain("125 gp");
});

test("A double tap acts once, also when the next button slides under the finger.", async () => {
  const { campaign, gm, ann } = await table();
  for (const name of ["Brim", "Cole"]) await ann.post("/characters", { character: { ...BRIM, name } });
  const page = await seat(site, campaign, gm);
  await openQueue(page);
  await button(page, "Approve").first().hover();
  await page.mouse.down();
  await page.mouse.up();
  await page.getByRole("article", { name: /^Result/ }).waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  for (const [title, answer] of [
    ["Roll dice", "1d20"],
    ["Award XP", "2"],
  ]) {
    await turnTo(page, "Table");
    await offer(page, title);
    await button(page, answer).click();
    await page.locator("button.go").dblclick({ delay: 40 });
    await link(page, "Done").waitFor();
  }
  expect(await rollsIn(gm)).toBe(1);
  expect((await gm.sheet("Mira")).xp).toBe(2);
  expect((await gm.get()).pending).toHaveLength(1);
});

test("A request whose answers are lost counts once, however often it is tried again.", async () => {
  const { campaign, ann } = await table();
  const page = await seat(site, campaign, ann, { allow: NO_NETWORK });
  let arrived = 0;
  await page.route("**/menu/take", async (route) => {
    await route.fetch();
    arrived++;
    await route.abort();
  });
  await offer(page, "Roll dice");
  await button(page, "1d20").click();
  await page.locator("button.go").click();
  await shown(page.locator("form")).toContain("it will count only once");
  await page.unroute("**/menu/take");
  await take(page);
  expect([arrived, await rollsIn(ann)]).toEqual([3, 1]);
});

test("A player moves to another device, and a replaced key is explained and never displaces a good one.", async () => {
  const { campaign, ann } = await table();
  const phone = await seat(site, campaign, ann, { refusals: true });
  await turnTo(phone, "Settings");
  await expectSound(phone);
  const old = await copied(phone, "Copy my secret link");
  const laptop = await site.open("/#/campaign");
  await field(laptop, "Link").fill(` ${old}. `);
  await button(laptop, "Open the link").click();
  await turnTo(laptop, "Settings");
  await confirm(laptop, "Replace my link");
  await shown(phone.getByRole("alert")).toContain("Your key no longer opens this campaign");
  await expectSound(phone);
  await button(phone, "Take it off my list").click();
  await phone.getByRole("heading", { name: "Start a campaign" }).waitFor();

  await live(laptop);
  await phone.goto(await copied(laptop, "Copy my secret link"));
  await live(phone);
  await phone.goto(old);
  await shown(phone.getByRole("alert")).toContain("has been replaced");
  expect(phone.url()).not.toContain("il_");
  await link(phone, "Go in as Ann").click();
  await live(phone);
});

test("A GM who tries a player's link keeps their own, and a shared address opens nothing.", async () => {
  const { campaign, gm, ann } = await table();
  const page = await seat(site, campaign, gm);
  const address = page.url();
  await page.goto(`/#/campaign/${campaign.id}/key/${ann.key}`);
  await link(page, "Settings").waitFor();
  await page.goto(address);
  await link(page, "Manage").waitFor();
  await (await site.open(address)).getByText("This browser has no key to that campaign").waitFor();
});

test("A GM who leaves a borrowed device leaves no key or draft on it.", async () => {
  const { campaign, gm } = await table();
  const page = await seat(site, campaign, gm);
  await turnTo(page, "Map");
  await pickTool(page, "Risk", "Deadly");
  await page.locator('[data-hex="0202"]').click();
  const kept = () => page.evaluate(() => JSON.stringify(localStorage));
  await soon(kept).toContain("campaign-map");
  await turnTo(page, "Manage");
  await confirm(page, "Forget it on this device");
  await soon(kept).not.toMatch(/campaign-map|il_/);
});

test("A player who is made a GM sees secrets at once, and a deleted campaign is explained.", async () => {
  const { campaign, gm, ann } = await table();
  await gm.post("/roll", { notation: "1d6", secret: true, faces: [4] });
  const [page, player] = await Promise.all([seat(site, campaign, gm), seat(site, campaign, ann, { refusals: true })]);
  await turnTo(player, "Log");
  await shown(region(player, "The log")).toContain("Only the GM knows");
  await gm.ok("PATCH", `/members/${ann.id}`, { role: "gm" });
  await shown(region(player, "The log")).toContain("comes to 4");

  await manage(page, "Settings");
  await button(page, "Delete it for good").click();
  await shown(region(page, "Delete the campaign")).toContain("To delete it, type its name");
  await field(page, "Type its name").fill("the fallow marches");
  await button(page, "Delete it for good").click();
  await shown(player.getByRole("alert")).toContain("its GM has deleted it");
  await page.getByRole("heading", { name: "Start a campaign" }).waitFor();
  await soon(() => region(page, "Your campaigns").count()).toBe(0);
});
