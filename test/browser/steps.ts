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

export const dieFields = (page) => page.locator(".die-field");

/** Types each face into its own field. Later fields appear as earlier ones are filled. */
export async function typeDice(page, faces) {
  await unfold(page);
  for (const [index, face] of faces.match(/\d+/g).entries()) {
    await dieFields(page).nth(index).locator("input").fill(face);
  }
}

export async function rollByHand(page, faces, verb = "Roll") {
  await typeDice(page, faces);
  await button(page, verb).click();
}

export const hex = (page, name) => page.locator(`.map-frame [data-hex="${name}"]`).first();

/** Waits for the start and the goal that are shown under a map. */
export const ends = (page) => soon(() => page.locator(".map-ends option:checked, .map-ends p").allTextContents());

/** Picks one of the map's tools, and then one of its brushes. */
export async function pickTool(page, group, brush = undefined) {
  await field(page.getByRole("group", { name: "Tool", exact: true }), group).check();
  if (brush) await field(page.locator(".brushes"), brush).check();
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

export async function pickActivity(page, title) {
  await field(page, "Activity").selectOption({ label: title });
  await page.getByRole("form", { name: title, exact: true }).waitFor();
}

/** Unfolds one list of the sheet's editor. */
export const openPart = (page, title) => page.locator(".part > summary", { hasText: title }).click();
