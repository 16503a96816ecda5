import { expect, test } from "vitest";
import { DESKTOP, expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { button, ends, field, hex, pickTool, rollByHand, tabTo } from "./steps.ts";

const site = useBrowser();
const summary = (page) => textOf(page.locator(".summary"));

/** Two hexes due south, through land that is normal, unsafe and strange. */
async function planSouth(options) {
  const page = await site.open("/#/travel", { hasTouch: true, ...options });
  await field(page, "From").selectOption("Tap a hex");
  await hex(page, "0101").tap();
  await hex(page, "0103").tap();
  await ends(page).toEqual(["Hex 0101", "Hex 0103"]);
  return page;
}

test("a journey halts at an encounter, survives a reload, and goes on to its goal", async () => {
  const page = await planSouth();
  // The check at hour 3 is a 1.
  await rollByHand(page, "1", "Set out");
  await summary(page).toContain("at hour 3, in the plains (0101)");
  await page.reload();
  await page.locator(".hex-encounter").waitFor();
  await expectSound(page);
  // Navigation at hour 4, the check at hour 6, navigation at hour 8.
  await rollByHand(page, "20 6 20", "Carry on");
  await summary(page).toContain("reach 0103 on day 1");
  expect(await page.locator(".hex-step").count()).toBe(2);
  await textOf(page.locator(".story")).toContain("An encounter at hour 3");

  await button(page, "Undo").click();
  await summary(page).toContain("at hour 3, in the plains (0101)");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Give up").click();
  await button(page, "Set out").waitFor();
});

test("wrong turns and camps are drawn, on the link's page too, and the next journey starts where this ended", async () => {
  const page = await planSouth();
  // Lost on leaving 0101, to the southeast (3), and two more steps to the goal.
  await rollByHand(page, "6 1 3 6 20 6 6 20", "Set out");
  await summary(page).toContain("1 wrong turn");
  const marks = (shown) =>
    Promise.all([".hex-step", ".hex-wrong", ".hex-camp"].map((mark) => shown.locator(mark).count()));
  expect(await marks(page)).toEqual([3, 1, 1]);
  const shared = await site.open(await page.getByRole("link", { name: "Open" }).getAttribute("href"));
  expect(await marks(shared)).toEqual([3, 1, 1]);
  await hex(page, "0104").tap();
  await ends(page).toEqual(["Hex 0103", "Hex 0104"]);
  expect(await marks(page)).toEqual([0, 0, 0]);
});

test("an undone journey stays undone once the history has forgotten it", async () => {
  const page = await planSouth();
  await rollByHand(page, "1", "Set out");
  await button(page, "Undo").click();
  await page.evaluate(() => localStorage.removeItem("interlude:history:shadowdark"));
  await page.reload();
  await button(page, "Set out").waitFor();
});

test("painted land changes the journey", async () => {
  const page = await planSouth();
  await button(page, "Edit the map").click();
  for (const [group, brush] of [
    ["Land", "Hills"],
    ["Risk", "Safe"],
    ["Risk", "Familiar"],
  ]) {
    await pickTool(page, group, brush);
    await hex(page, "0101").tap();
  }
  await textOf(hex(page, "0101").locator("title")).toBe("0101: hills, difficult, safe, familiar");
  await button(page, "Done").click();
  // Eight hours in 0101 with no roll at all, then a check and navigation in 0102.
  await rollByHand(page, "6 20", "Set out");
  await summary(page).toContain("12 miles in 12 hours");
});

test("the map can be used by keyboard", async () => {
  const page = await site.open("/#/travel");
  await tabTo(page, page.getByRole("application"));
  for (const key of ["ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  await textOf(page.locator("#announcer")).toBe("0305: plains, normal, unsafe");
  await page.keyboard.press("Enter");
  await ends(page).toEqual(["Fallow", "Hex 0305"]);
});

test("a mouse paints as it drags, and the map can be named and resized", async () => {
  const page = await site.open("/#/travel", { viewport: DESKTOP });
  await button(page, "Edit the map").click();
  await pickTool(page, "Land", "Mountains");
  await hex(page, "0101").hover();
  await page.mouse.down();
  const { x, y, width, height } = await hex(page, "0103").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 12 });
  await page.mouse.up();
  for (const name of ["0101", "0102", "0103"]) await textOf(hex(page, name).locator("title")).toContain("arduous");

  await pickTool(page, "Places");
  await hex(page, "0103").click();
  await field(page, "Name of the place").fill("<b>Pass</b>");
  await button(page, "Size").click();
  await field(page, "Columns").fill("30");
  await field(page, "Columns").blur();
  await button(page, "Show all of the map").click();
  await hex(page, "3007").waitFor();
  await textOf(page.locator(".hex-marks")).toContain("<b>Pass</b>");
  await page.setViewportSize({ width: 360, height: 740 });
  await expectSound(page);
});

test("a journey by count that halts in the Roll view goes on in Travel", async () => {
  const page = await site.open("/#/roll/journey");
  await field(page, "Hexes").fill("1");
  await field(page, "Halt").check();
  await rollByHand(page, "1");
  await page.locator(".result .hex-encounter").waitFor();
  await page.getByRole("link", { name: "Carry on" }).click();
  await button(page, "Carry on").waitFor();
  await rollByHand(page, "20", "Carry on");
  await summary(page).toContain("reach the goal");
});

test("On a phone, a journey to a named place takes three taps, and the map and the button stay in view.", async () => {
  const page = await site.open("/#/travel", { hasTouch: true, viewport: { width: 390, height: 720 } });
  const inView = (locator) =>
    locator.evaluate((element) => {
      const { top, bottom, left, width } = element.getBoundingClientRect();
      return [top + 6, bottom - 6].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
    });
  const essentials = () =>
    Promise.all([page.getByRole("application"), field(page, "To"), page.locator("button.go")].map(inView));
  await field(page, "To").selectOption("Crow Tower · 4 days");
  await soon(essentials).toEqual([true, true, true]);
  expect(await page.getByText("arrow keys").isVisible()).toBe(false);
  await button(page, "Set out").tap();
  await page.locator(".hex-marks .hex-step").first().waitFor({ state: "attached" });
  await soon(essentials).toEqual([true, true, true]);
  expect(await inView(page.locator(".result .outcome"))).toBe(true);
});

test("The days to a place follow the method of travel, and a tap on its name picks it.", async () => {
  const page = await site.open("/#/travel", { hasTouch: true });
  await hex(page, "0101").tap();
  await field(page, "Method").selectOption("Mounted");
  const { x, y, width, height } = await page.locator(".hex-place-name", { hasText: "Crow Tower" }).boundingBox();
  await page.touchscreen.tap(x + width - 4, y + height / 2);
  await ends(page).toEqual(["Fallow", "Crow Tower · 2 days"]);
});
