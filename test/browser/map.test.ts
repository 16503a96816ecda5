import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { confirm, downloaded, region } from "./campaign-steps.ts";
import { button, ends, field, hex, pickTool } from "./steps.ts";

const site = useBrowser();
const described = (page, name) => textOf(hex(page, name).locator("title"));
const undo = (page) => button(page, "Undo the last change to the map").click();
const KEY = '0101 forest "Witch\'s Hut"\n0102 glimmer\n0201 hills\n0202 lake\n';

async function openEditor(options) {
  const page = await site.open("/#/travel", options);
  await button(page, "Edit the map").click();
  return page;
}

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
  const page = await openEditor({ hasTouch: true });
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
  const page = await openEditor({ hasTouch: true });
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
  await ends(page).toEqual(["Fallow", "Crow Tower · 4 days"]);
});

test("A pasted map is previewed, its unknown words are asked about, and its download imports again.", async () => {
  const page = await openEditor({ refusals: true });
  await button(page, "New or import").click();
  await field(page, "Paste or drop a map").fill("Buy milk");
  await textOf(page.locator(".map-editor .problem")).toContain("map");
  await field(page, "Paste or drop a map").fill(KEY);
  await field(page, 'What is "glimmer"?').selectOption({ label: "Swamp" });
  await textOf(region(page, "Preview of the map").locator('[data-hex="0102"] title')).toContain("swamp");
  await expectSound(page);
  await button(page, "Use this map").click();
  await described(page, "0101").toContain("Witch's Hut: forest");

  const buffer = await downloaded(page, "Download");
  await undo(page);
  await described(page, "0102").toContain("plains");
  await button(page, "New or import").click();
  await field(page, "Choose a map file").setInputFiles({ name: "map.json", mimeType: "", buffer });
  await button(page, "Use this map").click();
  await described(page, "0102").toContain("swamp");
});

test("A picture goes under the grid, stays over a reload, and is never sent.", async () => {
  const page = await openEditor();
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
  await button(page, "Edit the map").click();
  await page.locator(".map-frame img").waitFor();
  await button(page, "Done").click();
  await button(page, "Set out").click();
  await page.getByRole("article").waitFor();
  expect(sent.join()).not.toContain("data:image");
});

test("Replacing a map asks first, shows the new one, forgets the old route, and can be undone after a reload.", async () => {
  const page = await openEditor();
  await pickTool(page, "Land", "Desert");
  await hex(page, "0101").click();
  await button(page, "Done").click();
  await button(page, "Set out").click();
  await page.getByRole("article").waitFor();
  await button(page, "Edit the map").click();
  await button(page, "New or import").click();
  await button(page, "Start a blank map").click();
  await described(page, "0101").toContain("desert");
  await button(page, "Yes, start a blank map").click();
  await described(page, "0101").toBe("0101: normal, unsafe");
  await page.reload();
  await ends(page).toEqual(["Tap a hex", "Tap a hex"]);
  expect(await page.locator(".hex-step, .hex-goal, article").count()).toBe(0);

  await button(page, "Edit the map").click();
  await button(page, "New or import").click();
  await confirm(page, "Bring back the previous map");
  await described(page, "0101").toContain("desert");
});

test("A land is given its own pace beside its brush, and a new land can be painted.", async () => {
  const page = await openEditor();
  await pickTool(page, "Land");
  page.once("dialog", (dialog) => dialog.accept("Ash waste"));
  await button(page, "Add a land of your own").click();
  await hex(page, "0101").click();
  await page.getByText("Encounters, pace and colour of ash waste").click();
  await field(page, "Terrain").selectOption("Arduous");
  await described(page, "0101").toBe("0101: ash waste, arduous, unsafe");
});
