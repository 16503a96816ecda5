// No operation may accept a field and ignore it. Each optional field of each operation that writes is in one of the
// requests below, and the campaign must end up different when it is left out.

import { beforeAll, expect, it } from "vitest";
import { ROUTES } from "../../src/api/campaigns/routes.ts";
import { ALL_AMOUNTS } from "../../src/campaign/characters/goods.ts";
import { importCampaign, newCampaign } from "../support/campaign.ts";
import { TAME } from "../support/travel.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const MAP = { grid: { land: ["ppp", "ppp", "ppp"] } };
const note = "A word";
const mira = { characterId: "Mira" };
const some = { characters: ["Oda"], party: "Wolves" };
const amounts = { xp: 1, hp: 1, coins: 8, rations: 1, counters: { Renown: 1 }, allowance: 1, note };
const months = (days) => ({ months: [{ name: "Thaw", days }] });
const carouse = { activity: "carouse", characters: ["Mira"], options: { spend: 30 }, faces: [1] };
// The entries that `exported` leaves at these numbers.
const [AWARD, SPENDING, TRAIL, ASKED, GROUP, OPEN] = [18, 19, 20, 21, 22, 23];

const REQUESTS = {
  act: [
    { ...carouse, free: true, note, fromStash: true },
    { activity: "award", party: "Wolves", options: { xp: 1 }, allowance: 1 },
    { activity: "award", party: "Wolves", options: { xp: 1 }, repeat: 2 },
    { activity: "journey", party: "Wolves", options: { to: "0102", ...TAME }, leave: ["Tor"] },
    { ...carouse, ask: true, open: true },
  ],
  joinAction: [{ entry: OPEN, character: "Tor" }],
  approve: [
    { entry: ASKED, options: { spend: 100 }, faces: [1], free: true },
    { entry: GROUP, faces: [1, 1], overrule: "Kit" },
  ],
  approveAll: [{ entries: [GROUP] }],
  addCharacter: [{ character: { name: "Nu" }, owner: "Sam", party: "Wolves" }],
  adjustCharacter: [{ ...mira, ...amounts, luck: 1, items: [{ name: "Rope" }] }],
  changeContact: [
    { ...mira, name: "Bram", rename: "Duke", note, attitude: "foe" },
    { ...mira, name: "Bram", drop: true },
  ],
  importCharacter: [
    { ...mira, character: { name: "Mira", xp: 1 }, overwrite: true },
    { ...mira, character: { name: "Mira", coins: { gp: 1 } }, take: { coins: "here" } },
  ],
  setLife: [{ ...mira, life: "dead", note }],
  assignCharacter: [{ ...mira, owner: "Kit" }],
  retireCharacter: [{ characterId: "Old", retired: false }],
  settleDebt: [{ character: "Tor", forgive: true }, { party: "Wolves" }],
  decline: [{ entry: ASKED, reason: note }],
  openDowntime: [{ days: 2, place: { town: "Fallow" }, ...some }],
  endDowntime: [some],
  give: [
    { from: "Mira", to: "Tor", coins: 1, rations: 1, counters: { Renown: 1 }, items: [{ name: "Lamp" }], note },
    { from: "Mira", everything: true },
  ],
  mapLink: [{ character: "Mira", secret: true }],
  describePlace: [{ place: "0101", name: "Keep", notes: note }],
  revealHexes: [{ hexes: ["0303"], hide: ["0301"], trail: TRAIL }],
  addMember: [{ name: "Noor", role: "gm" }],
  changeMember: [{ memberId: "Sam", name: "Sal", role: "gm" }],
  addNote: [
    { text: note, character: "Mira", day: 30, shared: true },
    { text: note, date: "20 Thaw" },
    { text: note, inDays: 3 },
  ],
  createParty: [{ name: "Owls", characters: ["Mira"] }],
  changeParty: [{ partyId: "Wolves", name: "Owls", add: ["Oda"], remove: ["Tor"] }],
  move: [{ place: { hex: "0303" }, ...some }],
  setPrice: [{ name: "Nail", cost: 1, kind: "treasure", level: 1, bundle: 10 }],
  changeProject: [{ name: "Bridge", progress: 2, hidden: true, perDay: 1 }],
  shareProject: [{ character: "Mira", name: "Boat", hidden: true, perDay: 1 }, { project: { name: "Tower", goal: 5 } }],
  roll: [{ notation: "1d1", note, secret: true, faces: [1] }],
  applyRoster: [{ text: "Name,Heft\nNu,2", preview: true }],
  endSession: [
    {
      ...some,
      ...amounts,
      luck: 1,
      coinsTo: "each",
      shares: [{ character: "Tor", share: 0.5 }],
      items: [{ name: "Rope" }],
      downtime: { days: 2 },
    },
  ],
  changeSettings: [
    { name: "Fen", approval: "all", timeZone: "Asia/Tokyo", accrual: { every: "day", cap: 2 }, showMap: true, day: 20 },
    { date: "20 Thaw", towns: [{ name: "Fallow" }], houseRules: { learnLowestDc: 12 }, standing: TAME },
    { calendar: months(2), renameDays: true, map: { grid: { land: ["fff", "fff", "fff"] } }, mapEdited: true },
    { prices: "Item,Cost\nRope,1 gp" },
  ],
  sellFromStash: [{ items: [{ name: "Idol" }], character: "Tor", split: true, note }, { party: "Wolves" }],
  undo: [{ entry: AWARD, reason: note, withLater: [SPENDING] }],
  setUpkeep: [
    { character: "Mira", name: "Pay", coins: 1, every: 7, income: true },
    { party: "Wolves", name: "Pay", coins: 1, every: 7 },
  ],
  dropUpkeep: [
    { character: "Tor", name: "Rent" },
    { party: "Wolves", name: "Rent" },
  ],
};
/** The fields that only Town & Road has a use for. */
const IN_TOWN_AND_ROAD = {
  describePlace: [{ place: "0103", name: "Keep", town: true, townLevel: 2 }],
  adjustCharacter: [{ ...mira, surges: 1, residuum: 1 }],
  endSession: [{ party: "Wolves", surges: 1, residuum: 1 }],
  sellFromStash: [{ party: "Wolves", free: true }],
};
/** These are always refused, or only guard or steer a request. Each has tests of its own. */
const TESTED_ELSEWHERE = {
  act: ["seed", "houseRules"],
  roll: ["seed"],
  approve: ["review"],
  changeSettings: ["mapEntry"],
  applyRoster: ["words"],
  menuTake: ["answers", "seal"],
  markSeen: ["upTo"],
  importPart: ["state", "entries", "more"],
  recover: ["gm"],
  addPack: ["pack"],
};

async function exported(ruleset) {
  const { gm, add, join } = await newCampaign(worker, ruleset);
  const counters = [{ name: "Renown", start: 2, givable: true }];
  await gm.set({ map: MAP, calendar: months(30), houseRules: { counters } });
  const sheet = {
    coins: { gp: 200 },
    rations: 20,
    hp: { current: 2, max: 9 },
    ...(ruleset === "townroad" && { surges: { current: 0, max: 5 } }),
  };
  const holdings = { items: [{ name: "Lamp" }], contacts: [{ name: "Bram" }], projects: [{ name: "Boat", goal: 9 }] };
  const sam = await join("Sam", { name: "Mira", ...sheet, ...holdings });
  await join("Kit", { name: "Tor", ...sheet });
  await add(gm, { name: "Oda", ...sheet });
  await gm.post("/roster", { text: "Name,Party,Status\nMira,Wolves,\nTor,Wolves,\nOld,Bears,Retired" });
  await gm.post("/upkeep", { character: "Tor", name: "Rent", coins: 300, every: 2 });
  await gm.post("/upkeep", { party: "Wolves", name: "Rent", coins: 5, every: 2 });
  await gm.post("/downtime", { characters: ["everyone"], days: 2, place: { hex: "0101" } });
  await gm.post("/gifts", { to: "Tor", coins: 50 });
  await gm.post("/gifts", { to: "Wolves", coins: 90 });
  await gm.post("/sessions", {
    party: "Wolves",
    xp: 3,
    items: [
      { name: "Idol", cost: 9 },
      { name: "Gem", cost: 4 },
    ],
  });
  await gm.post("/projects", { project: { name: "Bridge", goal: 9 } });
  await gm.post("/map/reveal", { hexes: ["0301"] });
  await gm.post("/downtime", { party: "Wolves", days: 1 });
  if (ruleset === "shadowdark") {
    await gm.post("/gifts", { from: "Oda", coins: 200 });
    const made = [
      await gm.act("award", "Oda", { coins: 5 }),
      await gm.post("/gifts", { from: "Oda", coins: 5 }),
      await gm.act("journey", "Oda", { to: "0103", danger: "deadly" }, { faces: [6, 6, 6, 6, 20, 1] }),
      await sam.act("carouse", "Mira", { spend: 30 }, { ask: true }),
      await sam.act("carouse", ["Mira", "Tor"], { spend: 30 }),
      await sam.act("carouse", "Mira", { spend: 100 }, { open: true }),
    ];
    expect(made.map(({ id }) => id)).toEqual([AWARD, SPENDING, TRAIL, ASKED, GROUP, OPEN]);
  }
  return gm.get("/export");
}

const files = {};
beforeAll(async () => {
  for (const ruleset of ["shadowdark", "townroad"]) files[ruleset] = await exported(ruleset);
});

/** The answer to a request in a fresh copy of a campaign, and all that the copy then holds, apart from new ids and times. */
async function outcomeOf(file, { method, path, params }, request) {
  const { gm } = await importCampaign(worker, file);
  const tail = path.split("{id}")[1].replace(/\{(\w+)\}/g, (_, key) => request[key]);
  const body = Object.fromEntries(Object.entries(request).filter(([key]) => !params.includes(key)));
  const { status, text } = await gm.call(method, tail, body);
  const known = JSON.stringify(file);
  const { state, entries, members } = await gm.get("/export");
  const RANDOM =
    /\b[cmpjw]_\w{10}|\/[em]\/[\w-]+|"(?:key|seed|code|shown)":"[\w.-]+"|"accruedAt":\d+|\d{4}-\d\d-\d\dT[\d:.]+/g;
  return {
    status,
    text,
    held: (text + JSON.stringify([state, entries, members])).replace(RANDOM, (found) =>
      /^._/.test(found) && known.includes(found) ? found : "",
    ),
  };
}

const WRITES = ROUTES.filter(({ operation }) => !operation.reads).flatMap((route) => {
  const optional = Object.entries(route.operation.input.shape).filter(
    ([, field]) => field.safeParse(undefined).success,
  );
  const fields = optional.map(([key]) => key).filter((key) => !TESTED_ELSEWHERE[route.name]?.includes(key));
  return fields.length > 0 ? [[route.name, route, fields]] : [];
});

it.each(WRITES)("Every field of %s has an effect.", async (name, route, fields) => {
  const untried = new Set(fields);
  for (const [file, requests = []] of [
    [files.shadowdark, REQUESTS[name]],
    [files.townroad, IN_TOWN_AND_ROAD[name]],
  ]) {
    for (const request of requests) {
      const [whole, again] = await Promise.all([0, 1].map(() => outcomeOf(file, route, request)));
      expect(whole.status, whole.text).toBe(200);
      // Otherwise a difference below would prove nothing.
      expect(again.held.split(",")).toEqual(whole.held.split(","));
      for (const field of Object.keys(request).filter((key) => untried.delete(key))) {
        const without = await outcomeOf(file, route, { ...request, [field]: undefined });
        expect(without.held === whole.held, `${field} changes nothing`).toBe(false);
      }
    }
  }
  // All amounts go through one function, so a new one needs no request of its own.
  expect([...untried].filter((field) => !ALL_AMOUNTS.some(({ key }) => key === field))).toEqual([]);
});
