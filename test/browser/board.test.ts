import { expect, test } from "vitest";
import { DESKTOP, expectSound, soon, useBrowser } from "../support/browser.ts";
import { chip, link, offer, region, row, seat, shown, take, turnTo, waiting } from "./campaign-steps.ts";
import { season } from "./season.ts";
import { button, field, tabTo } from "./steps.ts";

const site = useBrowser();

/** How many of these lie wholly on the screen, and above the tabs unless they are one. */
const countInView = (locator) =>
  locator.evaluateAll((all) => {
    const foot = document.querySelector(".tabs").getBoundingClientRect().top;
    const isInView = (each) => each.closest(".tabs") || each.getBoundingClientRect().bottom <= foot;
    return all.filter((each) => each.checkVisibility() && isInView(each)).length;
  });

test("The GM's first screen shows at least six characters and at most twenty controls, and stays in the campaign.", async () => {
  const { campaign, gm, bo } = await season(site.server);
  await gm.post("/downtime", { characters: ["everyone"] });
  await gm.post("/characters/Torvald/adjust", { hp: -8 });
  await bo.post("/characters/Torvald/adjust", { coins: 10 });
  const page = await seat(site, campaign, gm);
  await link(page, "1 waiting").waitFor();
  expect(await countInView(page.locator(".roster a"))).toBeGreaterThanOrEqual(6);
  const controls = page.locator("a, button, summary, input, select, textarea").filter({ visible: true });
  expect(await controls.count()).toBeLessThanOrEqual(20);
  expect(await link(page, "End session").count()).toBe(1);
  await shown(region(page, "Wolves")).toMatch(
    /^Wolves in Fallow · stash 0 gp Mira Lv 3 220 gp 14\/14 HP Ann · \d+ XP · 1 activity left/,
  );
  await shown(row(page, "Torvald")).toMatch(/3\/11 HP Bo · 6 XP · poisoned/);
  const addresses = await page.locator("a").evaluateAll((all) => all.map(({ hash }) => hash));
  expect(addresses.filter((address) => !address.startsWith(`#/campaign/${campaign.id}/`))).toEqual([]);
  await expectSound(page);
  await page.setViewportSize(DESKTOP);
  await expectSound(page);
});

test("With two parties, End session asks which, pays only that one, and is undone in one step.", async () => {
  const { campaign, gm } = await season(site.server);
  const page = await seat(site, campaign, gm);
  await link(page, "End session").click();
  await field(page, "XP for each").waitFor();
  expect(await page.locator("form :checked").count()).toBe(0);
  await chip(page, "Who", "Wolves").check();
  await field(page, "Coins to split").fill("999");
  await chip(page, "Who", "Ravens").check();
  await soon(() => field(page, "Coins to split").inputValue()).toBe("");

  await field(page, "XP for each").fill("3");
  await field(page, "Coins to split").fill("120");
  for (const [index, name] of ["Crown", "Wand"].entries()) {
    await button(page, "Add to Loot").click();
    await page.locator(`[name="items.${index}.name"]`).fill(name);
  }
  await page.reload();
  await shown(page.locator(".preview")).toContain("Wren");
  await expectSound(page);
  await shown(await take(page)).toMatch(/Wren XP: 6 → 9 Coins: 4 gp → 34 gp/);
  await page.reload();
  await shown(page.getByRole("article")).toMatch(/Crown.*Wand/);
  await expectSound(page);
  expect(await gm.sheet("Mira")).toMatchObject({ xp: 6, coins: { gp: 220 } });

  await link(page, "Undo").click();
  await shown(await take(page)).toMatch(/Wren XP: 9 → 6/);
  await link(page, "Done").click();
  await shown(row(page, "Wren")).toContain("4 gp");
});

test("End session counts once if its answer is lost, and the GM reloads and taps again.", async () => {
  const { campaign, gm } = await season(site.server);
  const page = await seat(site, campaign, gm, { allow: /net::ERR_/ });
  await page.route("**/menu/take", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await link(page, "End session").click();
  await chip(page, "Who", "Wolves").check();
  await field(page, "XP for each").fill("3");
  await page.locator("button.go").click();
  await soon(async () => (await gm.sheet("Mira")).xp).toBe(9);
  await page.reload();
  await page.getByText("it still counts only once").waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await shown(await take(page)).toContain("Mira XP: 6 → 9");
  expect((await gm.sheet("Mira")).xp).toBe(9);
});

test("A player who opens the site finds their character and what they missed, until they have seen it on any device.", async () => {
  const { campaign, gm, ann } = await season(site.server);
  await ann.post("/news/seen");
  const horse = await ann.post("/characters/Mira/adjust", { items: [{ name: "Warhorse" }] });
  const phone = await seat(site, campaign, ann);
  await phone.goto("/docs");
  await gm.post("/decline", { entry: horse.id, reason: "Not in this town." });
  const items = [{ name: "Wand", to: "Mira" }];
  await gm.post("/sessions", {
    characters: ["Wolves"],
    xp: 4,
    items,
    note: "We opened the barrow.",
    downtime: { days: 7 },
  });
  await gm.post("/characters/Mira/adjust", { coins: -60, note: "A fine" });

  await phone.goto("/");
  await shown(region(phone, "Mira")).toMatch(/In Fallow 160 gp · 10 XP · 14\/14 HP/);
  await shown(region(phone, "Since you were here")).toMatch(
    /A fine.*220 gp → 160 gp.*We opened the barrow.*XP: 6 → 10.*Wand.*declined.*Not in this town/i,
  );
  await link(region(phone, "You can"), "Carouse").waitFor();
  await expectSound(phone);
  await button(phone, "Got it").click();
  await region(phone, "Since you were here").waitFor({ state: "detached" });

  await gm.post("/gifts", { to: "Mira", coins: 5 });
  const laptop = await seat(site, campaign, ann);
  await shown(region(laptop, "Since you were here")).toContain("5 gp");
  expect(await laptop.locator(".news-item").count()).toBe(1);
});

test("Waiting counts only what waits for me, shows a new sheet as a sheet, and gives each result in place.", async () => {
  const { campaign, gm, ann, bo } = await season(site.server);
  await bo.act("carouse", ["Torvald", "Mira"], { spend: 30 });
  await bo.post("/characters", { character: { name: "Cole", items: [{ name: "Axe" }] }, party: "Ravens" });
  for (const coins of [1, 2]) await ann.post("/characters/Mira/adjust", { coins });
  const [page, player] = await Promise.all([seat(site, campaign, gm), seat(site, campaign, ann)]);
  await link(player, "1 waiting").waitFor();
  await link(page, "3 waiting").click();
  await shown(waiting(page, "New character").locator(".sheet")).toMatch(/Level 1.*Items Axe/i);
  await button(waiting(page, "Carouse"), "Overrule Ann").waitFor();
  expect(await button(waiting(page, "Carouse"), "Approve").count()).toBe(0);
  await expectSound(page);

  await button(waiting(page, "New character"), "Approve").click();
  await shown(page.getByRole("article").first()).toMatch(/Cole joins.*Approved by GM/);
  await button(page, "Approve all 2").click();
  await shown(page.locator(".leaf [role=status]")).toMatch(/Skipped: .*Carouse.*consent of Mira/);
  await page.reload();
  await soon(() => page.getByRole("article", { name: /^Result/ }).count()).toBe(3);
  expect((await gm.sheet("Mira")).coins.gp).toBe(223);

  await button(player, "Agree").click();
  await shown(player.getByRole("article", { name: "Result of Carouse", exact: true })).toMatch(
    /Torvald .*XP.*Mira .*XP/,
  );
});

test("The GM overrules a player only through a step that names the player and the cost.", async () => {
  const { campaign, gm, bo } = await season(site.server);
  await bo.act("carouse", ["Torvald", "Mira"], { spend: 30, shares: { Torvald: 0, Mira: 30 } });
  const page = await seat(site, campaign, gm);
  await link(page, "Requests").click();
  await button(page, "Overrule Ann").click();
  await shown(page.locator(".confirm")).toMatch(/Ann.*30 gp/);
  await page.getByRole("button", { name: /^Yes, / }).click();
  await page.getByRole("article", { name: "Result of Carouse", exact: true }).waitFor();
});

test("The GM finds where a ring came from, reads the recap, and undoes an entry with those in its way.", async () => {
  const { campaign, gm } = await season(site.server);
  await gm.post("/gifts", { to: "Wren", items: [{ name: "Opal ring" }], note: "From the barrow" });
  await gm.post("/gifts", { from: "Wren", to: "Pell", items: [{ name: "Opal ring" }] });
  await gm.post("/sessions", { characters: ["Ravens"], xp: 1, note: "The keep fell." });
  const page = await seat(site, campaign, gm);
  await turnTo(page, "Log");
  await link(page, "Recap").click();
  await shown(region(page, "Recap")).toMatch(/Opal ring.*The keep fell/);
  expect(await region(page, "Recap").textContent()).not.toContain("New character");
  await field(page, "Other days").check();
  await field(page, "To").fill("2 Frost");
  await shown(region(page, "Recap")).toMatch(/New character\. Mira(?!.*The keep fell)/);
  await expectSound(page);

  await turnTo(page, "Log");
  await field(page, "Search the log").fill("ring");
  await soon(() => page.locator(".ledger > li").count()).toBe(2);
  const origin = page.locator(".ledger > li").last();
  await origin.locator("summary").click();
  await shown(origin).toContain("From the barrow");
  await link(origin, "Undo it with 1 later entry").click();
  await shown(page.locator(".preview")).toMatch(/In the way: entry \d+ \(Gift: Wren and Pell\)/);
  await take(page);
  expect([(await gm.sheet("Wren")).items, (await gm.sheet("Pell")).items]).toEqual([[], []]);
});

test("A new character is asked for their party, and the samples are not offered.", async () => {
  const { campaign, gm } = await season(site.server);
  const page = await seat(site, campaign, await campaign.join("Cy"));
  await link(page, "Add a character").click();
  await chip(page, "Which party do they join?", "Ravens").check();
  await link(page, "Type one in").waitFor();
  expect(await page.getByText("Kept in this browser").count()).toBe(0);
  await link(page, "Type one in").click();
  await field(page, "Name").fill("Cole");
  await button(page, "Save").click();
  await waiting(page, "New character").waitFor();
  await gm.post("/approve-all");
  await shown(region(page, "Cole")).toContain("Ravens");
});

test("A party is formed, a character is buried, and their gear goes to the stash, all from the rows.", async () => {
  const { campaign, gm } = await season(site.server);
  const page = await seat(site, campaign, gm);
  await offer(page, "New party");
  await field(page, "Name").fill("Moles");
  for (const name of ["Mira", "Oda"]) await page.locator("form").getByLabel(name).check();
  await take(page);
  await link(page, "Done").click();
  await shown(region(page, "Moles")).toMatch(/Mira.*Oda/);

  await row(page, "Mira").click();
  await offer(page, "Mark as dead");
  await take(page);
  await link(page, "Done").click();
  await turnTo(page, "Table");
  await page.getByText("The dead and the retired").click();
  await row(page, "Mira").click();
  await offer(page, "Give everything");
  await field(page, "The stash").check();
  await take(page);
  await turnTo(page, "Table");
  await page.getByRole("link", { name: /^Moles/ }).click();
  await shown(region(page, "Moles")).toContain("Stash: 220 gp, 6 rations and Rope.");
  await expectSound(page);
});

test("The day is set by its date, and a change to the months asks first.", async () => {
  const { campaign, gm } = await season(site.server);
  const page = await seat(site, campaign, gm, { refusals: true });
  await turnTo(page, "Manage");
  await page.locator(".menu").getByText("Settings", { exact: true }).click();
  await field(page, "Date").fill("14 Thaw");
  await button(page, "Save the settings").click();
  await soon(async () => (await gm.get()).day).toBe(104);
  await page.locator('[name="calendar.months.0.days"]').fill("20");
  await button(page, "Save the calendar").click();
  await page.locator(".problem").waitFor();
  expect((await gm.get()).date).toBe("14 Thaw");
  await region(page, "Calendar").locator("button.danger").click();
  await shown(page.locator(".banner")).toContain("24 Thaw");
});

test("The keyboard alone approves, opens downtime and rolls, and never loses its place.", async () => {
  const { campaign, gm, ann } = await season(site.server);
  await ann.post("/characters/Mira/adjust", { coins: 1 });
  const page = await seat(site, campaign, gm);
  const press = async (locator, key = "Enter") => {
    await locator.waitFor();
    await tabTo(page, locator);
    await page.keyboard.press(key);
  };
  const focused = () => soon(() => page.evaluate("document.activeElement.ariaLabel"));
  await press(link(page, "1 waiting"));
  await press(button(page, "Approve"));
  await focused().toMatch(/^Result of/);
  await press(link(page, "Table"));
  await press(link(page, "Open downtime"));
  await press(chip(page, "Who", "Wolves"), "Space");
  await press(field(page, "Days"), "7");
  await page.keyboard.press("Enter");
  await press(link(page, "Done"));
  await press(row(page, "Mira"));
  await press(link(page, "Carouse"));
  await press(button(page, "30 gp"));
  await press(page.locator("button.go"));
  await focused().toBe("Result of Carouse");
});

test("A sole item starts picked, one of several does not, and the table offers to add a character.", async () => {
  const { campaign, gm, ann } = await season(site.server);
  const page = await seat(site, campaign, ann);
  await offer(page, "Give an item");
  await soon(() => page.locator("form .chip:has(:checked)").allInnerTexts()).toEqual([expect.stringMatching(/^Rope/)]);
  expect(await page.locator(".problem").count()).toBe(0);
  await field(page, "Torvald").check();
  await take(page);
  await turnTo(page, "Table");
  await link(page, "Add a character").waitFor();
  await link(await seat(site, campaign, gm), "Add a character").waitFor();
  expect((await gm.get()).pending).toEqual([]);
  expect((await gm.sheet("Torvald")).items).toMatchObject([{ name: "Rope" }]);
});

test("A sheet that waits for approval is shown with the campaign's counters.", async () => {
  const { campaign, gm, ann } = await season(site.server);
  await gm.set({ houseRules: { counters: [{ name: "Renown" }] } });
  await ann.post("/characters", { character: { name: "Cole", counters: { Renown: 3 } }, party: "Wolves" });
  const page = await seat(site, campaign, gm);
  await link(page, "1 waiting").click();
  await shown(page.locator('.waiting dt:text-is("Renown") + dd')).toBe("3");
});
