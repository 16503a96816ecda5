import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { copyOf, everything, newCampaign, newTable, probe, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const ROSTER = `West Marches ledger,,,,,,,,

Character,Player,Class,Lvl,XP,Gold,Downtime Days,Renown,Status
Oda Fenn,Sam,Rogue 3,3,"1,150","1,204.5",12,3,Active
Bram,Sam,Fighter,2,400,88,0,,active
Ilse,Kit,Wizard,5,"7,000",12.35,30,11,Retired
Pell,Noor,Cleric,1,0,15,5,0,Dead
Total,,,,,"1,319.85",,,`;

async function table(ruleset = "shadowdark") {
  const campaign = await newTable(worker, {
    ruleset,
    players: { Sam: { name: "Mira", coins: { gp: 12 } } },
    others: [{ name: "Torvald", coins: { gp: 100 } }],
    parties: { Wolves: ["Mira", "Torvald"] },
  });
  const purse = async (name = "Mira") => {
    const { character, owes } = await campaign.sam.character(name);
    return [cp(character), owes];
  };
  return { ...campaign, purse };
}

const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
const brief = ({ lines }) => lines.map(({ text, change, balance }) => [text.split(":")[0], change, balance]);

describe("a roster", () => {
  it("is previewed with nothing changed, and then becomes a campaign in one entry with one undo", async () => {
    const { gm } = await newCampaign(worker, "5e");
    const before = await everything(gm);
    const preview = await gm.post("/roster", { text: ROSTER, preview: true });
    expect([preview.summary, await everything(gm)]).toEqual([
      "The roster adds 4 characters and counts Renown.",
      before,
    ]);

    const { entry, characters: lines } = await gm.post("/roster", { text: ROSTER });
    const { characters, head } = await gm.get();
    expect([lines, head]).toEqual([preview.characters, 1]);
    expect(characters.map(({ character, life, player }) => [character.name, life, player])).toEqual([
      ["Oda Fenn", "active", "Sam"],
      ["Bram", "active", "Sam"],
      ["Ilse", "retired", "Kit"],
      ["Pell", "dead", "Noor"],
    ]);
    expect(characters[0]).toMatchObject({
      character: { class: "Rogue", level: 3, xp: 1_150, coins: { gp: 1_204, sp: 5 }, counters: { Renown: 3 } },
      allowance: { left: 12, banked: 12 },
    });
    await gm.post("/undo", { entry });
    expect([(await gm.get()).characters, (await gm.get("/settings")).houseRules]).toEqual([[], {}]);
  });

  it("updates by name, leaves what it does not mention, and can be undone", async () => {
    const { gm } = await table();
    const text = "Name\tParty\tGold\tStress\nmira\tRavens\t20\t2\nTorvald\t\t100\t";
    const { characters, entry } = await gm.post("/roster", { text });
    expect(characters).toMatchObject([
      { effect: "changed", changes: ["Coins: 12 gp → 20 gp", "Stress: 0 → 2", "Party: Wolves → Ravens"] },
      { effect: "unchanged", coins: 10_000, party: "Wolves" },
    ]);
    await gm.post("/undo", { entry });
    const mira = await gm.sheet("Mira");
    expect([cp(mira), mira.counters?.Stress ?? 0, (await gm.get()).parties.length]).toEqual([1_200, 0, 1]);
  });

  it("keeps its notes as the GM's secrets, replaces only its own, and gives them back to the GM alone", async () => {
    const { gm, sam } = await table();
    const notes = async (member = gm) => (await member.get("/notes")).notes.map(({ text }) => text);
    await gm.post("/notes", { text: "Written here", character: "Mira" });
    const text = 'Name,Level,Notes\nMira,1,"-5 gp, for the heir"\nOda,2,An heirloom\nTorvald,1,';
    expect((await gm.post("/roster", { text })).summary).toBe("The roster adds 1 character and saves 2 secret notes.");
    const file = await gm.get("/roster.csv");
    expect(rowsOf(file).map((row) => row["GM notes"])).toEqual(["'-5 gp, for the heir", null, "An heirloom"]);
    for (const same of [text, file, "Name,Level,Notes\nMira,1,\nOda,2,An heirloom"])
      expect((await gm.post("/roster", { text: same })).summary).toBe("The roster changes nothing.");

    const { entry } = await gm.post("/roster", { text: "Name,DM's notes\nMira,No heir at all" });
    expect(await notes()).toEqual(["Written here", "No heir at all", "An heirloom"]);
    expect(await notes((await copyOf(worker, gm)).gm)).toEqual(await notes());
    const paths = ["", "/notes", "/roster.csv", "/log", "/log.csv", "/news", "/recap.md", "/menu", "/characters/Mira"];
    expect(JSON.stringify(await Promise.all(paths.map((path) => sam.get(path))))).not.toMatch(/\bheir|GM notes/);
    expect((await sam.get(`/log/${entry}`)).characters).toEqual([]);

    await gm.post("/undo", { entry });
    const { offers } = await gm.get("/menu?character=Oda");
    await gm.post("/menu/take", { offer: offers.find(({ name }) => name === "drop-note").id });
    expect(await notes()).toEqual(["Written here", "-5 gp, for the heir"]);
  });

  it("gives no floor to a counter whose column has a negative number", async () => {
    const { gm } = await table();
    await gm.post("/roster", { text: "Name,Favours,Renown\nMira,-1,0" });
    await gm.post("/characters/Mira/adjust", { counters: { Favours: -30 } });
    expect((await gm.sheet("Mira")).counters).toEqual({ Favours: -31, Renown: 0 });
    const { body } = await gm.call("POST", "/roster", { text: "Name,Renown\nMira,-1" });
    expect(body.detail).toContain("Renown can't go below 0.");
  });

  it("names a cell that can't be read, and applies nothing", async () => {
    const { gm } = await newCampaign(worker, "5e");
    const { status, body } = await gm.call("POST", "/roster", { text: ROSTER.replace(",88,", ",lots,") });
    expect([status, body.detail]).toEqual([400, expect.stringMatching(/row 5, column .*Gold/)]);
    expect(await gm.get()).toMatchObject({ characters: [], head: 0 });
  });

  it("lets a player who joins claim their character, and gives one straight to a member whom it names", async () => {
    const { gm, join } = await newCampaign(worker, "5e");
    const kit = await join("Kit");
    await gm.post("/roster", { text: ROSTER });
    const sam = await join("Sam");
    const claim = await sam.post("/characters/Bram/owner");
    expect(claim.requested).toContain("The roster names Sam as the player");
    await gm.post("/approve", { entry: claim.id });
    expect([(await gm.character("Bram")).owner, (await gm.character("Ilse")).owner]).toEqual([sam.id, kit.id]);
  });

  it.each(["5e", "shadowdark", "splat", "townroad"])(
    "of %s downloads with numbers as numbers, and imports again with no change",
    async (ruleset) => {
      const { gm, add } = await newCampaign(worker, ruleset);
      await gm.post("/roster", { text: ROSTER.replace("Downtime Days", "Banked") });
      for (const name of ["Pell", '=HYPERLINK("x")'])
        await add(gm, { name, hp: { current: -2, max: 9 }, coins: { sp: 15, cp: 230 } });
      const text = await gm.get("/roster.csv");
      expect(rowsOf(text)[0]).toMatchObject({
        Character: "Oda Fenn",
        Player: "Sam",
        XP: 1_150,
        Gold: 1_204.5,
        Renown: 3,
      });
      expect(text).toContain(`"'=HYPERLINK`);
      const before = await everything(gm);
      expect(await gm.post("/roster", { text })).toMatchObject({
        summary: "The roster changes nothing.",
        warnings: [],
      });
      expect(await everything(gm)).toEqual(before);
    },
  );
});

describe("upkeep", () => {
  const RENT = { character: "Mira", name: "Rent", coins: 5, every: 7 };

  it("falls due as days pass, a shortfall is owed, and undoing the days undoes both", async () => {
    const { gm, purse } = await table();
    await gm.post("/upkeep", RENT);
    await gm.set({ day: 7 });
    expect(await purse()).toEqual([1_200, undefined]);
    await gm.set({ day: 8 });
    expect(await purse()).toEqual([700, undefined]);
    const passed = await gm.post("/downtime", { days: 21 });
    expect([await purse(), passed.summary]).toEqual([[0, 800], expect.stringContaining("Mira is 8 gp short")]);
    await gm.post("/undo", { entry: passed.id });
    expect(await purse()).toEqual([700, undefined]);
  });

  it("is settled by a journey that moves everyone on, for a party from its stash, with income first", async () => {
    const { gm } = await table();
    await gm.post("/upkeep", { party: "Wolves", name: "Wages", coins: 3, every: 1 });
    await gm.post("/upkeep", { party: "Wolves", name: "Tolls", coins: 4, every: 2, income: true });
    await gm.act("journey", "Wolves", { hexes: 4, danger: "safe", familiar: true });
    expect((await gm.get()).parties).toMatchObject([{ owes: 200, stash: { coins: { gp: 0 } } }]);
    expect(brief(await gm.get("/characters/Wolves/statement"))).toEqual([
      ["Opening balance", 0, 0],
      ["Tolls", 400, 400],
      ["2 × Wages, of which 2 gp is owed", -400, 0],
    ]);
    expect(await verdict(gm.call("DELETE", "/parties/Wolves"))).toBe("409 in-debt");
  });

  it("that is undone says that its payments stay, if any has fallen due", async () => {
    const { gm, purse } = await table();
    const unpaid = await gm.post("/upkeep", RENT);
    await gm.set({ day: 7 });
    expect((await gm.post("/undo", { entry: unpaid.id })).undo.summary).not.toContain("stay");
    const { id } = await gm.post("/upkeep", RENT);
    const passed = await gm.set({ day: 14 });
    const { offers } = await gm.get(`/menu?entry=${id}`);
    const { preview } = await gm.post("/menu/step", { offer: offers.find(({ name }) => name === "undo").id });
    const { undo } = await gm.post("/undo", { entry: id });
    expect(undo.summary).toMatch(/for Rent .* stay\. To take them back, undo the entries that moved the day/);
    expect([preview.lines[0], await purse()]).toEqual([undo.summary, [700, undefined]]);
    await gm.post("/undo", { entry: passed.id });
    expect(await purse()).toEqual([1_200, undefined]);
  });

  it("is not due from the dead, nor once it is dropped", async () => {
    const { gm, purse } = await table();
    for (const character of ["Mira", "Torvald"]) await gm.post("/upkeep", { ...RENT, character });
    await gm.post("/characters/Mira/life", { life: "dead" });
    await gm.post("/upkeep/drop", { character: "Torvald", name: "rent" });
    await gm.set({ day: 30 });
    expect([await purse(), await purse("Torvald")]).toEqual([
      [1_200, undefined],
      [10_000, undefined],
    ]);
  });

  it("leaves a debt that its owner can pay, and only the GM forgive", async () => {
    const { gm, sam, purse } = await table();
    await gm.post("/upkeep", { ...RENT, coins: 20 });
    const passed = await gm.set({ day: 8 });
    expect([
      await verdict(sam.call("POST", "/debts", {})),
      await verdict(sam.call("POST", "/debts", { forgive: true })),
    ]).toEqual(["422 cannot-afford", "403 gm-only"]);
    await gm.act("award", "Mira", { coins: 5 });
    const paid = await sam.post("/debts");
    expect(await purse()).toEqual([0, 300]);
    const forgiven = await gm.post("/debts", { character: "Mira", forgive: true });
    expect(await purse()).toEqual([0, undefined]);
    const { body } = await gm.call("POST", "/undo", { entry: passed.id });
    expect(body.suggestion.options.withLater).toEqual([forgiven.id, paid.id]);
  });

  it("includes, in fifth edition, the lifestyle of a downtime's idle days", async () => {
    const { gm, sam, purse } = await table("5e");
    await gm.post("/downtime", { days: 14 });
    // A modest lifestyle costs 1 gp a day.
    await sam.act("live", "Mira", { days: 4 });
    const session = await gm.post("/sessions", { xp: 1 });
    expect([await purse(), await purse("Torvald")]).toEqual([
      [0, 200],
      [8_600, undefined],
    ]);
    await gm.post("/undo", { entry: session.id });
    expect([await purse(), await purse("Torvald")]).toEqual([
      [800, undefined],
      [10_000, undefined],
    ]);
  });
});

it("ends a session by saying each thing once, and what idle days will cost", async () => {
  const { gm } = await table("5e");
  const end = async () => (await gm.post("/sessions", { xp: 10, downtime: { days: 3 } })).summary;
  const said =
    "The session ends for Mira and Torvald, with 10 XP each. Next: 3 days of downtime. " +
    "Each idle day will cost a character 1 gp for their lifestyle, on top of any upkeep.";
  expect([await end(), await end()]).toEqual([said, `${said} The last downtime's 3 idle days cost 3 gp each.`]);
  expect((await gm.post("/downtime", { days: 2, characters: ["Mira"] })).summary).toContain("Each idle day will cost");
});

it("has the gp that purses gained or lost as a number in the log's CSV", async () => {
  const { gm, sam } = await table();
  const gp = async (query = "") =>
    rowsOf(await sam.get(`/log.csv${query}`))
      .map((row) => row.gp)
      .slice(-3);
  await gm.post("/sessions", { coins: 41 });
  await gm.post("/gifts", { from: "Mira", to: "Torvald", coins: 3 });
  await sam.post("/gifts", { coins: "2 gp 5 sp" });
  expect([await gp(), await gp("?character=Mira")]).toEqual([
    [41, 0, -2.5],
    [20.5, -3, -2.5],
  ]);
});

it("lists in a roster's entry only the character whom it changed, and not their namesake", async () => {
  const { gm, sam } = await table();
  await gm.post("/characters", { character: { name: "Mira", level: 2 } });
  const { entry } = await gm.post("/roster", { text: "Character,Gold\nMira,30" });
  const { id } = await sam.character("Mira");
  expect((await gm.get(`/log/${entry}`)).characters).toEqual([{ id, name: "Mira" }]);
});

describe("a statement", () => {
  it("pages through only the entries that changed its own amount", async () => {
    const { gm, sam } = await table();
    await gm.post("/upkeep", { character: "Mira", name: "Rent", coins: 1, every: 7 });
    await gm.post("/characters/Mira/adjust", { xp: 2 });
    await gm.post("/sessions", { xp: 1, shares: [{ character: "Mira", xp: 0 }] });
    await gm.post("/downtime", { days: 7 });
    await gm.post("/characters/Mira/adjust", { xp: 3 });
    const page = (query) => sam.get(`/characters/Mira/statement?amount=xp&limit=1&${query}`);
    const earlier = await page(`before=${(await page("latest=true")).previous}`);
    expect(brief(earlier)).toEqual([
      ["Opening balance", 0, 0],
      ["Sheet changed", 2, 2],
    ]);
  });

  it("says where the gold went, a page at a time, and as CSV", async () => {
    const { gm, sam } = await table();
    await gm.post("/upkeep", { character: "Mira", name: "Rent", coins: 5, every: 7 });
    await gm.post("/sessions", { coins: 40, downtime: { days: 7 } });
    await gm.post("/undo", { entry: (await sam.post("/gifts", { coins: 2, note: "=Ale" })).id });
    const lines = [
      ["Opening balance", 1_200, 1_200],
      ["End of session", 2_000, 3_200],
      ["Rent", -500, 2_700],
      ["Spending", -200, 2_500],
      ["Undo", 200, 2_700],
    ];
    const page = (query) => sam.get(`/characters/Mira/statement?${query}`);
    expect(brief(await page(""))).toEqual(lines);
    // The session ended on day 1, and the rent fell due in the downtime after it.
    expect((await page("")).lines.map(({ day }) => day)).toEqual([1, 1, 8, 8, 8]);
    const [first, last] = [await page("limit=1"), await page("limit=1&latest=true")];
    expect(brief(await page(`after=${first.next}`))).toEqual([["Brought forward", 2_700, 2_700], ...lines.slice(3)]);
    expect(brief(await page(`before=${last.previous}`))).toEqual(lines.slice(0, 4));
    expect(rowsOf(await sam.get("/characters/Mira/statement.csv")).map((row) => row["Change (gp)"])).toEqual([
      12, 20, -5, -2, 2,
    ]);
    expect(await verdict(sam.call("GET", "/characters/Mira/statement?amount=glory"))).toBe("400 invalid-value");
  });

  it("has a line for each accrual, before and after it is written", async () => {
    const { id, gm } = await table();
    await gm.set({ accrual: { every: "day", amount: 2, cap: 5 } });
    await probe(
      worker,
      "sql",
      id,
      "UPDATE state SET value = json_set(value, '$.schedule.accruedAt', 0) WHERE key LIKE 'character:%'",
    );
    await probe(worker, "restart", id);
    const lines = async () => brief(await gm.get("/characters/Mira/statement?amount=allowance")).slice(1);
    const accruals = [
      ["Accrual", 2, 2],
      ["Accrual", 2, 4],
      ["Accrual", 1, 5],
    ];
    expect(await lines()).toEqual(accruals);
    await gm.act("learn", "Mira", { skill: "Elvish" });
    expect(await lines()).toEqual([...accruals, ["Learn a skill", -1, 4]]);
  });

  it("adds up to its sheet or stash for every amount, after any play with undos", async () => {
    const who = fc.constantFrom("Mira", "Torvald");
    const holder = fc.constantFrom("Mira", "Torvald", "Wolves", "purse");
    const some = fc.integer({ min: -3, max: 9 });
    const few = fc.integer({ min: 1, max: 9 });
    const post = (path, body) => fc.record(body).map((made) => [path, made]);
    const move = fc.oneof(
      who.chain((name) =>
        post(`/characters/${name}/adjust`, {
          coins: some,
          xp: some,
          allowance: some,
          counters: fc.record({ Renown: some }),
        }),
      ),
      post("/gifts", { from: holder, to: holder, coins: few }),
      post("/sessions", { xp: few, coins: few, allowance: few, downtime: fc.record({ days: few }) }),
      post("/upkeep", {
        character: who,
        name: fc.constantFrom("Rent", "Tithe"),
        coins: few,
        every: few,
        income: fc.boolean(),
      }),
      post("/upkeep", { party: fc.constant("Wolves"), name: fc.constant("Wages"), coins: few, every: few }),
      post("/actions", { activity: fc.constant("live"), characters: fc.tuple(who), options: fc.record({ days: few }) }),
      post("/debts", { character: who, forgive: fc.boolean() }),
      few.map((gold) => ["/roster", { text: `Name,Gold,Renown\nMira,${gold * 10},${gold}` }]),
      { weight: 3, arbitrary: few.map((back) => ["/undo", back]) },
    );
    const property = fc.asyncProperty(fc.array(move, { minLength: 40, maxLength: 40 }), async (moves) => {
      const { gm } = await table("5e");
      await gm.set({ houseRules: { counters: [{ name: "Renown", start: 2 }] } });
      for (const [path, body] of moves) {
        const request = path === "/undo" ? { entry: Math.max(6, (await gm.get()).head - body) } : body;
        const answer = await gm.call("POST", path, request);
        expect(answer.status, answer.text).toBeLessThan(500);
        if (answer.body.suggestion?.options.withLater)
          await gm.post(path, { ...request, ...answer.body.suggestion.options });
      }
      const { characters, parties, stash } = await gm.get();
      const totals = [
        ...characters.flatMap(({ id, character, allowance }) =>
          Object.entries({
            coins: cp(character),
            xp: character.xp,
            allowance: allowance.banked,
            Renown: character.counters.Renown,
          }).map(([amount, total]) => [`/characters/${id}/statement?amount=${amount}`, total]),
        ),
        ["/characters/Wolves/statement", cp(parties[0].stash)],
        ["/characters/purse/statement", cp(stash)],
      ];
      for (const [path, total] of totals) {
        let sum = 0;
        for (const { change, balance } of (await gm.get(path)).lines) {
          sum += change;
          expect(balance, path).toBe(sum);
        }
        expect(sum, path).toBe(total);
      }
    });
    await fc.assert(property, { seed: 25, numRuns: 5, endOnFailure: true });
  });
});

describe("a note", () => {
  it("is secret until it is shared", async () => {
    const { gm, sam } = await table();
    const { id } = await gm.post("/notes", { text: "She is the heir", character: "Mira" });
    const seen = async () =>
      JSON.stringify([await sam.get(), await sam.get("/notes"), await sam.log()]).includes("heir");
    expect([await seen(), (await sam.log("?character=Mira"))[0].id === id]).toEqual([false, false]);
    await gm.ok("PATCH", `/notes/${id}`, { shared: true });
    expect((await sam.get("/notes?character=Mira")).notes).toMatchObject([{ id, text: "She is the heir" }]);
  });

  it("with a day is shown to the GM from that day on, until it is removed", async () => {
    const { gm, sam } = await table();
    const { id } = await gm.post("/notes", { text: "The duke's ball", day: 10 });
    expect([(await gm.set({ day: 9 })).reminders, (await gm.get()).reminders]).toEqual([undefined, []]);
    const passed = await gm.post("/downtime", { days: 3 });
    expect([passed.reminders, (await gm.get()).reminders]).toMatchObject([["The duke's ball"], [{ id }]]);
    expect(JSON.stringify([await sam.get(), await sam.log()])).not.toContain("duke");
    await gm.ok("DELETE", `/notes/${id}`);
    expect((await gm.get()).reminders).toEqual([]);
  });
});

it("Counters, upkeep, debts, notes and statements survive export and import.", async () => {
  const { gm } = await table("5e");
  await gm.post("/roster", { text: ROSTER });
  await gm.post("/upkeep", { character: "Mira", name: "Rent", coins: 20, every: 7 });
  await gm.post("/upkeep", { party: "Wolves", name: "Wages", coins: 1, every: 3 });
  await gm.post("/notes", { text: "The duke's ball", inDays: 5, character: "Bram" });
  await gm.set({ day: 9 });
  const copy = (await copyOf(worker, gm)).gm;
  const ledgerOf = async (member) => [
    await everything(member),
    ...(await Promise.all(
      ["/upkeep", "/notes", "/roster.csv", "/characters/Mira/statement"].map((path) => member.get(path)),
    )),
  ];
  expect(await ledgerOf(copy)).toEqual(await ledgerOf(gm));
  expect(await copy.character("Mira")).toMatchObject({ owes: 800 });
});
