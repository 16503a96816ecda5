// What a campaign says where a result would otherwise surprise someone.
import { expect, test } from "vitest";
import { percent } from "../../src/engine/words.ts";
import { newCampaign, newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const EVERYONE = { characters: ["everyone"] };
const MAP = { columns: 6, rows: 6, hexes: { "0101": { label: "Saltmere" }, "0104": { label: "Black Keep" } } };

/** The Wolves and the Crows are at Saltmere, which is no town. */
async function table({ downtime } = {}) {
  const made = await newTable(worker, {
    players: {
      Ann: { name: "Mira", coins: { gp: 60 }, hp: { current: 1, max: 8 }, rations: 30 },
      Bo: { name: "Brim", coins: { gp: 60 } },
    },
    others: [{ name: "Cole" }, { name: "Wren" }],
    parties: { Wolves: ["Mira", "Brim", "Cole"], Crows: ["Wren"] },
    settings: { map: MAP, standing: { danger: "safe", familiar: true } },
  });
  await made.gm.post("/place", { place: { hex: "0101" }, ...EVERYONE });
  if (downtime) await made.gm.post("/downtime", { ...downtime, ...EVERYONE });
  return made;
}

const offerNames = async (member) => (await member.get("/menu")).offers.map(({ name }) => name);
const buy = (member, name, cost) => member.act("trade", "Mira", { buy: [{ name, cost }] });

test("A named place says that it is no town, and one step makes it one.", async () => {
  const { gm, ann } = await table();
  expect((await gm.post("/downtime", { days: 7, party: "Wolves" })).summary).toContain(
    'Nobody heals outside a town. Saltmere is not a town. The GM can change that with "Make a place a town".',
  );
  const asked = await buy(ann, "Torch", "5 sp");
  expect(asked.summary).toBe("Mira wants to buy Torch.");
  expect(asked.waiting.gm).toContain("trade at Saltmere, which has no shop until the GM makes it a town");

  expect(await offerNames(gm)).toEqual(expect.arrayContaining(["name-place", "make-town"]));
  const { entries } = await gm.post("/menu/take", { offer: "make-town", answers: { place: "0101" } });
  expect(entries[0].summary).toBe("GM makes Saltmere a town.");
  expect((await gm.post("/downtime", { days: 7, party: "Wolves" })).summary).not.toContain("not a town");
  expect((await gm.sheet("Mira")).hp.current).toBe(8);
});

test("A town under the fog stays secret, and needs a name of its own.", async () => {
  const { gm, ann } = await table();
  const made = await gm.post("/map/places", { place: "0303", name: "Mire", town: true });
  expect([made.summary, (await ann.get()).towns]).toEqual(["GM changes a place on the map.", []]);
  expect((await gm.get()).towns).toEqual([{ name: "Mire", hex: "0303" }]);
  const refused = (body) => verdict(gm.call("POST", "/map/places", { town: true, ...body }));
  expect(await refused({ place: "0404" })).toBe("400 missing-field");
  expect(await refused({ place: "0404", name: "Mire" })).toBe("409 name-taken");
  expect(await refused({ place: "Mire" })).toBe("409 is-town");
});

test("A purchase whose coins are spent says so until they are back, and is not among all that can be approved.", async () => {
  const { gm, ann } = await table();
  await buy(ann, "Torch", "5 sp");
  const { id } = await buy(ann, "Chainmail", 50);
  const blocked = async (member) => (await member.get()).pending.find((entry) => entry.id === id).waiting.blocked;
  const spent = await ann.post("/characters/Mira/adjust", { coins: -20 });
  expect([await blocked(ann), await blocked(gm)]).toEqual(Array(2).fill("Mira needs 50 gp and has 40 gp."));
  expect((await offerNames(gm)).filter((name) => name.startsWith("approve"))).toEqual(["approve"]);
  await gm.post("/undo", { entry: spent.id });
  expect(await blocked(ann)).toBeUndefined();
  expect(await offerNames(gm)).toContain("approve-all");
});

test("A waiting request shows its changes from the present balances of its character and its stash.", async () => {
  const { gm, ann } = await table();
  await gm.post("/gifts", { to: "Wolves", coins: 30 });
  const { id } = await ann.post("/gifts", { from: "stash", to: "Mira", coins: 10 });
  const shown = async () => (await ann.get(`/log/${id}`)).changes.map(({ text }) => text);
  await ann.post("/characters/Mira/adjust", { coins: -1 });
  expect(await shown()).toEqual(["Coins: 30 gp → 20 gp", "Coins: 59 gp → 69 gp"]);
  await gm.post("/gifts", { from: "Wolves", coins: 5 });
  expect(await shown()).toEqual(["Coins: 25 gp → 15 gp", "Coins: 59 gp → 69 gp"]);
  expect((await gm.post("/approve", { entry: id })).status).toBe("done");
});

test("A downtime says which days it covers if another party's has passed them, or a journey comes first.", async () => {
  const { gm } = await table();
  const open = async (party) => (await gm.post("/downtime", { days: 7, party })).summary;
  expect(await open("Wolves")).not.toContain("It runs");
  expect(await open("Crows")).toContain("It runs from Day 1 to Day 8, alongside the last downtime");
  await gm.post("/characters/Wren/adjust", { rations: 9 });
  expect((await gm.act("journey", "Wren", { to: "0105" })).summary).toMatch(/ on day \d of the journey\./);
  expect(await open("Crows")).toMatch(/It runs from Day (9|1\d) to Day \d+, after the days/);
});

test("Ending a session says first what will lapse, and the sender hears that nobody declined it.", async () => {
  const { gm, ann } = await table({ downtime: { days: 7 } });
  const asked = await ann.act("carouse", "Mira", { spend: 30 }, { open: true });
  const answers = { characters: ["Wolves"], xp: 1 };
  const { lines } = (await gm.post("/menu/step", { offer: "end-session", answers })).preview;
  expect(lines.slice(-2)).toEqual([
    "The last downtime's unspent activities will be lost.",
    "Ann's waiting request will lapse: Mira: Carouse (30 gp).",
  ]);
  await gm.post("/menu/take", { offer: "end-session", answers });
  expect((await ann.get("/news")).items.find(({ entry }) => entry === asked.id).lapsed).toBe(true);
});

test("Carousing with the party is on the first screen, for those who have time left.", async () => {
  const { gm, ann } = await table({ downtime: { days: 7 } });
  await gm.post("/downtime/end", { characters: ["Cole"] });
  const first = (await ann.get("/menu")).offers.filter((offer) => offer.first);
  expect(first.map(({ title }) => title)).toEqual(["Carouse", "Carouse with the party", "Learn a skill", "Buy"]);
  expect(first[1].body.characters).toHaveLength(2);
});

test("A player's news has the sessions and downtime that their party had without them, and no other party's.", async () => {
  const { gm, ann } = await table();
  await ann.post("/news/seen");
  await gm.post("/sessions", { characters: ["Brim"], xp: 2 });
  await gm.post("/sessions", { party: "Crows", xp: 2 });
  await gm.post("/downtime", { characters: ["Cole"], days: 3 });
  expect((await ann.get("/news")).items).toMatchObject([
    { summary: "The session ends for Brim, with 2 XP each.", changes: [] },
    { kind: "downtime" },
  ]);
});

test("Only the GM is told the name of a waiting journey's hidden goal.", async () => {
  const { gm, ann } = await table();
  await ann.act("journey", "Mira", { to: "0104" });
  expect((await gm.get()).pending[0].summary).toContain("The goal is Black Keep, which players can't see.");
  expect(JSON.stringify([await ann.get(), await ann.log(), await ann.get("/menu")])).not.toContain("Black Keep");
});

test("A roster gives new characters their gear once, and its players then ask to play them.", async () => {
  const { gm, join } = await newCampaign(worker);
  const text = 'Name,Player,Gear\nOsk,Sam,"Rope, 3 torches; 2 rations, Idol worth 1,200 gp"';
  expect((await gm.post("/roster", { text })).warnings).toEqual([expect.stringContaining("have not joined yet")]);
  expect((await gm.post("/roster", { text })).warnings[0]).toContain("only for new characters");
  expect(await gm.sheet("Osk")).toMatchObject({
    rations: 2,
    items: [{ name: "Rope", quantity: 1 }, { quantity: 3 }, { name: "Idol" }],
  });
  expect((await (await join("Sam")).post("/characters/Osk/owner")).summary).toBe("Sam plays Osk.");
});

test("Two chances that add up to 1 are shown as percentages that add up to 100.", () => {
  expect([1 / 8, 7 / 8, 1 / 16, 15 / 16].map(percent)).toEqual(["12.5%", "87.5%", "6.2%", "93.8%"]);
});

test("The GM of one group can say who played, and set anyone's rent from the table's menu.", async () => {
  const { gm } = await newTable(worker, { ruleset: "5e", others: [{ name: "Ash" }, { name: "Bree" }] });
  const { question, extras } = await gm.post("/menu/step", { offer: "end-session" });
  expect(question.choices.map(({ value }) => value)).toContain(300);
  const [{ field, choices }] = extras.filter(({ first }) => first);
  const answers = { xp: 900, [field]: [choices[0].value] };
  expect((await gm.post("/menu/take", { offer: "end-session", answers })).entries[0].summary).toBe(
    "The session ends for Ash, with 900 XP each. Ash has the XP for level 3.",
  );
  expect(await offerNames(gm)).toContain("set-upkeep");
});
