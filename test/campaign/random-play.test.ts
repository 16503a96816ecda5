import fc from "fast-check";
import { expect, it } from "vitest";
import { worth } from "../../src/engine/sheet/money.ts";
import { copyOf, everything, newCampaign } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

// `SEED=7 RUNS=200 npx vitest run random-play --testTimeout 0` searches further.
const [SEED, RUNS] = [Number(process.env.SEED ?? 13), Number(process.env.RUNS ?? 6)];
const SET_UP_ENTRIES = 9;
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
  post("/actions", { activity: fc.constant("journey"), characters: fc.tuple(hero), leave: fc.tuple(hero) }),
  post("/sessions", { characters: group }),
  post("/downtime/end", { characters: group }),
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

function plays(moves, length = 40) {
  const step = fc.record({
    move: fc.oneof(...moves),
    byGm: fc.nat(2).map(Boolean),
    // One move in five is undone at once, and after another an earlier entry is.
    undo: fc.constantFrom("none", "none", "none", "at once", "earlier"),
    pick: fc.nat(9),
  });
  return fc.array(step, { minLength: length, maxLength: length });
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

const whereOf = ({ place, journeyId }) => [place.town, place.hex, journeyId];

/** What holds of any campaign at any time. */
function expectSound({ day: today, characters, parties, pending }) {
  const active = characters.filter(({ life }) => life === "active");
  if (active.length > 0) expect(Math.min(...active.map(({ day }) => day))).toBeLessThanOrEqual(today);
  for (const { id, day, life, party: own, place, travelling, journeyId, trueHex, allowance } of characters) {
    expect(parties.filter((each) => each.characters.includes(id)).map((each) => each.id)).toEqual(own ? [own] : []);
    expect(allowance.left).toBeGreaterThanOrEqual(allowance.banked);
    if (life !== "active" || travelling) expect(allowance.left).toBe(allowance.banked);
    if (!travelling) expect(day).toBeGreaterThanOrEqual(today);
    else {
      const fellows = characters.filter((other) => other.journeyId === journeyId);
      expect([life, place.town, ...new Set(fellows.map((other) => other.trueHex))]).toEqual([
        "active",
        undefined,
        trueHex,
      ]);
    }
  }
  const asking = pending.filter(({ kind }) => kind === "action").flatMap((entry) => entry.characters);
  expect(asking.filter(({ id }) => !active.some((character) => character.id === id))).toEqual([]);
}

/** What holds of any step that is not an undo. `entries` are those that it wrote or approved. */
function expectLawful(before, after, entries) {
  expect(after.day).toBeGreaterThanOrEqual(before.day);
  for (const [at, now] of after.characters.entries()) {
    const then = before.characters[at];
    const own = entries.filter(({ characters }) => characters.some(({ id }) => id === now.id));
    expect(now.day).toBeGreaterThanOrEqual(then.day);
    expect(now.allowance.banked).toBe(then.allowance.banked);
    const movesThem = ({ kind, activity }) => kind === "place" || activity === "journey";
    if (!own.some(movesThem) && now.life === "active") expect(whereOf(now)).toEqual(whereOf(then));
    if (own.length === 0 && then.travelling) expect(now.day).toBe(then.day);
    if (entries.length !== 1 || own.length === 0) continue;

    const [{ kind, activity, time, day, characters }] = own;
    const together = before.characters.filter(({ id }) => characters.some((ref) => ref.id === id));
    const latest = Math.max(...together.map((one) => one.day));
    if (activity === "journey" && now.life === "active") expect(now.day).toBe(latest + time.days);
    if (["carouse", "learn"].includes(activity))
      expect([then.travelling, now.allowance.left]).toEqual([false, then.allowance.left - 1]);
    if (kind === "session") expect(day).toBeLessThanOrEqual(latest);
    if (kind === "session" && !time) expect(now.allowance.left).toBe(now.allowance.banked);
  }
}

/** An earlier entry can be undone by itself or with those that the refusal lists, and other characters stay as they are. */
async function undoEarlier(gm, pick) {
  const undoable = (await gm.log("?status=done")).filter((entry) => entry.undoable && entry.id > SET_UP_ENTRIES);
  const entry = undoable[pick % undoable.length]?.id;
  if (entry === undefined) return;
  const before = await gm.get();
  const first = await gm.call("POST", "/undo", { entry });
  if (first.status !== 200) expect(booksOf(await gm.get())).toEqual(booksOf(before));
  expect(first.status === 200 || first.body.suggestion, first.text).toBeTruthy();
  const { undo } =
    first.status === 200 ? first.body : await gm.post("/undo", { entry, ...first.body.suggestion.options });
  const others = ({ characters }) =>
    characters
      .filter(({ id }) => !undo.characters.some((ref) => ref.id === id))
      .map((one) => [one.character, whereOf(one)]);
  expect(others(await gm.get())).toEqual(others(before));
}

/** Plays the moves, checking the books after each. Returns how many were carried out. */
async function play({ gm, sam }, steps, check = () => {}) {
  let done = 0;
  for (const { move, byGm, undo, pick } of steps) {
    const before = await gm.get();
    const { status, body, text } = await (byGm ? gm : sam).call(...move);
    expect(status, text).toBeLessThan(500);
    const after = await gm.get();
    const written = status === 200 ? (body.approved ?? [await gm.get(`/log/${body.entry ?? body.id}`)]) : [];
    expectSound(after);
    expectLawful(
      before,
      after,
      written.filter((entry) => entry.status === "done"),
    );
    check(before, after);
    if (status !== 200) expect(booksOf(after)).toEqual(booksOf(before));
    else done++;
    if (undo === "at once" && body.undoable) {
      await gm.post("/undo", { entry: body.id });
      const undone = await gm.get();
      expect([booksOf(undone), undone.pending]).toEqual([booksOf(before), before.pending]);
    } else if (undo === "earlier") {
      await undoEarlier(gm, pick);
      const undone = await gm.get();
      expectSound(undone);
      check(before, undone);
    }
  }
  return done;
}

it("Random play with splits, halts, deaths and undos keeps the rules of place and time, and conserves coins and items.", async () => {
  const property = fc.asyncProperty(plays(CONSERVING), async (steps) => {
    const done = await play(await table(), steps, (before, after) => expect(totalsOf(after)).toEqual(totalsOf(before)));
    expect(done).toBeGreaterThan(8);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
});

it("The same play gives the same campaign if it is exported and imported after every step.", async () => {
  // The server's dice differ between the two, so each die that a move asks for is typed in.
  const withDice = async (gm, [method, path, body], pick) => {
    for (const faces = []; ; faces.push(1 + ((pick + faces.length ** 2) % 6))) {
      const answer = await gm.call(method, path, path === "/actions" ? { ...body, faces } : body);
      if (answer.body.code !== "too-few-faces") return answer.status;
    }
  };
  // Parties and journeys get random ids, so each id is replaced by the order in which it first appears.
  const comparable = async (gm) => {
    const ids = [];
    const all = JSON.stringify([booksOf(await gm.get()), (await gm.get("/settings")).revealed.sort()]);
    return JSON.parse(all.replace(/\b[pj]_\w{10}/g, (id) => (ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1)));
  };
  const property = fc.asyncProperty(plays(CONSERVING, 30), async (steps) => {
    const { gm } = await table();
    let { gm: twin } = await copyOf(worker, gm);
    for (const { move, undo, pick } of steps) {
      expect(await withDice(twin, move, pick)).toBe(await withDice(gm, move, pick));
      twin = (await copyOf(worker, twin)).gm;
      if (undo !== "none") for (const each of [gm, twin]) await undoEarlier(each, undo === "earlier" ? pick : 0);
      expect(await comparable(twin)).toEqual(await comparable(gm));
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 2), endOnFailure: true });
});

it("Whatever random play reaches imports to an equal state, and players receive nothing that is hidden.", async () => {
  const property = fc.asyncProperty(plays([...CONSERVING, ...OTHERS]), async (steps) => {
    const campaign = await table();
    const feed = await campaign.sam.listen();
    await play(campaign, steps);
    const copy = await copyOf(worker, campaign.gm);
    expect(await everything(copy.gm)).toEqual(await everything(campaign.gm));

    const received = await Promise.all(
      ["", "/settings", "/log?limit=500", "/log.csv", "/recap.md"].map((path) => campaign.sam.get(path)),
    );
    for (const secret of [...SECRETS, "trueHex", '"resume"'])
      expect(JSON.stringify(received) + feed.texts.join()).not.toContain(secret);
    feed.close();
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
});
