import { describe, expect, test } from "vitest";
import { hexName } from "../../src/engine/hex/hex.ts";
import { MapReader } from "../../src/engine/hex/reader.ts";
import { newCampaign, newTable, verdict } from "../support/campaign.ts";
import { digestOf, previewOf } from "../support/maps.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const mapWith = (hexes = {}, land = "p") => ({
  grid: { land: Array(6).fill(`pp${land.repeat(4)}`) },
  hexes: { "0101": { label: "Fallow" }, "0104": { label: "Black Keep" }, ...hexes },
});

/** Ann's Mira is in Fallow, in land where nothing is met. */
async function table(map = mapWith(), standing = { familiar: true }) {
  const campaign = await newTable(worker, {
    players: { Ann: { name: "Mira", rations: 30 } },
    settings: { map, standing: { danger: "safe", ...standing } },
    place: { hex: "0101" },
  });
  const seen = async () => {
    const { map: known } = await campaign.ann.get("/map");
    return known ? new MapReader(known).hexes().map(hexName).sort() : [];
  };
  return { ...campaign, seen };
}

const pictureFor = async (member, request = {}) => digestOf((await member.post("/map/link", request)).picture);

describe("Players", () => {
  test("see the hex that they stand in by its name, and it can't be hidden.", async () => {
    const { gm, ann, seen } = await table();
    expect((await ann.character("Mira")).whereabouts).toBe("at Fallow");
    expect(await seen()).toEqual(["0101"]);
    expect(await verdict(gm.call("POST", "/map/reveal", { hide: ["0101"] }))).toBe("409 no-change");
    await gm.post("/undo", { entry: (await gm.post("/place", { place: { hex: "0505" } })).id });
    expect(await seen()).toEqual(["0101"]);
  });

  test("see where they stand on a map that comes later, and in a town that is put on it.", async () => {
    const { gm, join } = await newCampaign(worker);
    const ann = await join("Ann", { name: "Mira" });
    await gm.post("/place", { place: { town: "Mire" } });
    await gm.set({ map: mapWith() });
    expect((await ann.get("/map")).map).toBeUndefined();
    await gm.set({ towns: [{ name: "Mire", hex: "0303" }] });
    expect(await ann.get("/map")).toMatchObject({
      map: { hexes: { "0303": { label: "Mire" } } },
      markers: [{ hex: "0303", name: "Mira" }],
    });
  });

  test("see the way that they came, as does the GM who asks for their view.", async () => {
    const { gm, ann, seen } = await table();
    await gm.act("journey", "Mira", { to: "Black Keep" });
    const path = ["0101", "0102", "0103", "0104"];
    expect(await seen()).toEqual(path);
    const view = await ann.get("/map");
    expect([view.trails, view.markers]).toEqual([
      [{ start: "0101", goal: "0104", path }],
      [{ hex: "0104", name: "Mira" }],
    ]);
    expect(await gm.get("/map?as=players")).toEqual(view);
  });

  test("see the same whether or not they are lost, while the GM sees where they are.", async () => {
    // The check at hour 3, navigation at hour 4 (a 1 strays southeast on a 3), and an encounter at hour 6.
    const halts = [
      [6, 20, 1],
      [6, 1, 3, 1],
    ].map(async (faces) => {
      const { gm, ann } = await table(mapWith(), { danger: "unsafe" });
      const { picture } = await gm.act("journey", "Mira", { to: "Black Keep" }, { faces });
      const [{ hex }] = (await gm.get("/map")).markers;
      return { hex, players: [await ann.get("/map"), await digestOf(picture), await pictureFor(ann)] };
    });
    const [onCourse, lost] = await Promise.all(halts);
    expect([onCourse.hex, lost.hex]).toEqual(["0102", "0201"]);
    expect(lost.players).toEqual(onCourse.players);
    expect(lost.players[0].trails).toEqual([{ start: "0101", path: ["0101"] }]);
  });

  test("are offered the places that they know, nearest first, and their request names its goal.", async () => {
    const { gm, ann } = await table(mapWith({ "0102": { label: "Well" }, "0606": { label: "Crypt" } }));
    await gm.post("/map/reveal", { hexes: ["Black Keep", "Well"] });
    const { offers } = await ann.get("/menu");
    const [{ choices }] = offers.find(({ name }) => name === "do-journey").asks;
    expect(choices.map(({ label, hint }) => `${label}, ${hint}`)).toEqual(["Well, 1 day", "Black Keep, 2 days"]);
    expect((await ann.act("journey", "Mira", { to: choices[1].value })).summary).toContain("Journey (Black Keep)");
    expect((await ann.act("journey", "Mira", { to: "0606" })).summary).toContain("Journey (0606)");
  });
});

describe("Pictures", () => {
  test("of two maps that differ only under fog are the same for players, and differ for the GM.", async () => {
    const maps = [
      mapWith(),
      { ...mapWith({ "0505": { label: "Crypt" }, "0102": { notes: "A trap", stop: true } }, "s"), columns: 9 },
    ];
    const [one, other] = await Promise.all(
      maps.map(async (map) => {
        const { gm, ann } = await table(map);
        const { link, picture } = await gm.act("journey", "Mira", { to: "Black Keep", halt: false });
        const shared = await ann.post("/map/link");
        const previews = await Promise.all([link, shared.link].map(previewOf));
        expect(previews.map(({ width }) => width >= 600)).toEqual([true, true]);
        const players = [await digestOf(picture), await digestOf(shared.picture), new URL(shared.picture).search];
        return {
          players: [...players, ...previews.map(({ digest }) => digest)],
          gm: await pictureFor(gm, { secret: true }),
        };
      }),
    );
    expect(one.players).toEqual(other.players);
    expect(one.gm).not.toBe(other.gm);
  });

  test("get a new address when they change.", async () => {
    const { gm, ann } = await table();
    const before = await ann.post("/map/link");
    await gm.post("/map/reveal", { hexes: ["0202"] });
    const after = await ann.post("/map/link");
    expect([after.link === before.link, after.picture === before.picture]).toEqual([true, false]);
  });

  test("of the whole map are for the GM alone, and their link can't be given a later expiry.", async () => {
    const { gm, ann } = await table();
    expect(await verdict(ann.call("POST", "/map/link", { secret: true }))).toBe("403 gm-only");
    const { link } = await gm.post("/map/link", { secret: true });
    const players = (await gm.post("/map/link")).link;
    const textOf = async (url) => (await fetch(url)).text();
    expect(await textOf(link)).toContain("Black Keep");
    expect(await textOf(players)).not.toContain("Black Keep");
    expect(await textOf(players.slice(0, -1) + link.slice(-4))).not.toContain("Black Keep");
    expect((await fetch(`${link.slice(0, -4)}zzzz/map.png`)).status).toBe(404);
  });
});

describe("Saving a map", () => {
  const REVEALED = ["0101", "0104", "0202", "0303"];
  const changed = mapWith({ "0104": { label: "Lich's Tomb" }, "0202": { danger: "deadly" } }, "m");

  test("hides the hexes whose land or name differs, says how many, and can be undone.", async () => {
    const { gm, seen } = await table();
    await gm.post("/map/reveal", { hexes: REVEALED });
    const { id, summary } = await gm.set({ map: changed });
    expect(summary).toContain("2 hexes go back under fog.");
    expect(await seen()).toEqual(["0101", "0202"]);
    await gm.post("/undo", { entry: id });
    expect(await seen()).toEqual(REVEALED);
  });

  test("keeps them revealed if it comes from the editor.", async () => {
    const { gm, seen } = await table();
    await gm.post("/map/reveal", { hexes: REVEALED });
    await gm.set({ map: changed, mapEdited: true });
    expect(await seen()).toEqual(REVEALED);
  });

  test("after the old one was removed keeps none of its reveals, and drops its trails.", async () => {
    const { gm, seen } = await table();
    await gm.act("journey", "Mira", { to: "0103" });
    await gm.set({ map: null });
    await gm.set({ map: changed });
    expect([await seen(), (await gm.get("/map")).trails]).toEqual([["0103"], []]);
  });
});

test("The GM names a place and writes its notes, and the log tells only what players can see.", async () => {
  const { gm, ann } = await table();
  await gm.post("/map/places", { place: "0505", name: "Crypt", notes: "A lich" });
  const { id, summary } = await gm.post("/map/places", { place: "Fallow", name: "New Fallow", notes: "A spy" });
  expect(summary).toBe("GM gives Fallow the name New Fallow.");
  expect(JSON.stringify([await ann.log(), await ann.get("/map")])).not.toMatch(/Crypt|lich|spy|0505/);
  expect((await ann.character("Mira")).whereabouts).toBe("at New Fallow");
  await gm.post("/undo", { entry: id });
  await gm.post("/map/places", { place: "Crypt", notes: null });
  expect((await gm.get("/settings")).map.hexes).toEqual(mapWith({ "0505": { label: "Crypt" } }).hexes);
  expect(await verdict(gm.call("POST", "/map/places", { place: "0909", name: "Far" }))).toBe("400 off-the-map");
});
