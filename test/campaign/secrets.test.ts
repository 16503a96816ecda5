import { describe, expect, it } from "vitest";
import { newCampaign, newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

/** Everything that a player can be sent or can fetch, as one text. */
async function allFor(player, feeds, ...answers) {
  const late = await player.listen("?since=0");
  await late.next();
  const texts = answers.map((answer) => JSON.stringify(answer));
  for (const feed of [...feeds, late]) {
    feed.socket.send("ping");
    while ((await feed.next()) !== "pong");
    texts.push(...feed.texts);
    feed.close();
  }
  const paths = [
    "",
    "/settings",
    "/activities",
    "/log",
    "/log.csv",
    "/recap.md",
    "/tally",
    `/characters/${player.hero}`,
  ];
  for (const { id, link } of await player.log()) {
    paths.push(`/log/${id}`);
    texts.push((await worker.get(link)).text, (await worker.get(link, { accept: "application/json" })).text);
  }
  for (const path of paths) texts.push((await player.call("GET", path)).text);
  // Ids, links and times are random, and could spell a hex.
  return texts.join("\n").replace(/\/e\/[\w-]+|[0-9a-f]{64}|[cm]_\w{10}|127\.0\.0\.1:\d+|\d{4}-\d\d-\d\dT/g, "");
}

function expectHidden(secrets, fromGm, fromPlayer) {
  for (const secret of secrets) {
    expect(fromGm, "what the GM gets").toContain(secret);
    expect(fromPlayer.includes(secret), secret).toBe(false);
  }
}

async function fromGm(gm) {
  return JSON.stringify([await gm.get(), await gm.get("/settings"), await gm.log()]);
}

describe("a secret roll", () => {
  it("reaches a player by no route, undone or not, with its seed, its outcome or its count of true findings", async () => {
    const { gm, join } = await newCampaign(worker, "townroad");
    const sam = await join("Sam", { name: "Mira" });
    const feed = await sam.listen();
    await gm.post("/downtime", { days: 5 });
    const body = { activity: "research", options: { topic: "the door" } };
    const own = await sam.post("/actions", body, { "idempotency-key": "tap" });
    const replayed = await sam.post("/actions", body, { "idempotency-key": "tap" });
    const asked = await sam.post("/actions", { ...body, ask: true });
    await gm.post("/approve", { entry: asked.id, options: { bonus: 97 } });
    await gm.post("/undo", { entry: asked.id });
    await gm.post("/roll", { notation: "1d1+424241", secret: true, note: "Is the assassin near" });

    const seeds = (await gm.log()).flatMap(({ seed, secret }) => (secret ? seed : []));
    expect(seeds).toHaveLength(3);
    const secrets = [...seeds, "misleading", '"strong"', '"faces"', "1d20+97", '"bonus"', "424242", "assassin"];
    expectHidden(secrets, await fromGm(gm), await allFor(sam, [feed], own, replayed, asked));
    expect([own.secret, own.rolls, await sam.get("/tally")]).toEqual([true, [], { dice: {} }]);
    expect(await gm.get("/recap.md")).toBe(await sam.get("/recap.md"));
  });

  it("takes the GM's findings, and is shown in full once revealed", async () => {
    const { gm, join } = await newCampaign(worker, "townroad");
    const sam = await join("Sam", { name: "Mira" });
    const opened = await gm.post("/downtime");
    const { id, link } = await sam.act("research", "Mira", { topic: "the door" });
    const findings = ["It is dwarven.", "It opens at dusk.", "Its key was melted."];
    await gm.post("/findings", { entry: id, findings });
    expect(await sam.get(`/log/${id}`)).toMatchObject({ findings, rolls: [] });
    expect((await worker.get(link)).text).toContain("It opens at dusk.");
    expect(await verdict(gm.call("POST", "/findings", { entry: opened.id, findings }))).toBe("409 no-findings");
    expect(await verdict(gm.call("POST", "/reveal", { entry: opened.id }))).toBe("409 not-secret");
    const whole = await gm.post("/reveal", { entry: id });
    expect([whole.rolls.length, await sam.get(`/log/${id}`)]).toEqual([1, whole]);
  });
});

describe("a journey", () => {
  const map = { corner: "4141", columns: 9, rows: 9, hexes: { 4242: { label: "Lich's barrow" } } };

  async function setOut() {
    const encounterTables = { normal: [{ min: 1, max: 6, text: "Grave wolves" }] };
    const campaign = await newTable(worker, {
      players: { Sam: { name: "Mira", rations: 90 }, Kit: { name: "Torvald", rations: 90 } },
      settings: { map, standing: { danger: "deadly" }, houseRules: { encounterTables, learnLowestDc: 12 } },
      place: { hex: "4545" },
    });
    const { gm } = campaign;
    // Four quiet hours, a failed navigation check, a turn south, then an encounter and its row.
    const halt = (who) => gm.act("journey", who, { to: "4541", halt: true }, { faces: [6, 6, 6, 6, 2, 4, 1, 3] });
    return { ...campaign, halt };
  }

  it("keeps the true hex, the map and the GM's tables from players, in refusals and odds too", async () => {
    const { gm, sam, halt } = await setOut();
    const feed = await sam.listen();
    expect((await halt("Mira")).details.path).toEqual(["4545", "4546"]);
    const refusals = [
      await sam.tryAct("journey", "Mira", { hexes: 2 }),
      await sam.tryAct("journey", "Mira", { from: "4542" }),
      await sam.tryAct("journey", "Mira", { afresh: true, hexes: 1 }),
      await sam.tryAct("journey", "Mira", { resume: {} }),
      await sam.tryAct("journey", "Mira", { map }),
      await sam.call("POST", "/odds", { activity: "journey" }),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([200, 403, 403, 403, 403, 403]);
    // Whether it can be done depends on the hidden map, so only the GM learns that, on approving.
    expect(refusals[0].body.status).toBe("pending");
    const onward = await sam.act("journey", "Mira");
    await gm.post("/approve", { entry: onward.id });
    const { seed } = await gm.get(`/log/${onward.id}`);
    const secrets = [seed, "4546", "Lich", "Grave wolves", "Navigation", '"resume"', '"steps"', "wrong turn", "deadly"];
    expectHidden(secrets, await fromGm(gm), await allFor(sam, [feed], onward, refusals));
    expect((await sam.get("/settings")).houseRules).toEqual({ learnLowestDc: 12 });
    await gm.set({ showMap: true });
    expect((await sam.get("/settings")).map).toEqual(map);
  });

  it("shows its trail once revealed, but the map only when players may see that", async () => {
    const { gm, sam, halt } = await setOut();
    const { id } = await halt("Mira");
    await gm.post("/reveal", { entry: id });
    const seen = await allFor(sam, []);
    expect([seen.includes("4546"), seen.includes("Lich")]).toEqual([true, false]);
    await gm.set({ showMap: true });
    expect(JSON.stringify(await sam.get(`/log/${id}`))).toContain("Lich");
  });

  it("goes on from where it halted, while another character stays home or sets out alone", async () => {
    const { gm, sam, kit, halt } = await setOut();
    await halt("Mira");
    expect((await sam.get()).characters.map(({ travelling }) => travelling)).toEqual([true, false]);

    await gm.set({ standing: { danger: "safe", familiar: true } });
    const alone = await kit.act("journey", "Torvald", { to: "4548" });
    expect((await gm.post("/approve", { entry: alone.id })).outcome).toBe("arrived");
    const { id } = await sam.act("journey", "Mira");
    await gm.post("/approve", { entry: id });
    expect((await gm.get(`/log/${id}`)).details.path).toEqual(["4545", "4546", "4545", "4544", "4543", "4542", "4541"]);
    expect((await sam.get()).characters).toMatchObject([
      { travelling: false, place: { hex: "4541" } },
      { travelling: false, place: { hex: "4548" } },
    ]);
  });
});

it("A luck token is not spent on a secret roll, which would tell that it failed, unless the GM asks.", async () => {
  const { gm, join } = await newCampaign(worker);
  const ann = await join("Ann", { name: "Mira", luck: true, rations: 9 });
  const options = { hexes: 1, danger: "safe" };
  await gm.post("/approve", {
    entry: (await ann.act("journey", "Mira", { hexes: 1, luck: true })).id,
    options: { danger: "safe" },
    faces: [1, 1],
  });
  expect((await ann.sheet("Mira")).luck).toBe(true);
  await gm.act("journey", "Mira", { ...options, luck: true }, { faces: [1, 20] });
  expect((await ann.sheet("Mira")).luck).toBe(false);
});
