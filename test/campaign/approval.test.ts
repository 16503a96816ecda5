import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { REQUEST_KINDS } from "../../src/campaign/approvals/kinds.ts";
import { newCampaign, newTable, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const FOES = [
  { name: "Bram", attitude: "foe" },
  { name: "Cole", attitude: "foe" },
];
const SHEET = { coins: { gp: 200 }, rations: 30, hp: { current: 5, max: 9 }, items: ["Torch"], contacts: FOES };

async function table(settings = {}) {
  const campaign = await newTable(worker, {
    players: {
      Sam: { name: "Mira", ...SHEET, projects: [{ name: "Raft", goal: 9 }] },
      Kit: { name: "Torvald", ...SHEET },
    },
    others: [{ name: "Pell", ...SHEET }],
    settings: {
      map: { columns: 5, rows: 9 },
      showMap: true,
      houseRules: { prices: [{ name: "Rope", cost: 1 }] },
      ...settings,
    },
    parties: { Wolves: ["Mira", "Torvald"] },
  });
  const { gm } = campaign;
  await gm.post("/gifts", { to: "Wolves", coins: 3, items: [{ name: "Gem", cost: 10 }] });
  await gm.post("/downtime", { characters: ["everyone"], place: { town: "Fallow", hex: "0305" } });
  const approve = (entry, more) => gm.call("POST", "/approve", { entry: entry.entry ?? entry.id, ...more });
  const now = (entry) => gm.get(`/log/${entry.entry ?? entry.id}`);
  return { ...campaign, approve, now };
}

describe("consent", () => {
  const proposed = async () => {
    const campaign = await table();
    return { ...campaign, asked: await campaign.sam.act("carouse", ["Mira", "Torvald"], { spend: 100 }) };
  };

  it("is the player's alone: approving many skips the request, and says so", async () => {
    const { gm, sam, asked, approve } = await proposed();
    const gain = await sam.post("/characters/Mira/adjust", { xp: 1 });
    expect(await gm.post("/approve-all", { entries: [asked.id, gain.id] })).toMatchObject({
      approved: [{ id: gain.id }],
      refused: [{ entry: asked.id, detail: expect.stringContaining("waits for Kit") }],
    });
    expect([await verdict(approve(asked)), cp(await gm.sheet("Torvald"))]).toEqual(["409 waits-for-player", 20_000]);
  });

  it("can be overruled by a step that names the player and the cost, which the log keeps", async () => {
    const { kit, asked, approve } = await proposed();
    const { suggestion } = (await approve(asked)).body;
    expect([asked.waiting.players, suggestion.label]).toMatchObject([
      [{ name: "Kit" }],
      "Overrule Kit: Torvald pays 50 gp",
    ]);
    expect(await verdict(approve(asked, { overrule: "Sam" }))).toBe("409 not-awaited");
    expect(await verdict(kit.call("POST", "/approve", { entry: asked.id, overrule: "Kit" }))).toBe("403 gm-only");
    expect((await approve(asked, suggestion.options)).body).toMatchObject({
      status: "done",
      amended: ["The GM overruled Kit: Torvald pays 50 gp."],
    });
  });

  it("can follow the GM's approval", async () => {
    const { sam, kit, approve } = await table();
    const asked = await sam.act("journey", "Wolves", { direction: "north" });
    expect((await approve(asked)).body).toMatchObject({ status: "pending", waiting: { gm: [] } });
    expect((await kit.post("/approve", { entry: asked.id })).status).toBe("done");
  });
});

describe("a request that would now do something else", () => {
  it("is refused and shown again, and a raised price needs the buyer's agreement", async () => {
    const { gm, sam, approve, now } = await table({ approval: "all" });
    const asked = await sam.act("trade", "Mira", { buy: ["Rope"] });
    await gm.post("/prices", { name: "Rope", cost: 50 });
    expect([await verdict(approve(asked)), cp(await gm.sheet("Mira"))]).toEqual(["409 request-changed", 20_000]);
    expect(await now(asked)).toMatchObject({
      waiting: { players: [{ name: "Sam" }], costs: [{ cp: 5_000, earlierCp: 100 }] },
    });
    await approve(asked);
    expect(cp((await sam.post("/approve", { entry: asked.id })).character)).toBe(15_000);
  });

  it("never takes more from a stash than it showed", async () => {
    const { gm, sam, approve } = await table();
    const asked = await sam.post("/gifts", { from: "stash", to: "Mira", everything: true });
    await gm.post("/gifts", { to: "Wolves", coins: 900 });
    await approve(asked);
    expect(cp(await gm.sheet("Mira"))).toBe(20_300);
  });
});

describe("a request is not spoilt by", () => {
  it("spending while an edit of coins waits", async () => {
    const { gm, sam, approve } = await table();
    const asked = await sam.ok("PATCH", "/characters/Mira", { character: { coins: { gp: 210 } } });
    await sam.post("/gifts", { coins: 1 });
    expect([await verdict(approve(asked)), cp(await gm.sheet("Mira"))]).toEqual(["200", 20_900]);
  });

  it("a party's new name, which stays", async () => {
    const { gm, sam, approve } = await table();
    const asked = await sam.ok("PATCH", "/parties/Wolves", { add: ["Pell"] });
    await gm.ok("PATCH", "/parties/Wolves", { name: "Hounds" });
    await approve(asked);
    expect((await gm.get()).parties).toMatchObject([{ name: "Hounds", characters: { length: 3 } }]);
  });

  it("a contact's new name, even if another then takes the old one", async () => {
    const { gm, sam, approve } = await table();
    const asked = await sam.post("/characters/Mira/contacts", { name: "Bram", attitude: "friend" });
    await gm.post("/characters/Mira/contacts", { name: "Bram", rename: "Old Bram" });
    await gm.post("/characters/Mira/contacts", { name: "Cole", rename: "Bram" });
    await approve(asked);
    expect((await gm.sheet("Mira")).contacts).toEqual([
      { name: "Old Bram", attitude: "friend" },
      { name: "Bram", attitude: "foe" },
    ]);
  });
});

describe("a move", () => {
  it("that two players ask for is one request, which both have agreed to", async () => {
    const { gm, sam, kit } = await table();
    const move = (player) => player.post("/actions", { activity: "journey", options: { direction: "north" } });
    await gm.set({ standing: { danger: "safe", familiar: true } });
    expect((await move(sam)).id).toBe((await move(kit)).id);
    await gm.post("/approve-all");
    expect((await gm.character("Torvald")).place.hex).toBe("0304");
  });

  it("says who stays behind", async () => {
    const { sam } = await table();
    expect((await sam.act("journey", "Mira", { direction: "north" })).summary).toContain("Stays behind: Torvald.");
  });
});

describe("a request lapses, with the reason, and waits again after an undo", () => {
  const carouse = (sam) => sam.act("carouse", ["Mira", "Torvald"], { spend: 100 });
  it.each([
    [
      "death",
      (sam) => sam.post("/characters/Mira/adjust", { xp: 1 }),
      "/characters/Mira/life",
      { life: "dead" },
      "Mira is dead.",
    ],
    [
      "a move",
      (sam) => sam.act("journey", "Mira", { to: "0101" }),
      "/place",
      { party: "Wolves", place: { hex: "0202" } },
      "has moved",
    ],
    ["the end of downtime", carouse, "/downtime/end", { party: "Wolves" }, "is over"],
    ["a session", carouse, "/sessions", { party: "Wolves", downtime: { days: 3 } }, "is over"],
    [
      "using up the allowance",
      carouse,
      "/actions",
      { activity: "carouse", characters: ["Mira"], options: { spend: 30 } },
      "no time",
    ],
  ])("on %s", async (_, ask, path, body, reason) => {
    const { gm, sam, now } = await table();
    const asked = await ask(sam);
    const cause = await gm.post(path, body);
    expect(await now(asked)).toMatchObject({
      status: "declined",
      settled: { reason: expect.stringContaining(reason) },
    });
    await gm.post("/undo", { entry: cause.id });
    expect(await now(asked)).toMatchObject({ status: "pending", waiting: asked.waiting });
  });
});

it("An answer that is too large for a row is still given again for its idempotency key.", async () => {
  const { gm, join } = await newCampaign(worker);
  const items = Array.from({ length: 400 }, (_, at) => ({ name: `${"é".repeat(90)} ${at}` }));
  for (const player of [await join("Sam"), await join("Kit")]) {
    for (let at = 0; at < 15; at++)
      await player.post("/characters", { character: { name: `${player.id} ${at}`, items } });
  }
  const approveAll = () => gm.call("POST", "/approve-all", {}, { "idempotency-key": "tap" });
  const [first, second] = [await approveAll(), await approveAll()];
  expect([first.body.approved.length, Buffer.byteLength(first.text) > 2_200_000]).toEqual([30, true]);
  expect(second.text === first.text).toBe(true);
});

describe("whatever happens while it waits, a request does what it last showed or is refused", () => {
  const post = (path, body) => ["POST", path, body];
  const act = (activity, options) => post("/actions", { activity, characters: ["Mira"], options });
  /** Requests of Sam's, for each kind that can wait. */
  const REQUESTS = {
    action: [act("trade", { buy: ["Rope"] }), act("trade", { sell: [{ name: "Torch", cost: 4 }] }), act("rest", {})],
    "new-character": [post("/characters", { character: { name: "Wren", xp: 3 }, party: "Wolves" })],
    edit: [["PATCH", "/characters/Mira", { character: { coins: { gp: 210 }, level: 2, hp: { current: 9 } } }]],
    adjust: [post("/characters/Mira/adjust", { hp: 3, coins: 5, items: ["Lamp"] })],
    contact: [post("/characters/Mira/contacts", { name: "Bram", attitude: "friend" })],
    "hand-over": [post("/characters/Pell/owner", {})],
    gift: [
      post("/gifts", { from: "stash", to: "Mira", everything: true }),
      post("/gifts", { to: "Torvald", everything: true }),
    ],
    party: [
      ["PATCH", "/parties/Wolves", { add: ["Pell"] }],
      post("/parties", { name: "Ravens", characters: ["Mira"] }),
    ],
    "stash-sale": [post("/stash/sell", { party: "Wolves", items: ["Gem"], split: true })],
    sharing: [post("/projects", { name: "Raft" })],
  };
  const amount = fc.integer({ min: -4, max: 40 });
  const meanwhile = fc.oneof(
    amount.map((coins) => post("/characters/Mira/adjust", { coins, hp: coins % 5, rations: coins % 3 })),
    amount.map((cost) => post("/prices", { name: "Rope", cost: cost + 5 })),
    amount.map((level) => [
      "PATCH",
      "/characters/Mira",
      { character: { level: (level + 5) % 4, hp: { max: level + 9 } } },
    ]),
    fc.constantFrom(
      post("/gifts", { to: "Wolves", coins: 900, items: ["Idol"] }),
      post("/gifts", { from: "Wolves", coins: 2 }),
      post("/gifts", { from: "Mira", items: ["Torch"] }),
      post("/characters/Mira/contacts", { name: "Bram", drop: true }),
      post("/characters/Mira/contacts", { name: "Bram", note: "Has a boat" }),
      post("/characters/Pell/owner", { owner: "Kit" }),
      post("/parties", { name: "Crows", characters: ["Pell"] }),
      post("/place", { characters: ["Mira"], place: { hex: "0101" } }),
      post("/sessions", { party: "Wolves", xp: 2, downtime: { days: 2 } }),
      [
        "PATCH",
        "/settings",
        {
          houseRules: {
            prices: [
              { name: "Torch", cost: 1 },
              { name: "Rope", cost: 2 },
            ],
          },
        },
      ],
    ),
  );

  /** "Coins: 5 gp → 7 gp" and "Coins: 1 gp → 3 gp" do the same. */
  const effectOf = ({ by, text }) => {
    const [, title, from, to] = /^(Coins|HP|XP|Rations): (.+) → (.+)$/.exec(text) ?? [];
    const worth = (words) =>
      [...words.matchAll(/([\d.,]+) ?(gp|sp)?/g)].reduce(
        (sum, [, count, coin]) => sum + Number(count.replaceAll(",", "")) * ({ gp: 100, sp: 10 }[coin] ?? 1),
        0,
      );
    return `${by}: ${title ? `${title} ${worth(to) - worth(from)}` : text}`;
  };
  const effectsOf = ({ changes, characters }) => [changes.map(effectOf), characters.map(({ id }) => id)];

  it("has a request of every kind", () => {
    // A chat link changes no state, and test/chat has its approval.
    expect([...Object.keys(REQUESTS), "chat-link"].sort()).toEqual(REQUEST_KINDS.map(({ id }) => id).sort());
  });

  it.each(Object.entries(REQUESTS))("%s", async (_, requests) => {
    let carriedOut = 0;
    const changes = fc.sample(fc.array(meanwhile, { minLength: 1, maxLength: 4 }), { seed: 21, numRuns: 6 });
    for (const [at, steps] of changes.entries()) {
      const { gm, sam, approve, now } = await table({ approval: "all" });
      const asked = await sam.ok(...requests[at % requests.length]);
      let shown = await now(asked);
      expect(shown.status).toBe("pending");
      for (const step of steps) await gm.call(...step);
      let answer = await approve(asked);
      if (answer.body.code === "request-changed") {
        shown = await now(asked);
        answer = await approve(asked, shown.waiting.players && { overrule: "Sam" });
      }
      expect(answer.status, answer.text).toBeLessThan(500);
      if (answer.body.status !== "done") continue;
      expect(effectsOf(answer.body)).toEqual(effectsOf(shown));
      carriedOut++;
    }
    expect(carriedOut).toBeGreaterThan(1);
  });
});
