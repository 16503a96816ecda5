import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { downloaded, region, shown } from "./campaign-steps.ts";
import { button, field } from "./steps.ts";

// The odds are those of the sample character Mira: level 3, STR −1, DEX +3, CON +0 and INT +2.
const site = useBrowser();
const odds = (page) => shown(page.locator('.trial .odds[aria-busy="false"]'));

/** The new row takes the focus a moment later, and would get whatever is being typed elsewhere by then. */
async function addRow(page, table) {
  await button(page, `Add a row to ${table}`).click();
  await page.locator("[name]:focus").waitFor();
}

/** Opens the builder. `at` finds a field by its place in the definition. */
async function build(title, ...parts) {
  const page = await site.open("/#/house-rules", { refusals: true });
  await button(page, "Build an activity").click();
  await field(page, "Title").fill(title);
  for (const part of parts) await page.locator(".part > summary", { hasText: part }).click();
  const at = (path) => page.locator(`[name="houseRules.activities.0.${path}"]`);
  const more = (group) =>
    page
      .getByRole("group", { name: group, exact: true })
      .locator("details")
      .first()
      .evaluate((fold) => fold.setAttribute("open", ""));
  const addInput = async (index, name, kind, choices = []) => {
    await button(page, "Add to Inputs").click();
    await at(`inputs.${index}.name`).fill(name);
    await at(`inputs.${index}.type`).selectOption({ label: kind });
    for (const [place, choice] of choices.entries()) {
      await more(`Inputs ${index + 1}`);
      await button(page.getByRole("group", { name: `Inputs ${index + 1}` }), "Add to Choices").click();
      await at(`inputs.${index}.choices.${place}`).fill(choice);
    }
  };
  const setDefault = async (index, value) => {
    await more(`Inputs ${index + 1}`);
    await at(`inputs.${index}.default`).fill(value);
  };
  const addRoll = async (ability, dc) => {
    await at("rolls.0.ability").selectOption(ability ? { label: ability } : { index: 0 });
    await at("rolls.0.dc").fill(dc);
  };
  const addOutcomes = async (...coins) => {
    for (const [index, sum] of coins.entries()) {
      if (index > 1) await addRow(page, "Outcomes");
      await at(`outcomes.${index}.coins`).fill(sum);
    }
  };
  return { page, at, more, addInput, setDefault, addRoll, addOutcomes };
}

test("The player gives a stake and picks a skill, and the cost follows the stake.", async () => {
  const { page, at, more, addInput, setDefault, addRoll, addOutcomes } = await build(
    "Wager",
    "What the player",
    "Cost, time",
  );
  await addInput(0, "Stake", "Money");
  await setDefault(0, "10");
  await addInput(1, "Game", "Check", ["dex", "str"]);
  await at("cost").fill("stake");
  await addRoll(undefined, "12");
  await more("Rolls 1");
  await at("rolls.0.using").fill("Game");
  await addOutcomes("0", "stake*2");
  // DEX +3 needs a 9. The stake comes back doubled 60% of the time.
  await odds(page).toMatch(/Success 60%.*Coins \+2 gp on average/);
  await expectSound(page);

  await button(page, "Save").click();
  await page.getByRole("link", { name: "Try: Wager" }).click();
  await field(page, "Stake").fill("20");
  await field(page, "STR").check();
  await shown(region(page, "Odds")).toMatch(/Success 40%.*Coins −4 gp on average/);
});

test("A DC is rolled, and a die is added to the check.", async () => {
  const { page, at, more, addRoll } = await build("Pit fight");
  await addRoll("CON", "5+2d10");
  // The chance of reaching each DC, summed over the faces of its dice. A natural 20 always succeeds, and a 1 fails.
  let [plain, withDie] = [0, 0];
  const chance = (needed) => Math.min(Math.max(21 - needed, 1), 19) / 20;
  for (let dice = 0; dice < 100; dice++) {
    const dc = 5 + (dice % 10) + 1 + Math.floor(dice / 10) + 1;
    plain += chance(dc) / 100;
    for (let face = 1; face <= 4; face++) withDie += chance(dc - face) / 400;
  }
  // The page shows a tenth of a percent.
  const isShown = (odd) => (text) => Math.abs(Number(/Success ([\d.]+)%/.exec(text)?.[1]) - 100 * odd) < 0.051;
  await odds(page).toSatisfy(isShown(plain));
  await more("Rolls 1");
  await at("rolls.0.plus").fill("1d4");
  await odds(page).toSatisfy(isShown(withDie));
});

test("A job pays by the day, by task level, rank and four degrees of success.", async () => {
  const { page, at, addInput, setDefault, addRoll, addOutcomes } = await build(
    "Day labour",
    "What the player",
    "Tables of numbers",
    "Cost, time",
  );
  await addInput(0, "Task", "Number");
  await setDefault(0, "2");
  await addInput(1, "Rank", "Choice", ["novice", "master"]);
  await setDefault(1, "master");
  await addInput(2, "Shifts", "Number");
  await setDefault(2, "5");
  await button(page, "Add to Lookups").click();
  await at("lookups.0.name").fill("pay");
  await at("lookups.0.grid").fill("task, novice, master\n1, 1 gp, 2 gp\n2, 3 gp, 4 gp\n3, 5 gp, 8 gp");
  await at("time.days").fill("shifts");
  await addRoll("INT", "12+task");
  await at("degrees").check();
  await addOutcomes("0", "shifts*1 sp", "shifts*pay(task, rank)", "shifts*pay(task+1, rank)");
  // INT +2 against DC 14: 1 and 2 miss by 10, 3 to 11 fail, 12 to 19 succeed, and a 20 moves a step up.
  // The pay averages 45% of 5 sp, 40% of 20 gp and 5% of 40 gp.
  await odds(page).toMatch(
    /Critical failure 10% Failure 45% Success 40% Critical success 5%.*Coins \+10 gp 2 sp [23] cp/,
  );
});

test("A complication has its own chance and table.", async () => {
  const { page, at } = await build("Fence goods", "Complications");
  await at("complication.chance").fill("10");
  for (const [index, fine] of ["-10", "-30"].entries()) {
    await addRow(page, "Complications");
    await at(`complication.rows.${index}.min`).fill(`${index + 1}`);
    await at(`complication.rows.${index}.coins`).fill(fine);
  }
  await odds(page).toMatch(/Coins −2 gp on average.*Chance of complication 10%/);
});

test("Several take part in a secret roll.", async () => {
  const { page, at, addRoll } = await build("Case the joint", "Company and secrecy");
  await addRoll("DEX", "14");
  await at("group").selectOption({ label: "Each" });
  await at("secret").check();
  await odds(page).toContain("Success 50%");
  await button(page, "Save").click();
  await page.getByRole("link", { name: "Try: Case the joint" }).click();
  await page.getByRole("heading", { name: "Case the joint" }).waitFor();
  await button(page, "Roll").click();
  await soon(() => page.locator(".roll").allTextContents()).toEqual([
    expect.stringMatching(/Mira.*GM's roll/),
    expect.stringMatching(/Torvald.*GM's roll/),
  ]);
});

test("A pack is previewed, added, downloaded, removed, and opened in another browser.", async () => {
  const page = await site.open("/#/house-rules");
  await field(page, "Fifth edition").check();
  await button(page, "Look at Low company").click();
  await textOf(region(page, "Packs")).toMatch(/Carouse\. \w.*Work\. \w.*Prize fighting\..*Gamble\..*Heist\./);
  await button(page, "Add the pack").click();
  await page.getByText("Share these rules as a pack").click();
  const file = { name: "pack.json", mimeType: "", buffer: await downloaded(page, "Download the pack") };
  await field(page, "Open a pack").setInputFiles(file);
  await button(page, "Remove the pack").click();
  await page.getByRole("link", { name: "Try: Heist" }).waitFor({ state: "detached" });

  const other = await site.open("/#/house-rules", { refusals: true });
  await field(other, "Open a pack").setInputFiles(file);
  await textOf(region(other, "Packs").locator(".problem")).toContain('for the rule set "5e"');
  await field(other, "Fifth edition").check();
  await field(other, "Open a pack").setInputFiles(file);
  await button(other, "Add the pack").click();
  await button(other, "Look at House rules").waitFor();
  await other.getByRole("link", { name: "Try: Heist" }).click();
  await region(other, "Odds").waitFor();
});
