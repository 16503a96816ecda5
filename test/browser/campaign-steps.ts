import { soon } from "../support/browser.ts";
import { button } from "./steps.ts";

export const MIRA = { name: "Mira", level: 3, coins: { gp: 120 }, rations: 30, items: [{ name: "Rope" }] };
export const BRIM = { name: "Brim", level: 2, coins: { gp: 80 } };

export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const waiting = (page, title) => page.getByRole("article", { name: `Waiting: ${title}` });
export const chip = (scope, group, name) =>
  scope.getByRole("group", { name: group, exact: true }).getByLabel(name, { exact: true });
export const live = (page) => page.getByText("Live", { exact: true }).waitFor();
export const turnTo = (page, name) =>
  page
    .getByRole("navigation", { name: "Campaign" })
    .getByRole("link", { name: new RegExp(`^${name}`) })
    .click();

/** Waits for text, whatever its spaces. */
export const shown = (locator) => soon(async () => (await locator.innerText()).replace(/\s+/g, " "));

/** Opens a member's link in a browser of their own. */
export async function seat(site, { id }, { key }, options = {}) {
  const page = await site.open(`/#/campaign/${id}/key/${key}`, options);
  await live(page);
  return page;
}

export async function manage(page, item) {
  await turnTo(page, "(Manage|Settings)");
  await page.locator(".menu").getByText(item, { exact: true }).click();
}

/** Opens a page of the campaign that is open, by the steps of its address. */
export async function go(page, ...steps) {
  const [start] = /.*#\/campaign\/[^/]+\/[^/]+/.exec(page.url());
  await page.goto([start, ...steps.map(encodeURIComponent)].join("/"));
}

/** A character's row of the table. */
export const row = (page, name) => page.locator(".roster a", { has: page.getByText(name, { exact: true }) });

/** Opens one of the offers on the screen, from behind "More" if it is not among the first. */
export async function offer(page, title) {
  await page.locator(".offers-now > details > summary").click();
  await link(page, title).click();
}

/** Presses the form's button, and gives the card of its result. */
export async function take(page) {
  await page.locator("button.go").click();
  await link(page, "Done").waitFor();
  return page.getByRole("article").first();
}

export const openQueue = (page) => page.getByRole("link", { name: /^\d+ waiting$/ }).click();

export async function confirm(scope, name) {
  await button(scope, name).click();
  await scope.getByRole("button", { name: /^Yes, / }).click();
}

export async function copied(page, name, scope = page) {
  await button(scope, name).click();
  await button(scope, name.replace(/^Copy/, "Copied")).first().waitFor();
  return page.evaluate("navigator.clipboard.readText()");
}

/** Unfolds the newest line of the log that has the text. */
export async function entryWith(page, text) {
  const row = page.locator(".ledger > li", { has: page.locator(".said", { hasText: text }) }).first();
  const number = /#\d+ /.exec(await row.locator("summary").first().textContent())[0];
  const pinned = page.locator(".ledger > li", { has: page.locator("summary", { hasText: number }) });
  await pinned.locator("summary").first().click();
  return pinned;
}

export async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return Buffer.concat(await (await file.createReadStream()).toArray());
}
