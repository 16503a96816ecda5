import { expect, test } from "vitest";
import { DESKTOP, expectSound, PHONE, scriptSizes, useBrowser } from "../support/browser.ts";
import { button, tab } from "./steps.ts";

const site = useBrowser();

test.each([
  ["phone", PHONE],
  ["desktop", DESKTOP],
])("every view is accessible on a %s", async (_, viewport) => {
  const page = await site.open("/", { viewport });
  await page.locator(".odds").waitFor();
  await expectSound(page);
  await button(page, "Roll").click();
  await page.getByRole("article").waitFor();
  await expectSound(page);
  for (const name of ["Characters", "Travel", "Campaign", "House rules"]) {
    await tab(page, name).click();
    await page.getByRole("heading", { level: 1, name }).waitFor();
    await page.locator("main .card").first().waitFor();
    await expectSound(page);
  }
  // One careless import brings all of zod along, which is more than this.
  expect(Math.max(...(await scriptSizes(page)))).toBeLessThan(50_000);
});
