// Every form is used twice in a row, for different characters. Nothing from the first use may reach the second.
import { expect, test } from "vitest";
import { RULESETS } from "../../src/rules/index.ts";
import { expectSound, soon, useBrowser } from "../support/browser.ts";
import { go, seat } from "./campaign-steps.ts";
import { season } from "./season.ts";
import { button, field, pickActivity, unfold } from "./steps.ts";

const site = useBrowser();

/** All that a form holds, in view or not, but for the dice, whose fields follow the odds. */
const valuesIn = (form) =>
  form.evaluate((element) =>
    [...element.querySelectorAll("input, select, textarea")]
      .filter((input) => !input.closest(".die-field"))
      .map((input) => (/radio|checkbox/.test(input.type) ? input.checked : input.value)),
  );

/** A fresh form holds nothing but a tick for each question that has only one answer. */
const soleTicks = ({ asks }) => asks.filter(({ kind, total }) => kind === "one" && total === 1).map(() => true);

/** Puts a value in every field, also in those that are folded away. */
const scribble = (form) =>
  form.evaluate(async (element) => {
    for (const input of element.querySelectorAll("input[type=text], input[type=checkbox], textarea")) {
      if (input.type === "checkbox") input.click();
      else Object.assign(input, { value: "7" }).dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
    }
  });

test.each(RULESETS)(
  "Every activity of $title rolls, and starts afresh afterwards and for another character.",
  { timeout: 240_000 },
  async ({ id, title: game, activities, sheet, sample: [first, second = { ...first, name: "Twin" }] }) => {
    const characters = [first, second].map((each, at) => ({ id: `sample-${at}`, sheet: sheet.parse(each) }));
    const roster = JSON.stringify({ version: 1, data: { characters, party: ["sample-0", "sample-1"] } });
    const before = `localStorage.setItem("interlude:characters:${id}", ${JSON.stringify(roster)})`;
    const page = await site.open("/", { refusals: true, before });
    await field(page, game).check();
    for (const { title, who } of activities) {
      await pickActivity(page, title);
      const form = page.getByRole("form", { name: title, exact: true });
      const chip = (name) => page.getByRole("group", { name: /^Who/ }).getByLabel(name);
      const toSecond = () => (who === "party" ? chip(first.name).uncheck() : chip(second.name).check());
      await toSecond();
      const blankForSecond = await valuesIn(form);
      await chip(first.name).check();
      const blankForFirst = await valuesIn(form);
      expect(await form.locator(".problem").count(), title).toBe(0);

      await unfold(page);
      await field(form, "Times").fill("1");
      await form.locator(".go").click();
      const result = page.getByRole("article", { name: `Result of ${title}`, exact: true });
      await result.waitFor();
      expect(await field(form, "Times").inputValue(), title).toBe("");
      await expectSound(page, { dark: title === activities[0].title });
      await button(result, "Undo").press("Enter");
      await soon(() => valuesIn(form)).toEqual(blankForFirst);

      await scribble(form);
      expect(await valuesIn(form), title).not.toEqual(blankForFirst);
      await toSecond();
      expect(await valuesIn(form), title).toEqual(blankForSecond);
      await chip(first.name).check();
    }
  },
);

test("A thief's hit die is not rolled for the next character, and covered shares end with their carouse.", async () => {
  const page = await site.open("/#/characters", { refusals: true });
  const sheets = [
    { name: "Pell", xp: 10, coins: { gp: 2 } },
    { name: "Ilse", xp: 10, coins: { gp: 500 }, hitDie: "d8" },
  ];
  for (const sheet of sheets) {
    await field(page, "Paste a character").fill(JSON.stringify({ ruleset: "shadowdark", ...sheet }));
    await page.getByRole("region", { name: sheet.name }).waitFor();
  }
  await page.goto("/#/roll/level-up");
  await field(page, "Pell").check();
  await page.locator('[name="options.hitDie"]').fill("d4");
  await page.locator(".go").click();
  await page.locator(".die.d4").waitFor();
  await field(page, "Ilse").check();
  await page.locator(".go").press("Enter");
  await page.locator(".die.d8").waitFor();

  await pickActivity(page, "Carouse");
  await button(page, "Let the others cover it").click();
  await page.getByText(/Also set: Shares/).waitFor();
  const asked = [];
  page.on(
    "request",
    (request) => request.url().endsWith("/carouse/odds") && asked.push(request.postDataJSON().options),
  );
  await page.locator(".go").click();
  await page.getByRole("article", { name: "Result of Carouse" }).waitFor();
  await expect.poll(() => Object.keys(asked.at(-1) ?? { shares: [] }), { timeout: 20_000 }).not.toContain("shares");
  expect(await page.getByText(/Also set: Shares/).count()).toBe(0);
});

test.each([
  ["character", "Mira", "Garrick"],
  ["party", "Wolves", "Ravens"],
])(
  "Every offer for a %s starts afresh after it is taken, and for another.",
  { timeout: 240_000 },
  async (kind, ...names) => {
    const { campaign, gm } = await season(site.server);
    await gm.post("/downtime", { characters: ["everyone"] });
    for (const to of ["Wolves", "Ravens", "Garrick"])
      await gm.post("/gifts", { to, coins: 200, items: [{ name: "Idol", cost: 5 }] });
    const page = await seat(site, campaign, gm, { refusals: true });
    const [firsts, seconds] = await Promise.all(
      names.map(async (name) => (await gm.get(`/menu?${kind}=${name}`)).offers),
    );
    const form = page.locator("form");
    const open = async (offer) => {
      await go(page, "log");
      await go(page, "do", offer.id);
      await form.locator(".eyebrow", { hasText: offer.about.name }).waitFor();
      return valuesIn(form);
    };

    let taken = 0;
    for (const offer of firsts.filter(({ asks }) => asks.length > 0)) {
      const other = seconds.find(({ name }) => name === offer.name);
      await open(offer);
      for (const { title, choices, kind: asked } of offer.asks) {
        if (asked === "one" || asked === "several")
          await form.getByRole("group", { name: title }).locator("input").first().check();
        else await field(form, title).fill(`${choices[0]?.value ?? 7}`);
      }
      expect((await valuesIn(form)).some(Boolean), offer.title).toBe(true);
      if (other) expect((await open(other)).filter(Boolean), offer.title).toEqual(soleTicks(other));

      await open(offer);
      const { head } = await gm.get();
      await form.locator(".go").click();
      await page.locator("article, .problem").first().waitFor();
      // Some answers are refused, such as the purchase of a thing that has no price.
      if ((await gm.get()).head === head) continue;
      taken++;
      await gm.call("POST", "/undo", { entry: head + 1 });
      for (const next of other ? [other, offer] : [offer])
        expect((await open(next)).filter(Boolean), offer.title).toEqual(soleTicks(next));
    }
    expect(taken).toBeGreaterThan(5);
  },
);
