import { soon } from "../support/browser.ts";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const field = (scope, name) => scope.getByLabel(name, { exact: true });
export const tab = (page, name) => page.getByRole("navigation").getByRole("link", { name });

/** Waits for the figure under a label on a character's sheet, such as "XP". */
export function figure(page, name, label) {
  const sheet = page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });
  const value = sheet.locator(`dt:text-is("${label}") + dd`);
  return soon(async () => (await value.textContent()).replaceAll("\u00a0", " "));
}

export async function unfold(page) {
  const fold = page.locator("details", { has: page.getByText("More options") });
  if ((await fold.getAttribute("open")) === null) await page.getByText("More options").click();
}

export async function rollByHand(page, faces, verb = "Roll") {
  await unfold(page);
  await field(page, "Dice rolled by hand").fill(faces);
  await button(page, verb).click();
}

export async function typeIn(page, name) {
  await page.getByRole("link", { name: "Type one in" }).click();
  await field(page, "Name").fill(name);
  await button(page, "Save").click();
  await page.getByRole("region", { name, exact: true }).waitFor();
}

/** Presses Tab until the element has the focus. */
export async function tabTo(page, locator) {
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press("Tab");
    if (await locator.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reaches ${locator}.`);
}
