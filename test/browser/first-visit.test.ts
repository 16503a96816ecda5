import { expect, test } from "vitest";
import { soon, textOf, useBrowser } from "../support/browser.ts";
import { button, field } from "./steps.ts";

const site = useBrowser();

const transfers = (page) =>
  page.evaluate(() =>
    [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].map((file) => ({
      path: new URL(file.name).pathname,
      bytes: file.transferSize,
    })),
  );

test("A first visit transfers at most 100 KB, and the HTML names every file that it needs, so none waits for another.", async () => {
  const page = await site.open("/");
  await page.getByRole("region", { name: "Odds" }).waitFor();
  await soon(async () => (await transfers(page)).some(({ path }) => path.endsWith(".woff2"))).toBe(true);
  const files = await transfers(page);
  expect(files.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(100_000);

  const html = (await site.server.get("/")).text;
  const needed = files.map(({ path }) => path).filter((path) => /\.(js|css|json)$/.test(path));
  expect(needed.filter((path) => !html.includes(`"${path}"`))).toEqual([]);
  expect(needed.filter((path) => path.endsWith(".json"))).toEqual(["/app/rulesets/shadowdark.json"]);
});

test("A rule set that fails to load says so, and the others still work.", async () => {
  const page = await site.open("/", { allow: /ERR_FAILED/ });
  await page.route("**/splat.json", (route) => route.abort());
  await field(page, "Splat").check();
  await page.getByText("This part of the page didn't load.").waitFor();
  await field(page, "Shadowdark").check();
  await button(page, "Roll").click();
  await textOf(page.getByRole("article", { name: "Result of Carouse" }).locator(".eyebrow")).toContain("1 activity");
});
