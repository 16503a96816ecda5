import { describe, expect, test } from "vitest";
import { PLATFORMS } from "../support/chat.ts";
import { digestOf, fetchPicture } from "../support/maps.ts";
import { usePlatforms } from "../support/platforms/index.ts";

const platforms = usePlatforms();
const HEXES = { "0101": { label: "Fallow" }, "0103": { label: "Black Keep" }, "0505": { label: "Crypt" } };

async function mappedTable(platform) {
  const seated = await platforms.table(platform, "shadowdark", { name: "Mira", rations: 30 });
  await seated.gm.set({ map: { columns: 6, rows: 6, hexes: HEXES }, standing: { familiar: true, danger: "safe" } });
  await seated.gm.post("/place", { place: { hex: "0101" } });
  await seated.gm.post("/map/reveal", { hexes: ["0103"] });
  return seated;
}

describe.each(PLATFORMS)("On %s", (platform) => {
  async function inPrivate(person, line) {
    if (platform === "telegram") await person.room.say(person, `/private ${line}`, { isEphemeral: true });
    else await person.type(line);
    await person.room.settled();
    return person.screen.text;
  }

  test("a player goes to a named place in at most four taps, and the channel sees the map.", async () => {
    const { sam, ann } = await mappedTable(platform);
    await ann.menu();
    await ann.tap("Travel");
    await ann.tap(/^Black Keep.*1 day/);
    await ann.tap(ann.screen.controls[0]);
    const request = ann.room.shared.at(-1);
    expect([request.text, ann.taps]).toEqual([expect.stringContaining("Black Keep"), 3]);
    await sam.tap("Approve", request);
    const result = ann.room.shared.findLast(({ text }) => text.includes("reaches Black Keep"));
    expect((await fetchPicture(result.picture)).width).toBeGreaterThanOrEqual(600);
  });

  test("map and where show each person their own picture, and the GM's never reaches the channel.", async () => {
    const { gm, sam, ann, bo } = await mappedTable(platform);
    const [players, secret] = await Promise.all(
      [false, true].map(async (isSecret) => digestOf((await gm.post("/map/link", { secret: isSecret })).picture)),
    );
    for (const line of ["map", "where"]) {
      await ann.type(line);
      expect(await digestOf(ann.screen.picture)).toBe(players);
      await inPrivate(sam, line);
      expect(await digestOf(sam.screen.picture)).toBe(secret);
    }
    await inPrivate(sam, "map");
    await sam.tap("Show the players");
    expect(await digestOf(bo.screen.picture)).toBe(players);
    const seen = await Promise.all(bo.posts.flatMap(({ picture }) => (picture ? digestOf(picture) : [])));
    expect(seen).not.toContain(secret);
  });

  test("a journey that is shown again has the GM's picture for the GM, and the players' for a player.", async () => {
    const { gm, sam, ann } = await mappedTable(platform);
    await sam.type("travel to Black Keep as Mira");
    const [{ id, picture }] = await gm.log();
    const secret = await gm.post("/map/link", { secret: true, character: "Mira" });
    await inPrivate(sam, `show ${id}`);
    expect(await digestOf(sam.screen.picture)).toBe(await digestOf(secret.picture));
    await inPrivate(ann, `show ${id}`);
    expect(await digestOf(ann.screen.picture)).toBe(await digestOf(picture));
    expect(await digestOf(picture)).not.toBe(await digestOf(secret.picture));
  });

  test("the GM names a place and adds to its notes, which no player sees.", async () => {
    const { sam, ann } = await mappedTable(platform);
    for (const line of [
      "name 0404 Old Mill",
      "note at 0404 The miller is a wererat.",
      "note at Old Mill: He has a key.",
    ])
      await inPrivate(sam, line);
    expect(await inPrivate(sam, "place Old Mill")).toMatch(/Old Mill.*wererat.*key/s);
    expect(await ann.type("place 0404")).toContain("Only the GM");
    expect(await inPrivate(sam, "name Crypt as Tomb")).toContain("has a name already");
    expect(ann.seen).not.toMatch(/Mill|wererat|Crypt|Tomb/);
  });
});

test("Where a reply is not private, the GM gets the players' picture, and no notes.", async () => {
  const { gm, sam } = await mappedTable("telegram");
  await gm.post("/map/places", { place: "Crypt", notes: "A lich" });
  const players = await digestOf((await gm.post("/map/link")).picture);
  for (const line of ["map", "where"]) {
    await sam.type(line);
    expect(await digestOf(sam.screen.picture)).toBe(players);
  }
  expect(await sam.type("place 0505")).not.toMatch(/Crypt|lich/);
});
