import fc from "fast-check";
import { expect, it } from "vitest";
import { worth } from "../../src/engine/sheet/money.ts";
import { everything, newCampaign, openCampaign, UNLIMITED } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker(UNLIMITED);

const HEROES = ["Mira", "Zoë", "Zoe", "Đào → 😀"];
const PARTIES = ["Wolves", "__Crows__"];
const SECRETS = ["Lich", "buried crown"];
const MAP = {
  grid: { land: ["ppfs", "phfs", "pwms", "ppfs", "pppp"] },
  hexes: {
    "0101": { label: "Fallow" },
    "0205": { label: "Barrow", notes: "The buried crown", stop: true },
    "0401": { label: "Lich" },
  },
};
const hero = fc.constantFrom(...HEROES);
const party = fc.constantFrom(...PARTIES);
const group = fc.oneof(
  fc.uniqueArray(hero, { minLength: 1, maxLength: 3 }),
  party.map((name) => [name]),
);
const holder = fc.oneof(hero, party, fc.constant("purse"));
const awkward = fc.constantFrom(
  "Rope",
  "half \ud83d an emoji",
  "x".repeat(120),
  "→".repeat(120),
  "=1+1",
  "constructor",
  "a\u0000b",
);
const post = (path, body) => fc.record(body).map((made) => ["POST", path, made]);
const act = (activity, options = {}) =>
  post("/actions", { activity: fc.constant(activity), characters: group, options: fc.record(options) });
const ofHero = (tail, body) =>
  fc
    .tuple(hero, fc.record(body))
    .map(([name, made]) => ["POST", `/characters/${encodeURIComponent(name)}/${tail}`, made]);

/** Moves that only shift coins and items between sheets and stashes. */
const CONSERVING = [
  post("/gifts", { from: holder, to: holder, coins: fc.integer({ min: 1, max: 30 }) }),
  post("/gifts", { from: holder, to: holder, items: fc.constant(["Torch"]) }),
  post("/gifts", { from: hero, to: fc.constant("stash"), everything: fc.constant(true) }),
  post("/parties", { name: party, characters: fc.uniqueArray(hero, { maxLength: 3 }) }),
  fc.tuple(party, hero).map(([name, who]) => ["PATCH", `/parties/${name}`, { add: [who] }]),
  party.map((name) => ["DELETE", `/parties/${name}`, {}]),
  ofHero("life", { life: fc.constantFrom("dead", "retired", "active", "active") }),
  post("/place", { characters: group, place: fc.constantFrom({ town: "Fallow" }, { hex: "0104" }, {}) }),
  post("/downtime", { characters: group, days: fc.integer({ min: 1, max: 9 }) }),
  act("journey", { to: fc.constantFrom("Barrow", "Fallow", "0304"), halt: fc.constant(true) }),
  act("journey"),
  act("time-passes", { days: fc.integer({ min: 1, max: 3 }) }),
  fc.constant(["POST", "/approve-all", {}]),
];
const OTHERS = [
  act("carouse", { spend: fc.constantFrom(30, 300) }),
  act("learn", { skill: awkward }),
  act("trade", {
    buy: fc.array(fc.record({ name: awkward, cost: fc.constantFrom(0, "1 cp", 1_000_000_000) }), { maxLength: 3 }),
  }),
  ofHero("adjust", { coins: fc.constantFrom(-5, 1_000_000_000), xp: fc.constantFrom(0, 1_000_000_000), note: awkward }),
  ofHero("contacts", { name: awkward, note: awkward }),
  post("/sessions", {
    characters: group,
    xp: fc.nat(5),
    items: fc.array(fc.record({ name: awkward }), { maxLength: 2 }),
    downtime: fc.constant({ days: 2 }),
  }),
  post("/projects", {
    project: fc.record({ name: awkward, goal: fc.nat(9) }),
    perDay: fc.nat(2),
    hidden: fc.boolean(),
  }),
  post("/roll", { notation: fc.constantFrom("1000d6", "3d6!", "6x d66"), note: awkward, secret: fc.boolean() }),
];

function plays(moves) {
  return fc.array(
    fc.record({ move: fc.oneof(...moves), byGm: fc.nat(2).map(Boolean), isUndone: fc.nat(4).map((n) => n === 0) }),
    { minLength: 40, maxLength: 40 },
  );
}

async function table() {
  const campaign = await newCampaign(worker);
  const sheet = (name) => ({ name, coins: { gp: 400 }, rations: 40, items: [{ name: "Torch", quantity: 2 }] });
  const sam = await campaign.join("Sam", sheet(HEROES[0]));
  for (const name of HEROES.slice(1)) await campaign.add(name === "Zoe" ? sam : campaign.gm, sheet(name));
  await campaign.gm.set({ map: MAP, towns: [{ name: "Fallow" }] });
  await campaign.gm.post("/place", { place: { town: "Fallow" } });
  for (const [at, name] of PARTIES.entries())
    await campaign.gm.post("/parties", { name, characters: HEROES.slice(2 * at, 2 * at + 2) });
  return { ...campaign, sam };
}

const booksOf = ({ day, characters, parties, stash, towns, projects }) => ({
  day,
  characters,
  parties,
  stash,
  towns,
  projects,
});

function totalsOf({ characters, parties, stash }) {
  const holders = [...characters.map(({ character }) => character), ...parties.map((each) => each.stash), stash];
  const sum = (count) => holders.reduce((total, each) => total + count(each), 0);
  return [
    sum(({ coins }) => worth(coins)),
    sum(({ items }) => items.reduce((total, { quantity }) => total + quantity, 0)),
  ];
}

function expectSound(before, after) {
  expect(after.day).toBeGreaterThanOrEqual(before.day);
  for (const [at, { id, day, party: own, place, travelling, journeyId, trueHex }] of after.characters.entries()) {
    expect(day).toBeGreaterThanOrEqual(Math.max(after.day, before.characters[at].day));
    expect(after.parties.filter(({ characters }) => characters.includes(id)).map((each) => each.id)).toEqual(
      own ? [own] : [],
    );
    if (!travelling) continue;
    expect(place.town).toBeUndefined();
    expect(
      new Set(after.characters.filter((other) => other.journeyId === journeyId).map((other) => other.trueHex)),
    ).toEqual(new Set([trueHex]));
  }
}

/** Plays the moves, checking the books after each. Returns how many were carried out. */
async function play({ gm, sam }, steps, check = () => {}) {
  let before = await gm.get();
  let done = 0;
  for (const { move, byGm, isUndone } of steps) {
    const { status, body, text } = await (byGm ? gm : sam).call(...move);
    expect(status, text).toBeLessThan(500);
    const after = await gm.get();
    expectSound(before, after);
    check(before, after);
    if (status !== 200) expect(booksOf(after)).toEqual(booksOf(before));
    else done++;
    if (isUndone && body.undoable) {
      await gm.post("/undo", { entry: body.id });
      expect(booksOf(await gm.get())).toEqual(booksOf(before));
    } else before = after;
  }
  return done;
}

it("Random play keeps everyone in one place and party, never turns days back, and conserves coins and items.", async () => {
  const property = fc.asyncProperty(plays(CONSERVING), async (steps) => {
    const done = await play(await table(), steps, (before, after) => expect(totalsOf(after)).toEqual(totalsOf(before)));
    expect(done).toBeGreaterThan(8);
  });
  await fc.assert(property, { seed: 13, numRuns: 8, endOnFailure: true });
});

it("Whatever random play reaches imports to an equal state, and players receive nothing that is hidden.", async () => {
  const property = fc.asyncProperty(plays([...CONSERVING, ...OTHERS]), async (steps) => {
    const campaign = await table();
    const feed = await campaign.sam.listen();
    await play(campaign, steps);
    const imported = await worker.post("/v1/campaigns/import", await campaign.gm.get("/export"));
    expect(imported.status, imported.text).toBe(200);
    expect(await everything(openCampaign(worker, imported.body).gm)).toEqual(await everything(campaign.gm));

    const received = await Promise.all(
      ["", "/settings", "/log?limit=500", "/log.csv", "/recap.md"].map((path) => campaign.sam.get(path)),
    );
    for (const secret of [...SECRETS, "trueHex", '"resume"'])
      expect(JSON.stringify(received) + feed.texts.join()).not.toContain(secret);
    feed.close();
  });
  await fc.assert(property, { seed: 11, numRuns: 8, endOnFailure: true });
});
