import { describe, expect, it } from "vitest";
import { newCampaign, newTable, probe, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";
import { seatedTable } from "./table.ts";

const worker = useWorker();

const named = (list, name) => list.find((each) => each.name === name);
const labels = ({ choices }) => choices.map(({ label }) => label);
const firstScreen = ({ offers }) => offers.filter(({ first }) => first).map(({ title }) => title);

/** Mira has 120 gp and Torvald 200 gp, and both are in downtime. */
const table = (mira = {}) =>
  newTable(worker, {
    players: {
      Sam: { name: "Mira", coins: { gp: 120 }, rations: 5, ...mira },
      Kit: { name: "Torvald", coins: { gp: 200 }, rations: 5 },
    },
    settings: { prices: "Rope,1 gp\nWarship,25000 gp" },
    downtime: { days: 7 },
  });

describe("a player's menu", () => {
  it("puts an answer that is awaited first, then open work, then activities, then buying", async () => {
    const { sam, kit } = await table({ learning: { Elvish: 15 } });
    await kit.act("carouse", ["Torvald", "Mira"], { spend: 100 });
    expect(firstScreen(await sam.get("/menu"))).toEqual([
      expect.stringMatching(/^Agree: Torvald and Mira: Carouse/),
      "Go on learning Elvish, DC 15",
      "Carouse",
      "Carouse with the party",
      "Learn a skill",
      "Buy",
    ]);
  });

  it("offers the sums and the goods that can be afforded, and says whom the party's carouse waits for", async () => {
    const { offers } = await (await table({ coins: { gp: 150 } })).sam.get("/menu");
    expect(labels(named(offers, "do-carouse").asks[0])).toEqual(["30 gp", "100 gp"]);
    expect(named(offers, "do-carouse").waits).toBeUndefined();
    expect(labels(named(offers, "together-carouse").asks[0])).toEqual(["30 gp", "100 gp", "300 gp"]);
    expect(named(offers, "together-carouse").waits.text).toBe("This waits for Kit to agree.");
    expect(labels(named(offers, "do-buy").asks[0])).toEqual(["Rope"]);
  });

  it("has Level up only when it is due, and says why an activity has gone", async () => {
    const { gm, sam } = await table({ xp: 9, hitDie: "d6" });
    expect(named((await sam.get("/menu")).offers, "do-level-up")).toBeUndefined();
    await gm.post("/sessions", { xp: 1 });
    const { offers, unavailable } = await sam.get("/menu");
    expect(named(offers, "do-level-up")).toMatchObject({ first: true, asks: [] });
    expect(named(unavailable, "do-carouse").reason).toBe("The GM has not opened downtime for Mira.");
  });

  it("has a custom activity, with its inputs as asks", async () => {
    const { gm, sam } = await table();
    const inputs = [{ name: "Prize", type: "choice", choices: ["goose", "pig"] }];
    await gm.set({
      houseRules: {
        activities: [
          { title: "Darts", cost: 2, inputs, rolls: [{ ability: "dex", dc: 12 }], outcomes: [{ min: 0, xp: 1 }] },
        ],
      },
    });
    const { id, asks } = named((await sam.get("/menu")).offers, "do-darts");
    expect(asks).toMatchObject([
      { field: "options.prize", kind: "one", choices: [{ value: "goose" }, { value: "pig" }] },
    ]);
    await sam.post("/menu/take", { offer: id, answers: { "options.prize": "pig" } });
    expect(await sam.sheet("Mira")).toMatchObject({ xp: 1, coins: { gp: 118 } });
  });

  it("lets a newcomer ask for a character that no player has", async () => {
    const { gm, join, add } = await table();
    await add(gm, { name: "Wren" });
    const ann = await join("Ann");
    const menu = await ann.get("/menu");
    expect(firstScreen(menu)).toEqual(["Play Wren", "Add a character"]);
    const { entries } = await ann.post("/menu/take", { offer: menu.offers[0].id });
    await gm.post("/menu/take", { offer: `approve@${entries[0].id}` });
    expect((await ann.get("/menu")).about.name).toBe("Wren");
  });

  it("names no hidden place, and gives no odds that rest on the map", async () => {
    const { gm, sam } = await seatedTable(worker, "shadowdark");
    const menu = await sam.get("/menu?choices=100");
    expect(labels(named(menu.offers, "do-journey").asks[0])).toEqual(["Black Keep"]);
    expect(JSON.stringify(menu)).not.toMatch(/Barrow|0505|wight/);
    const stepTo = (member, to) =>
      member.post("/menu/step", { offer: `do-journey@${sam.hero}`, answers: { "options.to": to } });
    const [hidden, absent] = [await stepTo(sam, "Hidden Barrow"), await stepTo(sam, "Hidden Burrow")];
    expect(JSON.stringify({ ...hidden.preview, seal: 0 })).toBe(
      JSON.stringify({ ...absent.preview, seal: 0 }).replace("Burrow", "Barrow"),
    );
    expect(hidden.preview.odds).toBeUndefined();
    expect((await stepTo(gm, "Hidden Barrow")).preview.odds.outcomes.arrived).toBeGreaterThan(0.9);
  });

  it("writes nothing", async () => {
    const { id, gm, sam, kit } = await table();
    await kit.act("carouse", ["Torvald", "Mira"], { spend: 100 });
    await probe(worker, "meter", id);
    for (const [member, query] of [
      [gm, ""],
      [gm, "?character=Mira"],
      [sam, ""],
    ])
      await member.get(`/menu${query}`);
    await sam.post("/menu/step", { offer: "do-carouse", answers: { "options.spend": 30 } });
    expect((await probe(worker, "meter", id)).written).toBe(0);
  });
});

describe("a step", () => {
  it("asks again for an answer that is refused, in the words of the question", async () => {
    const { sam } = await table();
    const step = (spend) => sam.post("/menu/step", { offer: "do-carouse", answers: { "options.spend": spend } });
    expect(await step("300 gp")).toMatchObject({
      question: { title: "Spend" },
      problem: expect.stringContaining("120 gp"),
    });
    expect((await step("lots")).problem).toMatch(/^Spend: /);
  });

  it("asks for a cost only if the price list lacks the item, and then says that it waits", async () => {
    const { sam } = await table();
    const step = (answers) => sam.post("/menu/step", { offer: "do-buy", answers });
    expect((await step({ "options.buy.0.name": "Rope" })).preview).toMatchObject({ button: "Buy for 1 gp", cost: 100 });
    const mule = { "options.buy.0.name": "Mule" };
    expect((await step(mule)).question.field).toBe("options.buy.0.cost");
    expect((await step({ ...mule, "options.buy.0.cost": "8 gp" })).preview.waits.gm).toEqual(["Mule at 8 gp"]);
  });

  it("asks for the days if a character can't pay for all that are left", async () => {
    const { gm, join } = await newCampaign(worker, "5e");
    const sam = await join("Sam", { name: "Ilse", coins: { gp: 7 } });
    await gm.post("/downtime", { days: 30 });
    // A day costs 1 gp for the lessons and 1 gp for a modest lifestyle.
    const { question } = await sam.post("/menu/step", { offer: "do-train", answers: { "options.name": "Elvish" } });
    expect([question.field, labels(question)]).toEqual(["options.days", ["3", "1", "2"]]);
  });

  it("pages and searches a long list", async () => {
    const { gm, sam } = await table();
    await gm.set({ houseRules: { prices: Array.from({ length: 300 }, (_, at) => ({ name: `Ware ${at}`, cost: 1 })) } });
    const page = async (more) => (await sam.post("/menu/step", { offer: "do-buy", ...more })).question;
    expect(await page({ offset: 298 })).toMatchObject({
      total: 300,
      choices: [{ label: "Ware 298" }, { label: "Ware 299" }],
    });
    expect(labels(await page({ search: "e 29", limit: 2 }))).toEqual(["Ware 29", "Ware 290"]);
  });

  it("tells two things of one name apart by their cost", async () => {
    const garnet = (cost) => ({ name: "Garnet", cost, kind: "treasure" });
    const { sam } = await table({ items: [garnet("100 gp"), garnet("10 gp")] });
    const { question } = await sam.post("/menu/step", { offer: "do-sell" });
    await sam.post("/menu/take", { offer: "do-sell", answers: { [question.field]: question.choices[1].value } });
    expect(cp(await sam.sheet("Mira"))).toBe(13_000);
  });

  it("gives a seal that holds while the purse changes, and breaks when the price does", async () => {
    const { gm, sam } = await table();
    const request = { offer: "do-buy", answers: { "options.buy.0.name": "Rope" } };
    const { seal } = (await sam.post("/menu/step", request)).preview;
    await sam.post("/gifts", { coins: "5 gp" });
    await sam.post("/menu/take", { ...request, seal });
    await gm.post("/prices", { name: "Rope", cost: "9 gp" });
    expect(await verdict(sam.call("POST", "/menu/take", { ...request, seal }))).toBe("409 out-of-date");
    expect(cp(await sam.sheet("Mira"))).toBe(11_400);
  });

  it("does not let a player act through another's offer, or the GM's", async () => {
    const { sam, kit } = await table();
    const take = (offer, answers) => verdict(sam.call("POST", "/menu/take", { offer, answers }));
    expect(await take(`spend-coins@${kit.hero}`, { coins: 1 })).toBe("409 out-of-date");
    expect(await take("spend-coins", { coins: 1, from: kit.hero })).toBe("403 not-your-character");
    expect(await take("end-session", { xp: 9 })).toBe("409 out-of-date");
  });
});

describe("the GM's menu", () => {
  it("asks which party only once there are several", async () => {
    const { gm } = await table();
    const asksOf = async () => named((await gm.get("/menu")).offers, "end-session").asks;
    expect(firstScreen(await gm.get("/menu"))).toEqual(["End session", "Open downtime"]);
    expect(await asksOf()).toMatchObject([{ field: "xp" }]);
    await gm.post("/parties", { name: "Wolves", characters: ["Mira"] });
    expect(labels((await asksOf())[0])).toEqual(["Wolves", "Those in no party", "Everyone"]);
  });

  it("approves all that it showed, and no request that came later", async () => {
    const { gm, sam } = await table();
    const claim = (xp) => sam.post("/characters/Mira/adjust", { xp });
    await claim(1);
    await claim(2);
    const { id } = named((await gm.get("/menu")).offers, "approve-all");
    await claim(4);
    await gm.post("/menu/take", { offer: id });
    expect((await gm.sheet("Mira")).xp).toBe(3);
  });

  it("offers to approve a request that has changed only once it has been shown again", async () => {
    const { gm, sam } = await table();
    const { id } = await sam.act("trade", "Mira", { buy: [{ name: "Rope" }, { name: "Idol", cost: "5 gp" }] });
    const offered = async () => (await gm.get(`/menu?entry=${id}`)).offers.map(({ name }) => name);
    expect(await offered()).toEqual(["approve", "decline"]);
    await gm.post("/prices", { name: "Rope", cost: "5 sp" });
    expect(await offered()).toEqual(["review", "decline"]);
    expect(await verdict(sam.call("POST", "/approve", { entry: id, review: true }))).toBe("403 not-asked");
    expect((await gm.post("/menu/take", { offer: `review@${id}` })).entries).toMatchObject([{ status: "pending" }]);
    expect([await offered(), cp(await gm.sheet("Mira"))]).toEqual([["approve", "decline"], 12_000]);
    await gm.post("/menu/take", { offer: `approve@${id}` });
    expect(cp(await gm.sheet("Mira"))).toBe(11_450);
  });

  it("offers to overrule a player by name and cost, and not to approve for them", async () => {
    const { gm, kit } = await table();
    await kit.act("carouse", ["Torvald", "Mira"], { spend: 100 });
    const { offers, unavailable } = await gm.get("/menu");
    expect(named(unavailable, "approve").reason).toContain("waits for Sam");
    expect(named(offers, "overrule").title).toBe("Overrule Sam: Mira pays 50 gp");
    expect((await gm.post("/menu/take", { offer: named(offers, "overrule").id })).entries).toMatchObject([
      { status: "done" },
    ]);
  });

  it("offers to undo an entry together with those in its way, and lists them first", async () => {
    const { gm, sam } = await table({ coins: {} });
    const award = await gm.act("award", "Mira", { coins: "70 gp" });
    const spent = await sam.post("/gifts", { coins: "60 gp" });
    const { offers, unavailable } = await gm.get(`/menu?entry=${award.id}`);
    expect(unavailable).toMatchObject([{ name: "undo" }]);
    expect(offers).toMatchObject([{ name: "undo-with-later", warning: expect.stringContaining(`entry ${spent.id}`) }]);
    await gm.post("/menu/take", { offer: offers[0].id });
    expect(cp(await gm.sheet("Mira"))).toBe(0);
  });
});

describe("the ledger's offers", () => {
  it("set a rent, and then offer to pay or forgive what it leaves owing, all behind the first screen", async () => {
    const { gm, sam } = await table({ coins: { gp: 3 } });
    const before = firstScreen(await sam.get("/menu"));
    await gm.post("/menu/take", {
      offer: `set-upkeep@${sam.hero}`,
      answers: { name: "Rent", coins: "5 gp", every: 7 },
    });
    await gm.post("/downtime", { days: 7 });
    await gm.act("award", "Mira", { coins: "3 gp" });
    const menu = await sam.get("/menu");
    expect([named(menu.offers, "pay-debt").title, firstScreen(menu)]).toEqual(["Pay the debt of 2 gp", before]);
    expect(named(menu.offers, "forgive-debt")).toBeUndefined();
    expect(labels(named((await gm.get("/menu?character=Mira")).offers, "drop-upkeep").asks[0])).toEqual(["Rent"]);
    await sam.post("/menu/take", { offer: "pay-debt" });
    expect(cp(await sam.sheet("Mira"))).toBe(100);
  });

  it("write a reminder that only the GM is offered to dismiss, once its day has come", async () => {
    const { gm, sam } = await table();
    const { entries } = await gm.post("/menu/take", {
      offer: "add-note",
      answers: { text: "The duke's ball", inDays: 7 },
    });
    expect(named((await gm.get("/menu")).offers, "drop-note")).toBeUndefined();
    await gm.post("/downtime", { days: 7 });
    expect(JSON.stringify([await sam.get("/menu"), await sam.get(`/menu?entry=${entries[0].id}`)])).not.toContain(
      "duke",
    );
    const { id, title } = named((await gm.get("/menu")).offers, "drop-note");
    expect(title).toBe("Dismiss the reminder: The duke's ball");
    await gm.post("/menu/take", { offer: id });
    expect((await gm.get()).reminders).toEqual([]);
  });
});

it("keeps the earlier findings when the GM adds one from the menu", async () => {
  const players = { Sam: { name: "Mira" } };
  const { gm, sam } = await newTable(worker, { ruleset: "townroad", players, downtime: { days: 2 } });
  const { id } = await sam.act("research", "Mira", { topic: "the door" });
  for (const finding of ["It is dwarven.", "It opens at dusk."]) {
    const { id: offer, asks } = named((await gm.get(`/menu?entry=${id}`)).offers, "findings");
    await gm.post("/menu/take", { offer, answers: { [asks[0].field]: finding } });
  }
  expect((await sam.get(`/log/${id}`)).findings).toEqual(["It is dwarven.", "It opens at dusk."]);
});
