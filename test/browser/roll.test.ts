import { expect, test } from "vitest";
import { expectSound, scriptSizes, soon, textOf, useBrowser } from "../support/browser.ts";
import { button, dieFields, field, figure, pickActivity, rollByHand, tab, tabTo, unfold } from "./steps.ts";

const site = useBrowser();
const result = (page) => page.getByRole("article");
const odds = (page) => page.getByRole("region", { name: "Odds" });

test("a few taps lead from nothing to a link that shows the same roll", async () => {
  const page = await site.open("/", { hasTouch: true });
  await pickActivity(page, "Learn a skill");
  await button(page, "Roll").tap();
  await button(page, "Copy link").tap();
  await button(page, "Copied link").waitFor();
  const summary = await page.locator(".summary").textContent();
  const die = await page.locator(".die.d20").textContent();
  expect(await page.locator("#announcer").textContent()).toBe("Copied.");

  await page.goto(await page.evaluate("navigator.clipboard.readText()"));
  await textOf(page.locator("body")).toContain(summary);
  await textOf(page.locator(".die.d20")).toBe(die);
});

test("the first view takes at most 50 KB of gzipped JavaScript, all from this host, under a strict policy", async () => {
  const page = await site.open("/");
  await odds(page).waitFor();
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(urls.filter((url) => !url.startsWith(site.server.origin))).toEqual([]);
  const scripts = await scriptSizes(page);
  const bytes = scripts.reduce((sum, size) => sum + size, 0);
  expect(scripts.length).toBeLessThanOrEqual(4);
  expect(bytes).toBeGreaterThan(5_000);
  expect(bytes).toBeLessThanOrEqual(50_000);
  const policy = (await site.server.get("/")).headers.get("content-security-policy");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|\*|https?:/);
});

test("A first visitor sees the main field and the button, rolls with one tap, and finds the result after a reload.", async () => {
  const page = await site.open("/", { hasTouch: true });
  await odds(page).waitFor();
  const [spend, go, tabs] = await Promise.all(
    [field(page, "Spend"), button(page, "Roll"), page.getByRole("navigation")].map((each) => each.boundingBox()),
  );
  expect(spend.y + spend.height).toBeLessThan(go.y);
  expect(go.y + go.height).toBeLessThanOrEqual(tabs.y);
  await button(page, "Roll").tap();
  await soon(async () => (await page.locator(".outcome").boundingBox()).y).toBeLessThan(100);
  expect((await page.locator(".outcome").boundingBox()).y).toBeGreaterThan(0);
  const lines = await page.locator(".lines-by-name > li").allTextContents();
  expect(lines).toEqual([expect.stringMatching(/^Mira.{10,}XP: 31/), expect.stringMatching(/^Torvald.{10,}XP: 11/)]);
  await page.reload();
  await soon(() => page.locator(".lines-by-name > li").allTextContents()).toEqual(lines);
});

test("the odds follow the form", async () => {
  const page = await site.open("/#/roll/learn");
  // INT 14 is +2, so DC 18 needs a 16: five faces in twenty, or 1 − (15/20)² with advantage.
  await textOf(odds(page)).toContain("Success25%");
  await unfold(page);
  await field(page, "Advantage").selectOption("Advantage");
  await textOf(odds(page)).toContain("Success43.7%");
  await field(page, "Torvald").check();
  await field(page, "Skill").fill("Elvish");
  // Torvald needs a 19, and the advantage was Mira's.
  await textOf(odds(page)).toContain("Success10%");
});

test("dice rolled by hand are applied to the sheet, announced, and can be undone", async () => {
  const page = await site.open("/");
  await button(page, "30 gp").click();
  await textOf(page.locator(".cost")).toBe("30 gp and 1 activity");
  await rollByHand(page, "7, 4");
  await textOf(page.locator("#announcer")).toContain("Mira gains 4 XP");
  expect(await page.locator(".die.d8").allTextContents()).toEqual(["7", "4"]);
  await figure(page, "Mira", "XP").toBe("35");
  await figure(page, "Torvald", "Purse").toBe("60 gp 3 sp");
  expect(await dieFields(page).first().locator("input").inputValue()).toBe("");
  await button(page, "Undo").click();
  await figure(page, "Mira", "XP").toBe("31");
  await figure(page, "Torvald", "Purse").toBe("75 gp 3 sp");
});

test("a refusal stands beside its field, in the player's words", async () => {
  const page = await site.open("/", { refusals: true });
  const beside = (name) => page.locator(".field", { has: field(page, name) }).locator(".problem");
  await field(page, "Spend").fill("45");
  await textOf(page.locator(".launch .problem")).toContain("not 45 gp");
  await field(page, "Spend").fill("");
  await button(page, "Roll").click();
  await textOf(beside("Spend")).toBe("Spend is required.");
  expect(await field(page, "Spend").getAttribute("aria-invalid")).toBe("true");
  await field(page, "Spend").fill("30");
  await rollByHand(page, "9 1");
  await textOf(page.locator(".launch .problem")).toContain("d8");
  await expectSound(page);
  await figure(page, "Mira", "XP").toBe("31");
});

test("no odds are asked for while a required field is empty", async () => {
  const page = await site.open("/#/roll/learn");
  await odds(page).waitFor();
  await page.clock.install();
  const asked = [];
  page.on("request", (request) => request.url().endsWith("/odds") && asked.push(request.postDataJSON().options.skill));
  await field(page, "Skill").fill("");
  await odds(page).waitFor({ state: "detached" });
  await page.clock.runFor(1_000);
  await field(page, "Skill").fill("Goblin");
  await soon(() => asked).toEqual(["Goblin"]);
});

test("a double tap rolls once, and a lost connection changes nothing", async () => {
  const page = await site.open("/#/roll/award", { allow: /ERR_INTERNET_DISCONNECTED/ });
  await button(page, "Award").waitFor();
  await page.context().setOffline(true);
  await button(page, "Award").click();
  await textOf(page.locator(".problem")).toContain("can't be reached");
  await page.context().setOffline(false);
  let rolls = 0;
  page.on("request", (request) => request.url().endsWith("/award") && rolls++);
  await button(page, "Award").evaluate((go) => [go.click(), go.click()]);
  await figure(page, "Mira", "XP").toBe("34");
  expect(rolls).toBe(1);
});

test("the second tap of a double tap can't reach Undo, and a real undo is shown", async () => {
  const page = await site.open("/#/roll/award", { hasTouch: true });
  await button(page, "Award").waitFor();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await button(page, "Award").tap();
  await button(page, "Undo").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button(page, "Undo").boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.clock.resume();
  await button(page, "Copy link").tap();
  await figure(page, "Mira", "XP").toBe("34");
  await button(page, "Undo").tap();
  await textOf(page.locator("main .notice").first()).toContain("Undone: ");
  await figure(page, "Mira", "XP").toBe("31");
});

test("a roll that hangs times out, and an answer that comes after leaving the view is kept", async () => {
  const page = await site.open("/#/roll/award");
  await button(page, "Award").waitFor();
  await page.clock.install();
  const held = [];
  await page.route("**/award", (route) => held.push(route));
  await button(page, "Award").click();
  await soon(() => held.length).toBe(1);
  await page.clock.runFor(21_000);
  await textOf(page.locator(".problem")).toContain("took too long");

  await button(page, "Award").click();
  await soon(() => held.length).toBe(2);
  await tab(page, "Characters").click();
  await page.getByRole("region", { name: "History" }).waitFor();
  await held[1].continue();
  await figure(page, "Mira", "XP").toBe("34");
  await page.goto("/#/roll/award");
  await textOf(result(page)).toContain("XP: 31 → 34");
});

test("a carouse's shares are asked for by name", async () => {
  const page = await site.open("/#/roll/carouse", { refusals: true });
  await unfold(page);
  const shares = page.getByRole("group", { name: "Shares" });
  await field(shares, "Torvald").fill("30");
  await field(shares, "Mira").fill("70");
  await expectSound(page);
  const [sent] = await Promise.all([page.waitForResponse("**/carouse"), button(page, "Roll").click()]);
  expect(sent.ok()).toBe(true);
  expect(sent.request().postDataJSON().options.shares).toEqual({ Mira: "70", Torvald: "30" });
});

test("a shop's stock can be ruled on by name, or all at once", async () => {
  const page = await site.open("/#/roll/shop");
  await field(page, "Town & Road").check();
  await page.getByRole("heading", { name: "Shop" }).waitFor();
  await unfold(page);
  const ruled = [];
  page.on(
    "request",
    (request) => request.url().endsWith("/odds") && ruled.push(request.postDataJSON().options.inStock),
  );
  await field(page, "In stock").selectOption({ label: "Those named" });
  await field(page, "In stock by name 1").fill("Rope");
  await soon(() => ruled.at(-1)).toEqual(["Rope"]);
  await expectSound(page);
  await field(page, "In stock").selectOption({ label: "No" });
  await soon(() => ruled.at(-1)).toBe(false);
});

test("a roll can be made and copied by keyboard alone", async () => {
  const page = await site.open("/");
  await tabTo(page, field(page, "Activity"));
  await page.keyboard.press("ArrowDown");
  await tabTo(page, field(page, "Skill"));
  await page.keyboard.type("Goblin");
  await page.keyboard.press("Enter");
  await textOf(result(page)).toContain("Goblin");
  await tabTo(page, button(page, "Copy link"));
  await page.keyboard.press("Enter");
  await button(page, "Copied link").waitFor();
});

test("the town is remembered from one activity to the next, and repeats fill a project's bar", async () => {
  const page = await site.open("/#/roll/work");
  await field(page, "Town & Road").check();
  await field(page, "Town level").fill("5");
  await pickActivity(page, "Train");
  expect(await field(page, "Town level").inputValue()).toBe("5");
  await unfold(page);
  await field(page, "Times").fill("20");
  await button(page, "Train").click();
  expect(await page.getByRole("progressbar", { name: /Gambling/ }).evaluate((bar) => bar.position)).toBe(20 / 50);
});

test("stored house rules go with each roll, and the prompt for the GM's table goes once there is one", async () => {
  const page = await site.open("/");
  const prompt = page.getByRole("link", { name: "Paste it in" });
  expect(await prompt.getAttribute("href")).toBe("#/house-rules/carouseOutcomes");
  await page.evaluate(() => {
    const data = { carouseOutcomes: [{ min: 1, text: "<b>Eels</b> again.", xp: 9 }] };
    localStorage.setItem("interlude:house-rules:shadowdark", JSON.stringify({ version: 1, data }));
  });
  await page.reload();
  await button(page, "Roll").click();
  await textOf(result(page)).toContain("<b>Eels</b> again.");
  await figure(page, "Mira", "XP").toBe("40");
  expect(await prompt.count()).toBe(0);
});

test("a custom activity is offered with the rest, and rolls", async () => {
  const before = () => {
    const darts = { title: "Throw darts", rolls: [{ ability: "dex", dc: 12 }] };
    localStorage.setItem(
      "interlude:house-rules:shadowdark",
      JSON.stringify({ version: 1, data: { activities: [darts] } }),
    );
  };
  const page = await site.open("/", { before });
  await pickActivity(page, "Throw darts");
  // DEX 16 is +3, so DC 12 needs a 9.
  await textOf(odds(page)).toContain("Success60%");
  await rollByHand(page, "9");
  await textOf(page.locator(".outcome")).toBe("Success");
});

test("a custom activity's words and signs are shown as the GM wrote them", async () => {
  const before = () => {
    const words = "Ann`s stall and Brim`s cart.";
    const outcomes = [
      { min: -4, max: -1 },
      { min: 0, outcome: "Run-in with McDuff" },
    ];
    const haggle = { title: "Haggle", summary: words, description: words, rolls: [{ dice: "1d6-5" }], outcomes };
    localStorage.setItem(
      "interlude:house-rules:shadowdark",
      JSON.stringify({ version: 1, data: { activities: [haggle] } }),
    );
  };
  const page = await site.open("/#/roll/haggle", { before });
  await textOf(odds(page)).toMatch(/Total -4.+-1.*Run-in with McDuff/);
  await textOf(page.locator(".rule")).toContain("Ann`s stall and Brim`s cart.");
  await rollByHand(page, "6");
  await textOf(page.locator(".outcome")).toBe("Run-in with McDuff");
});

test.each([
  ["no-preference", "tumble"],
  ["reduce", "none"],
])("with a motion preference of %s, the dice's animation is %s", async (reducedMotion, name) => {
  const page = await site.open("/#/roll/learn", { reducedMotion });
  await button(page, "Roll").click();
  expect(await page.locator(".die").evaluate((die) => getComputedStyle(die).animationName)).toBe(name);
});

test("If the custom activities can't be loaded, the page says so and shows no other activity's form.", async () => {
  const before = () => {
    const data = { activities: [{ title: "Darts" }] };
    localStorage.setItem("interlude:house-rules:shadowdark", JSON.stringify({ version: 1, data }));
  };
  const page = await site.open("/docs", { before, allow: /ERR_FAILED/ });
  await page.route("**/house-rules", (route) => route.abort());
  await page.goto("/#/roll/darts");
  await textOf(page.getByRole("alert")).toContain("Your own activities didn't load.");
  expect(await page.locator("form").count()).toBe(0);
  await page.unroute("**/house-rules");
  await button(page, "Reload").click();
  await page.getByRole("form", { name: "Darts" }).waitFor();
});
