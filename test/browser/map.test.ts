import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { newCampaign } from "../support/campaign.ts";
import { confirm, downloaded, manage, region, seat } from "./campaign-steps.ts";
import { button, field, hex, pickTool } from "./steps.ts";

const site = useBrowser();
const described = (page, name) => textOf(hex(page, name).locator("title"));
const undo = (page) => button(page, "Undo the last change to the map").click();
const KEY = '0101 forest "Witch\'s Hut"\n0102 glimmer\n0201 hills\n0202 lake\n';

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Puts fingers down, moves them and lifts them. Each step has a point for each finger. */
async function touch(page, ...steps) {
  const session = await page.context().newCDPSession(page);
  for (const [index, points] of steps.entries()) {
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await session.send("Input.dispatchTouchEvent", { type: index === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("A finger paints a stroke, which one undo takes back, and two fingers zoom without painting.", async () => {
  const page = await site.open("/#/travel", { hasTouch: true });
  await pickTool(page, "Land", "Desert");
  await page.getByRole("application").scrollIntoViewIfNeeded();
  const [top, bottom] = [await centreOf(hex(page, "0101")), await centreOf(hex(page, "0103"))];
  await touch(page, [top], [bottom]);
  for (const name of ["0101", "0102", "0103"]) await described(page, name).toContain("desert");
  await undo(page);
  expect(await page.locator(".hex-desert").count()).toBe(0);

  const { width } = await hex(page, "0404").boundingBox();
  const { x, y } = await centreOf(hex(page, "0404"));
  const apart = (gap) => [
    { x: x - gap, y },
    { x: x + gap, y },
  ];
  await touch(page, apart(30), apart(45), apart(60));
  await soon(async () => (await hex(page, "0404").boundingBox()).width).toBeGreaterThan(1.5 * width);
  expect(await page.locator(".hex-desert").count()).toBe(0);
});

test("Naming by touch loses no tap, and neither paints nor moves the goal.", async () => {
  const page = await site.open("/#/travel", { hasTouch: true });
  await pickTool(page, "Name");
  for (const [name, label] of [
    ["0102", "Gallows"],
    ["0303", "Old Mill"],
  ]) {
    await hex(page, name).tap();
    await field(page, "Name of the place").tap();
    await page.keyboard.type(label);
  }
  await expectSound(page);
  await page.reload();
  await described(page, "0102").toBe("0102 Gallows: plains, normal, unsafe");
  await described(page, "0303").toBe("0303 Old Mill: forest, difficult, unsafe");
  await textOf(page.locator(".map-editor")).toContain("From Fallow to Crow Tower");
});

test("A pasted map is previewed, its unknown words are asked about, and its download imports again.", async () => {
  const page = await site.open("/#/travel", { refusals: true });
  await page.getByText("Import or download a map").click();
  await field(page, "Paste or drop a map").fill("Buy milk");
  await textOf(page.locator(".map-editor .problem")).toContain("map");
  await field(page, "Paste or drop a map").fill(KEY);
  await field(page, "“glimmer” means").selectOption({ label: "Swamp" });
  await textOf(region(page, "Preview of the map").locator('[data-hex="0102"] title')).toContain("swamp");
  await expectSound(page);
  await button(page, "Use this map").click();
  await described(page, "0101").toContain("Witch's Hut: forest");

  const buffer = await downloaded(page, "Download this map");
  await undo(page);
  await described(page, "0102").toContain("plains");
  await field(page, "Choose a map file").setInputFiles({ name: "map.json", mimeType: "", buffer });
  await button(page, "Use this map").click();
  await described(page, "0102").toContain("swamp");
});

test("A picture goes under the grid, stays over a reload, and is never sent.", async () => {
  const page = await site.open("/#/travel");
  const sent = [];
  page.on("request", (request) => sent.push(request.postData() ?? ""));
  await page.getByText("Picture", { exact: true }).click();
  await field(page, "Choose a picture").setInputFiles({
    name: "map.png",
    mimeType: "image/png",
    buffer: await page.screenshot(),
  });
  await page.locator(".map-frame img").waitFor();
  await page.reload();
  await page.locator(".map-frame img").waitFor();
  await button(page, "Set out").click();
  await page.getByRole("article").waitFor();
  expect(sent.join()).not.toContain("data:image");
});

test("Players see only what the GM's brush reveals, and an old draft asks before it replaces a newer map.", async () => {
  const campaign = await newCampaign(site.server);
  const hexes = { "0202": { label: "Fallow", notes: "The reeve lies" }, "0404": { label: "Hidden crypt" } };
  await campaign.gm.set({ map: { columns: 5, rows: 5, hexes } });
  const [gm, player] = [
    await seat(site, campaign, campaign.gm),
    await seat(site, campaign, await campaign.join("Ann")),
  ];
  await manage(gm, "Map");
  await pickTool(gm, "Players", "Reveal");
  await hex(gm, "0202").click();
  await manage(player, "Map");
  await textOf(player.locator(".map-frame")).toContain("Fallow");
  expect(await player.content()).not.toMatch(/crypt|reeve/);

  await pickTool(gm, "Land", "Forest");
  await hex(gm, "0101").click();
  await campaign.gm.set({ map: { columns: 6, rows: 6, hexes } });
  await textOf(gm.getByRole("alert")).toContain("A newer map has been saved");
  await confirm(gm, "Save the map");
  await soon(async () => (await campaign.gm.get("/settings")).map.columns).toBe(5);
});
