import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { newCampaign, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";
import { interfacesOf } from "./interfaces.ts";

const worker = useWorker();
const party = ["Anna", "Ann", "Brim Qu'arkh"].map((name) => ({ name, rations: 9, stats: {} }));

// Options in JSON are written by programs, which name a member in full.
describe.each(interfacesOf(worker).slice(2, 4))("a navigator named through $name", ({ act }) => {
  const steered = (navigator) =>
    act({
      ruleset: "shadowdark",
      activity: "journey",
      party,
      options: { hexes: 1, navigator },
      typed: `hexes=1 navigator=${navigator}`,
    });

  test.each([
    ["ann", "Ann"],
    ["qu’arkh", "Brim Qu'arkh"],
  ])("as %s is %s", async (typed, name) => {
    const { rolls, refused } = await steered(typed);
    expect(rolls?.find(({ label }) => /navigat/i.test(label))?.by, refused).toBe(name);
  });

  test("as an is asked about, and as zed is nobody", async () => {
    expect((await steered("an")).refused).toMatch(/Anna?\b.* or .*Anna?\b/);
    expect((await steered("zed")).refused).toContain("zed");
  });
});

test("a campaign finds Ann and Brim, asks which is meant by an, and changes nothing for zed", async () => {
  const { gm, add } = await newCampaign(worker);
  for (const sheet of party) await add(gm, sheet);
  const award = async (typed) => (await gm.tryAct("award", typed, { xp: 1 })).body;
  await award("ann");
  await award("qu’arkh");
  expect((await award("an")).detail).toMatch(/Anna?\b.* or .*Anna?\b/);
  expect((await award("zed")).detail).toContain("zed");
  expect((await gm.get()).characters.map(({ character }) => character.xp)).toEqual([0, 1, 1]);
});

test("of two 30 gp spends at once against 40 gp, one is refused", async () => {
  const { gm, add } = await newCampaign(worker);
  await add(gm, { name: "Mira", coins: { gp: 40 } });
  const spend = () => verdict(gm.call("POST", "/gifts", { from: "Mira", coins: 30 }));
  expect((await Promise.all([spend(), spend()])).sort()).toEqual(["200", expect.stringMatching(/^422/)]);
  expect((await gm.sheet("Mira")).coins.gp).toBe(10);
});

test.each(["@everyone", "<!channel>", "<b>x</b>", "=1+1"])(
  "%s is text on both kinds of link page and in CSV",
  async (name) => {
    const { gm, add } = await newCampaign(worker);
    const entry = await gm.act("award", await add(gm, { name }), { xp: 1 });
    const stateless = await worker.post("/v1/shadowdark/award", { character: { name }, options: { xp: 1 } });
    for (const { link } of [entry, stateless.body]) {
      const { text } = await worker.get(link);
      expect(text).toContain(name.replaceAll("<", "&lt;").replaceAll(">", "&gt;"));
      expect(text).not.toMatch(/<b>x|<!channel/);
    }
    const cells = Papa.parse((await gm.call("GET", "/log.csv")).text).data.flat();
    expect(cells.map((cell) => cell.replace(/^'/, ""))).toContain(name);
    expect(cells.filter((cell) => /^[=@]/.test(cell))).toEqual([]);
  },
);
