import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { button, figure } from "./steps.ts";

const site = useBrowser();

const CAROUSING = `Our carousing table
d8 Outcome
1-4 You wake in a barn. Gain 2 XP and lose 50% of
your wealth.
5+ You win the <b>eel</b> fair. Gain 9 XP and a luck token.`;

const kept = (page, ruleset) =>
  page.evaluate((id) => JSON.parse(localStorage.getItem(`interlude:house-rules:${id}`))?.data ?? {}, ruleset);

async function open(title = "Shadowdark") {
  const page = await site.open("/#/house-rules", { refusals: true });
  await page.getByRole("radio", { name: title }).check();
  await page.getByRole("heading", { name: "Defaults" }).waitFor();
  return page;
}

async function save(page, done) {
  await button(page, "Save").click();
  await textOf(page.locator(".saved")).toContain(done);
}

async function change(page, search, value) {
  await page.getByLabel("Search the defaults").fill(search);
  await soon(() => page.locator(".ruling").count()).toBe(1);
  await page.locator(".ruling summary").click();
  await page.getByLabel("Value").fill(value);
  await page.keyboard.press("Enter");
  await textOf(page.locator(".ruling summary")).toContain("Changed");
}

test("A default is found, refused beside its field, changed, reset and restored, by keyboard alone.", async () => {
  const page = await open();
  await page.getByLabel("Search the defaults").fill("most MEMBERS");
  await soon(() => page.locator(".ruling").count()).toBe(1);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("Value").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("99");
  await page.keyboard.press("Enter");
  await textOf(page.locator(".ruling .field")).toContain("must be at most 24");
  expect(await kept(page, "shadowdark")).toEqual({});
  await expectSound(page);

  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await textOf(page.locator(".ruling summary:focus")).toMatch(/†\s*Changed\s*9/);
  expect(await kept(page, "shadowdark")).toEqual({ carouseMostMembers: 9 });

  await page.keyboard.press("Enter");
  await button(page, "Reset to default").press("Enter");
  await soon(() => kept(page, "shadowdark")).toEqual({});
  await button(page, "Undo").press("Enter");
  await soon(() => kept(page, "shadowdark")).toEqual({ carouseMostMembers: 9 });
});

test("Every default of every rule set is listed in words, and its form gives it back unchanged.", async () => {
  const page = await open();
  const catalogue = await (await page.request.get("/v1/rulesets")).json();
  for (const { id, title, houseRules } of catalogue) {
    await page.getByRole("radio", { name: title }).check();
    const own = houseRules.filter(
      (rule) => !/^(activities|prices|encounterTables)$/.test(rule.id) && rule.schema.control !== "table",
    );
    await soon(() => page.locator(".ruling").count()).toBe(own.length);
    await page.evaluate(() => {
      for (const details of document.querySelectorAll(".ruling")) details.setAttribute("open", "");
    });
    await soon(() => page.locator(".ruling form").count()).toBe(own.length);
    expect(await page.locator("main").innerText()).not.toMatch(/[{}[\]]|undefined/);
    await expectSound(page);
    await page.evaluate(() => {
      for (const form of document.forms) form.requestSubmit();
    });
    await soon(() => page.locator(".ruling form").count()).toBe(0);
    expect(await kept(page, id)).toEqual({});
  }
});

test("A GM who is prompted pastes a carousing table, mends a proposed effect, and the next carouse uses it.", async () => {
  const page = await open();
  await textOf(page.locator(".rule-list li").first()).toContain("Interlude's own");
  await button(page, "Paste yours: Carousing outcomes").click();
  const paste = page.getByLabel("Paste or drop a table");
  await paste.fill("1-3 A barn\n6+ A fair");
  await textOf(page.locator(".paste .problem")).toContain("no row covers 4–5");
  await button(page, "Save").click();
  await soon(() => paste.evaluate((area) => area === document.activeElement)).toBe(true);

  await paste.fill(CAROUSING);
  await textOf(page.locator(".paste .notice")).toContain("2 rows read");
  const rows = page.locator(".table-row");
  await textOf(rows.first()).toMatch(/1–4.*barn.*XP: 2.*50/);
  await textOf(rows.last()).toMatch(/5\+.*the eel fair.*XP: 9.*Luck token/);
  await rows.first().click();
  await page.getByLabel("XP", { exact: true }).fill("many");
  await button(page, "Save").click();
  await textOf(page.locator(".mending .problem")).toBe("XP must be a number.");
  await expectSound(page);
  await page.getByLabel("XP", { exact: true }).fill("9");
  await save(page, "Saved: Carousing outcomes");

  await page.goto("/#/roll/carouse");
  await page.locator("button[type=submit]").click();
  await textOf(page.locator(".result")).toMatch(/gains 9 XP.*the GM's table/);
});

test("Encounters by terrain, contact types and a price list are read from a paste, a file and a drop.", async () => {
  const page = await open();
  await button(page, "Paste yours: Encounters by land and terrain").click();
  await page.locator("textarea").fill("1-6 Crows");
  await textOf(page.locator(".table-rows")).toContain("Crows");
  await page.getByLabel("Where", { exact: true }).selectOption({ label: "Difficult terrain (0 rows)" });
  const difficult = page.getByRole("group", { name: "Difficult terrain", exact: true });
  await difficult.locator("textarea").fill("| d4 | Meets |\n|--|--|\n| 1-3 | Wolves |\n| 4 | A troll |");
  await textOf(difficult.locator(".table-rows")).toContain("A troll");
  await expectSound(page);
  await save(page, "Encounters");
  expect((await kept(page, "shadowdark")).encounterTables).toMatchObject({
    everywhere: { rows: [{ text: "Crows" }] },
    difficult: { dice: "1d4", rows: [{ text: "Wolves" }, { min: 4 }] },
  });

  await page.getByRole("radio", { name: "Town & Road" }).check();
  await button(page, "Paste yours: Contact types").click();
  // The list that is being left has a file field too.
  await page.getByLabel("Paste or drop a table").waitFor();
  const buffer = Buffer.from("\ufeffRoll;Type\r\n1-5;smuggler\r\n6;spy\r\n");
  await page.locator("input[type=file]").setInputFiles({ name: "types.csv", mimeType: "text/csv", buffer });
  await textOf(page.locator(".table-rows")).toContain("smuggler");
  await save(page, "Contact types");

  await button(page, "Paste yours: Price list").click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Item,Cost\nRope,1 gp\nTorch,5 sp"], "prices.csv"));
    return transfer;
  });
  await page.locator("textarea").dispatchEvent("drop", { dataTransfer });
  await textOf(page.locator(".table-rows")).toMatch(/Rope.*1 gp.*Torch.*5 sp/);
  await save(page, "Price list");
  expect(await kept(page, "townroad")).toMatchObject({
    contactTypes: { rows: [{ text: "smuggler" }, { text: "spy" }] },
    prices: [{ name: "Rope" }, { name: "Torch", cost: "5 sp" }],
  });
});

test.each(["Shadowdark", "Splat", "Town & Road"])(
  "The %s example shows its odds, is saved, and can be rolled.",
  async (title) => {
    const page = await open(title);
    await button(page, "Build an activity").click();
    await button(page, "Start from this example").click();
    await textOf(page.locator(".trial .odds")).toContain("%");
    await expectSound(page);
    const name = await page.getByLabel("Title").inputValue();
    await save(page, `Saved: ${name}`);
    await page.getByRole("link", { name: `Try: ${name}` }).click();
    await page.getByRole("heading", { name }).waitFor();
    await page.locator("button[type=submit]").click();
    await textOf(page.locator(".result .summary")).toContain(name);
  },
);

test("An activity is built from nothing, outlasts a reload, and can be renamed, removed and brought back.", async () => {
  const page = await open();
  await button(page, "Build an activity").click();
  await page.getByLabel("Title").fill("Arm wrestling");
  await page.getByLabel("DC", { exact: true }).fill("10");
  await textOf(page.locator(".table-rows").first()).toMatch(/Failure.*Coins.*Success.*Coins/);
  await page.getByRole("textbox", { name: "Coins" }).last().fill("1d0 gp");

  await button(page, "Discard changes").click();
  await button(page, "Undo").click();
  await page.reload();
  await button(page, "Save").click();
  await textOf(page.locator(".mending .problem")).toMatch(/^Coins: .*no sides/);
  await textOf(page.locator(".pinned .problem")).toMatch(/^Outcomes 2, Coins/);
  await expectSound(page);
  await page.getByRole("textbox", { name: "Coins" }).last().fill("1d6 gp");
  // Mira's STR is 9, so she needs an 11.
  await textOf(page.locator(".trial .odds")).toMatch(/Success\s*50%.*\+1 gp 7 sp 5 cp/);
  await save(page, "Saved: Arm wrestling");

  await button(page, "Edit: Arm wrestling").click();
  await page.getByLabel("Title").fill("Wrist wrestling");
  await save(page, "Saved: Wrist wrestling");
  const activities = [
    {
      id: "arm-wrestling",
      title: "Wrist wrestling",
      rolls: [{ ability: "str", dc: 10 }],
      outcomes: [
        { min: 0, outcome: "failure" },
        { min: 1, outcome: "success", coins: "1d6 gp" },
      ],
    },
  ];
  expect(await kept(page, "shadowdark")).toEqual({ activities });

  await button(page, "Edit: Wrist wrestling").click();
  await button(page, "Remove").click();
  await soon(() => kept(page, "shadowdark")).toEqual({});
  await button(page, "Undo").click();
  await soon(() => kept(page, "shadowdark")).toEqual({ activities });
});

test("A form's time and an imported sheet's defaults follow the house rules.", async () => {
  const page = await open("Splat");
  await change(page, "Rations in the bag", "4");
  await page.goto("/#/characters");
  await page.getByLabel("Paste a character").fill(JSON.stringify({ name: "Ann", ruleset: "splat" }));
  await figure(page, "Ann", "Bag capacity").toBe("4");

  await page.goto("/#/house-rules");
  await page.getByRole("radio", { name: "Town & Road" }).check();
  await change(page, "repaying a favour takes", "2");
  await page.goto("/#/roll/favor");
  const form = page.getByRole("form");
  await textOf(form.locator(".stack > p").first()).toMatch(/House rules apply.*repaying a favour takes: 2/);
});

test("An activity with a built-in one's title replaces it only after asking, and that can be undone.", async () => {
  const page = await open("Fifth edition");
  await button(page, "Build an activity").click();
  await page.getByLabel("Title").fill("Train");
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  await button(page, "Save").click();
  await textOf(page.locator(".pinned .problem")).toContain("give your activity another title");
  expect(asked).toEqual(["Fifth edition has its own Train. Replace it with yours?"]);
  await save(page, "Saved: Train");
  await page.getByText("It replaces the built-in one.").waitFor();
  await button(page, "Undo").click();
  await soon(() => kept(page, "5e")).toEqual({});
});
