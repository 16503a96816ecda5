import { expect, test } from "vitest";
import { expectSound, soon, textOf, useBrowser } from "../support/browser.ts";
import { newTable } from "../support/campaign.ts";
import { confirm, link, seat } from "./campaign-steps.ts";
import { button, ends, field, hex, pickTool } from "./steps.ts";

const site = useBrowser();
const MAP = {
  columns: 5,
  rows: 6,
  hexes: {
    "0101": { label: "Fallow", notes: "The reeve lies" },
    "0103": { label: "Black Keep" },
    "0505": { label: "Hidden crypt" },
  },
};

/** Ann's Mira is in Fallow, in land where nobody gets lost or meets anything. */
async function table(settings) {
  const campaign = await newTable(site.server, {
    players: { Ann: { name: "Mira", rations: 30 } },
    settings: { map: MAP, standing: { familiar: true, danger: "safe" }, ...settings },
    place: { hex: "0101" },
  });
  const openMap = async (member, screen = "map") => {
    const page = await seat(site, campaign, member, { refusals: true });
    await page.goto(`/#/campaign/${campaign.id}/me/${screen}`);
    return page;
  };
  return { ...campaign, campaign, openMap };
}

test("A second journey starts where the first ended, and whoever is in no party stays.", async () => {
  const { campaign, gm, openMap } = await table();
  await campaign.join("Bo", { name: "Pell" });
  await gm.post("/place", { place: { hex: "0101" } });
  await gm.post("/parties", { name: "Wolves", characters: ["Mira"] });
  const page = await openMap(gm);
  await field(page, "Wolves").check();
  await field(page, "To").selectOption("Black Keep · 1 day");
  await expectSound(page);
  await button(page, "Set out").click();
  await ends(page).toEqual(["Black Keep", "Choose, or tap a hex"]);
  await hex(page, "0105").click();
  // A second tap straight after the first is taken for a double tap.
  await page.waitForTimeout(500);
  await button(page, "Set out").click();
  await soon(async () => (await gm.character("Mira")).place.hex).toBe("0105");
  expect((await gm.character("Pell")).place.hex).toBe("0101");
});

test("A player asks to go to a place that the GM's brush revealed, and knows of no other.", async () => {
  const { gm, ann, openMap } = await table();
  const [editor, page] = [await openMap(gm, "map/edit"), await openMap(ann)];
  await pickTool(editor, "Players", "Reveal");
  await editor.locator(".hex-place-name", { hasText: "Black Keep" }).click({ force: true });
  await field(page, "To").selectOption("Black Keep · 1 day");
  expect(await page.content()).not.toMatch(/crypt|reeve/);
  await page.locator("button.go").click();
  await soon(async () => (await gm.get()).pending.length).toBe(1);
  await gm.post("/approve-all");
  await ends(page).toContain("Black Keep");
  await expectSound(page);
});

test("A halted journey goes on from the map.", async () => {
  const { gm, openMap } = await table({ standing: { familiar: true } });
  // A 1 on the first check is an encounter. The next check would come after the hex has been crossed.
  await gm.act("journey", "Mira", { to: "0102", halt: true }, { faces: [1] });
  const page = await openMap(gm);
  await ends(page).toEqual(["Fallow", "Hex 0102"]);
  await textOf(page.getByRole("article")).toContain("An encounter halts Mira");
  await button(page, "Carry on").click();
  await textOf(page.getByRole("article")).toContain("Mira reaches 0102");
  expect(await page.locator(".map-frame").count()).toBe(1);
  await link(page, "As players").click();
  await page.getByText("This is what the players see.").waitFor();
  expect(await page.locator(".hex-step").count()).toBe(1);
  expect(await page.content()).not.toContain("crypt");
});

test("A draft outlasts a reload, the journey's form says that it is unsaved, and it asks before it replaces a newer map.", async () => {
  const { campaign, gm, openMap } = await table();
  const page = await openMap(gm, "map/edit");
  await pickTool(page, "Land", "Forest");
  await hex(page, "0202").click();
  await page.goto(`/#/campaign/${campaign.id}/me/map`);
  await page.reload();
  await link(page, "changes that are not saved").click();
  await textOf(hex(page, "0202")).toContain("forest");
  await expectSound(page);
  await gm.set({ map: { ...MAP, columns: 6 } });
  await textOf(page.getByRole("alert")).toContain("A newer map has been saved");
  await confirm(page, "Save the map");
  await soon(async () => (await gm.get("/settings")).map.columns).toBe(5);
});

test("Resizing a map with no edge asks before it cuts.", async () => {
  const { gm, openMap } = await table({ map: { hexes: { "0305": { label: "Fallow" } } } });
  const page = await openMap(gm, "map/edit");
  await button(page, "Size").click();
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.message()) && dialog.dismiss());
  await field(page, "Columns").fill("2");
  await field(page, "Columns").blur();
  await soon(() => asked).toEqual(["Cut off the hexes that no longer fit?"]);
  await textOf(page.locator(".map-frame")).toContain("Fallow");
});

test("A goal can be picked past column 99.", async () => {
  const { gm, openMap } = await table({ map: { columns: 3, rows: 3, corner: "100,1" } });
  await gm.post("/place", { place: { hex: "100,1" } });
  const page = await openMap(gm);
  await hex(page, "101,3").click();
  await ends(page).toEqual(["Hex 100001", "Hex 101003"]);
});

test("From the board, a journey to a named place takes four taps.", async () => {
  const { campaign, gm, ann } = await table({ approval: "none", showMap: true });
  const page = await seat(site, campaign, ann, { hasTouch: true });
  await link(page, "Map").tap();
  // A list takes one tap to open and one to choose from.
  await page.getByRole("combobox", { name: "To" }).selectOption("Black Keep · 1 day");
  await button(page, "Set out").tap();
  await soon(async () => (await gm.character("Mira")).whereabouts).toBe("at Black Keep");
});

test("Painting over a revealed hex leaves it revealed, and another map hides it and says so.", async () => {
  const { gm, openMap } = await table();
  await gm.post("/map/reveal", { hexes: ["0103"] });
  const page = await openMap(gm, "map/edit");
  const revealed = () => soon(async () => (await gm.get("/settings")).revealed);
  await pickTool(page, "Land", "Forest");
  await hex(page, "0103").click();
  await button(page, "Save the map").click();
  await textOf(page.locator(".notice.pinned")).toContain("map");
  await revealed().toEqual(["0101", "0103"]);
  await button(page, "New or import").click();
  await confirm(page, "Start a blank map");
  await button(page, "Save the map").click();
  await textOf(page.locator(".notice.pinned")).toContain("2 hexes go back under fog.");
  await revealed().toEqual([]);
});
