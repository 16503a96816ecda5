import { expect, test } from "vitest";
import { expectSound, soon, useBrowser } from "../support/browser.ts";
import { filledCampaign, newCampaign } from "../support/campaign.ts";
import { downloaded, live, MIRA, manage, region, row, seat, shown } from "./campaign-steps.ts";
import { button } from "./steps.ts";

const site = useBrowser();

/** Closes the tab once the first rows of an export have arrived, and opens another. */
async function strandedImport() {
  const campaign = await newCampaign(site.server);
  await campaign.join("Ann", MIRA);
  const items = Array.from({ length: 200 }, (_, at) => ({ name: `${"Trinket ".repeat(12)}${at}` }));
  for (let at = 0; at < 8; at++) await campaign.add(campaign.gm, { name: `Hireling ${at}`, items });
  const buffer = Buffer.from(JSON.stringify(await campaign.gm.get("/export")));
  const choose = (page) =>
    page.getByLabel("Choose an export").setInputFiles({ name: "fallow.json", mimeType: "application/json", buffer });

  const first = await site.open("/#/campaign");
  let parts = 0;
  await first.route("**/campaigns/*/import", (route) => ++parts <= 2 && route.continue());
  await choose(first);
  await soon(() => parts).toBe(3);
  const page = await first.context().newPage();
  await first.close();
  await page.goto("/#/campaign");
  await shown(page.locator(".notice")).toContain("fallow.json is unfinished");
  const [begun] = await page.evaluate(() => JSON.parse(localStorage.getItem("interlude:imports")).data);
  return { page, choose, begun };
}

test("An import that a closed tab cut short goes on in the same campaign.", async () => {
  const { page, choose, begun } = await strandedImport();
  await expectSound(page);
  await choose(page);
  await live(page);
  expect(page.url()).toContain(begun.id);
  await shown(row(page, "Mira")).toContain("120 gp");
  await row(page, "Hireling 7").waitFor();
  await page.goto("/#/campaign");
  await region(page, "Your campaigns").waitFor();
  expect(await page.locator(".notice").count()).toBe(0);
});

test("An import that was cut short can be deleted.", async () => {
  const { page, begun } = await strandedImport();
  await button(page, "Delete what arrived").click();
  await page.locator(".notice").waitFor({ state: "detached" });
  const headers = { authorization: `Bearer ${begun.gmKey}` };
  expect((await page.request.get(`/v1/campaigns/${begun.id}`, { headers })).status()).toBe(404);
});

test("A campaign too large for one answer shows everyone, stays live, and downloads whole.", async () => {
  const crowd = (file, copy) => file.state.push(...Array.from({ length: 40 }, (_, at) => copy(at)));
  const campaign = await filledCampaign(site.server, crowd, { notes: "Long ago. ".repeat(1_900) });
  const page = await seat(site, campaign, campaign.gm);
  await page.getByPlaceholder("Search all 41 by name").first().fill("Walker 39");
  await campaign.gm.act("award", "Walker 39", { coins: 77 });
  await shown(row(page, "Walker 39")).toContain("77 gp");
  await manage(page, "Settings");
  expect(JSON.parse(`${await downloaded(page, "Download the campaign")}`)).toEqual(await campaign.gm.get("/export"));
});
