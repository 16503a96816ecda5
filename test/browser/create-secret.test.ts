import { test } from "vitest";
import { expectSound, textOf, useBrowser } from "../support/browser.ts";
import { live } from "./campaign-steps.ts";
import { button } from "./steps.ts";

const SECRET = "sésame → open";
const site = useBrowser({ env: { RATE_LIMIT: "off", CREATE_SECRET: SECRET } });

test("The lobby asks for the server's secret, keeps what was typed, and then creates the campaign.", async () => {
  const page = await site.open("/#/campaign", { refusals: true });
  await page.getByLabel("Campaign name").fill("Fallow");
  await button(page, "Create the campaign").click();
  await page.getByLabel("The server's secret").fill("barley");
  await button(page, "Create the campaign").click();
  await textOf(page.locator(".problem")).toContain("not this server's secret");
  await expectSound(page);
  await page.getByLabel("The server's secret").fill(SECRET);
  await button(page, "Create the campaign").click();
  await live(page);
});

test("An import asks for it too.", async () => {
  const authorization = `Bearer ${Buffer.from(SECRET).toString("latin1")}`;
  const { body } = await site.server.post("/v1/campaigns", { name: "Fallow", ruleset: "splat" }, { authorization });
  const file = await site.server.get(`/v1/campaigns/${body.id}/export`, { authorization: `Bearer ${body.gmKey}` });
  const page = await site.open("/#/campaign", { refusals: true });
  const chosen = { name: "fallow.json", mimeType: "application/json", buffer: Buffer.from(file.text) };
  await page.getByLabel("Choose an export").setInputFiles(chosen);
  await page.getByLabel("The server's secret").fill(SECRET);
  await page.getByLabel("Choose an export").setInputFiles(chosen);
  await live(page);
});
