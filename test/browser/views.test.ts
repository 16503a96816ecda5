import { test } from "vitest";
import { DESKTOP, expectSound, PHONE, useBrowser } from "../support/browser.ts";
import { button, tab } from "./steps.ts";

const site = useBrowser();

test.each([
  ["light", "phone", PHONE],
  ["dark", "phone", PHONE],
  ["light", "desktop", DESKTOP],
  ["dark", "desktop", DESKTOP],
])("every view is accessible in %s colours on a %s", async (colorScheme, _, viewport) => {
  const page = await site.open("/", { colorScheme, viewport });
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
});
