import { beforeAll, describe, expect, test } from "vitest";
import { readCommand } from "../../src/chat/command/read.ts";
import { termsOf } from "../../src/chat/command/terms.ts";
import { verb } from "../../src/chat/linked/verb.ts";
import { VERBS } from "../../src/chat/linked/verbs/index.ts";
import { shadowdark } from "../../src/rules/shadowdark/index.ts";
import { linkedTable, tableForLines } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";
import { ASKED_FIRST, INCOMPLETE, LINES, MAP, NOT_COMMANDS } from "./lines.ts";

const worker = useWorker();

describe("At a table", () => {
  let table: Awaited<ReturnType<typeof tableForLines>>;
  beforeAll(async () => {
    table = await tableForLines(worker, "slack");
  });
  const head = async () => (await table.campaign.gm.get()).head;
  const prepare = async (earlier) => {
    await table.reset();
    for (const before of earlier.filter((each) => typeof each === "string")) await table.gm(before);
    return head();
  };

  test.each(LINES)("%s types: %s", async (who, line, expected, ...earlier) => {
    await prepare(earlier);
    expect(await table[who](line)).toMatch(expected);
  });

  test("The GM reads a roster's note, a player does not, and it is removed by its character's name.", async () => {
    await prepare(["note on Mira: Written here"]);
    await table.campaign.gm.post("/roster", { text: "Name,Notes\nMira,A spy" });
    expect(await table.gm("notes")).toContain("From the roster (Mira, secret) A spy");
    expect(await table.ann("notes")).toContain("There are no notes.");
    await table.gm("note drop roster Mira");
    expect((await table.campaign.gm.get("/notes")).notes).toMatchObject([{ text: "Written here" }]);
  });

  test("The list of characters names a roster's player who has not joined yet.", async () => {
    await prepare([]);
    await table.campaign.gm.post("/roster", { text: "Name,Player,XP,Gold\nOda,Noor,4,12" });
    expect(await table.gm("party")).toContain("Oda (Noor): level 1, 4 XP, 12 gp");
  });

  test.each(ASKED_FIRST)("%s is asked first: %s", async (who, line, expected, ...earlier) => {
    const before = await prepare(earlier);
    await table[who](line);
    const { aside, body } = table.heard.at(-1);
    const buttons = body.blocks.filter(({ type }) => type === "actions").flatMap(({ elements }) => elements);
    expect([await head(), aside, buttons.length]).toEqual([before, true, 1]);
    expect(await table[who](buttons[0].value)).toMatch(expected);
    expect(await head()).toBeGreaterThan(before);
  });

  test.each(INCOMPLETE)("%s is offered choices: %s", async (who, line, expected) => {
    const before = await prepare([]);
    await table[who](line);
    expect(table.heard.at(-1).raw).toMatch(expected);
    expect(table.heard.at(-1).raw).toContain('"tap ');
    expect(await head()).toBe(before);
  });

  test.each(NOT_COMMANDS)("%s gets the menu, and changes nothing.", async (line) => {
    const before = await prepare([]);
    for (const person of [table.gm, table.ann]) {
      expect(await person(line)).toContain("nothing was changed");
      expect(table.heard.at(-1).raw).toContain('"tap ');
    }
    expect(await head()).toBe(before);
  });

  test.each([
    ["bo", "buy a rope", "Wren", "Wren buys Rope"],
    ["bo", "sheet", "Torvald", "300 gp"],
    ["bo", "give", "Wren", "Wren: Give coins"],
    ["gm", "award 3 xp", "Wolves", "Mira and Torvald: +3 XP"],
    ["gm", "open 2 days", "Everyone", "Mira, Torvald and Wren"],
    ["gm", "award 3 xp?", "Wren", "Nothing has been done yet"],
  ])("%s is asked whom this is for: %s", async (who, line, label, expected) => {
    await prepare([]);
    expect(await table[who](line)).toContain("Who is that for?");
    const buttons = table.heard.at(-1).body.blocks.flatMap(({ elements = [] }) => elements);
    expect(await table[who](buttons.find(({ text }) => text.text === label).value)).toContain(expected);
  });

  test("No command that is typed alone, or with a bad value, is answered in a schema's words.", async () => {
    const words = [...VERBS, ...shadowdark.activities].filter(({ id }) => id !== "unlink");
    for (const { id, options } of words) {
      for (const ending of ["", ...Object.keys(options.shape).map((key) => ` ${key}=-0.5`)]) {
        const reply = (await table.gm(id + ending)).replace(/http\S+/g, "");
        expect(reply, id + ending).not.toMatch(
          /is required|The request has|\w\.\d+\.\w|\b(?:options|place)\.\w|characterId|partyId|failed on/,
        );
      }
    }
  });
});

describe("A refusal that has a way through offers it with one button", () => {
  const pressOnly = (table) => {
    const buttons = table.heard
      .at(-1)
      .body.blocks.filter(({ type }) => type === "actions")
      .flatMap(({ elements }) => elements);
    expect(buttons).toHaveLength(1);
    return table.gm(buttons[0].value);
  };

  test("for an undo that later entries are in the way of.", async () => {
    const table = await tableForLines(worker, "slack");
    const [, id] = /#(\d+)/.exec(await table.gm("award Wren 100 gp"));
    await table.bo("spend 350 gp character=Wren");
    expect(await table.gm(`undo ${id}`)).toContain("Undo it with 1 later entry");
    await pressOnly(table);
    expect((await table.campaign.gm.sheet("Wren")).coins.gp).toBe(300);
  });

  test.each(["approve", "overrule Bo"])("for a player who has not agreed: %s", async (line) => {
    const table = await tableForLines(worker, "slack");
    await table.ann("carouse 100 with Torvald");
    expect(await table.gm(line)).toContain("Bo");
    expect((await table.campaign.gm.sheet("Torvald")).coins.gp).toBe(300);
    expect(await pressOnly(table)).toContain("Mira and Torvald carouse");
  });
});

test("The day can be set by its date.", async () => {
  const { campaign, gm } = await linkedTable(worker, "slack");
  await campaign.gm.set({
    calendar: {
      months: [
        { name: "Frost", days: 30 },
        { name: "Thaw", days: 30 },
      ],
    },
  });
  await gm("advance to 14 Thaw");
  expect((await campaign.gm.get()).day).toBe(44);
});

test("A secret note is answered in private, and reaches the channel only when it is shared.", async () => {
  const { gm, ann, heard } = await linkedTable(worker, "slack");
  await ann("join");
  const [, id] = /#(\d+)/.exec(await gm("note: The duke is a lich"));
  expect(heard.at(-1).aside).toBe(true);
  expect(await ann("search lich")).toContain("No entry");
  expect([await gm(`note share ${id}`), heard.at(-1).aside]).toEqual([expect.stringContaining("is a lich"), false]);
  await gm(`note drop ${id}`);
  expect(await ann("notes")).toContain("There are no notes.");
});

test("A temple is the same with or without its article.", async () => {
  const { campaign, ann, gm } = await linkedTable(worker, "slack", "townroad", { approval: "none" });
  await ann("create Odile 900gp");
  await gm("open 7 days town=Fallow townLevel=3");
  for (const line of ["worship Lantern House", "worship at the Lantern House"])
    expect(await ann(line)).toMatch(/^#\d+ Worship/);
  expect((await campaign.gm.sheet("Odile")).temples).toHaveLength(1);
});

test("A level or a rarity can follow a name.", async () => {
  const optionsOf = (text) => readCommand(termsOf(text)).parsed.typedOptions;
  expect(optionsOf("5e scribe Web level 2")).toEqual({ spell: "Web", level: 2 });
  expect(optionsOf("5e enchant Cloak very rare")).toEqual({ item: "Cloak", rarity: "very-rare" });
  expect(optionsOf("townroad craft Rat poison")).toEqual({ item: "Rat poison" });
});

test("Someone who has not joined stays outside, unless their line plainly asks to join.", async () => {
  const { campaign, ann } = await linkedTable(worker, "slack");
  for (const line of ["join us tonight", "create a distraction", "create chaos", "join?", "claim the throne"]) {
    expect(await ann(line)).toContain("Join the campaign first.");
  }
  expect((await campaign.gm.get()).members).toHaveLength(1);
});

test("A secret activity's rules and odds reach only the GM, in private.", async () => {
  const { campaign, gm, ann, heard } = await linkedTable(worker, "slack", "shadowdark", { approval: "none" });
  const outcomes = [
    { min: 1, max: 3, outcome: "cursed", text: "The idol wakes." },
    { min: 4, outcome: "spared", text: "Nothing." },
  ];
  const activities = [
    { title: "Pray", place: "anywhere", spends: 0, secret: true, rolls: [{ dice: "1d6" }], outcomes },
  ];
  await campaign.gm.set({ houseRules: { activities } });
  await ann("create Mira");
  for (const line of ["help pray", "odds pray", "pray?"]) expect(await ann(line), line).not.toMatch(/cursed|idol/i);
  expect(await gm("odds pray as Mira")).toContain("Cursed: 50%");
  expect(heard.at(-1).aside).toBe(true);
});

test("A goal that fits two hidden places is never named in the channel.", async () => {
  const { campaign, ann, gm, heard } = await tableForLines(worker, "slack");
  const hexes = { ...MAP.hexes, "0101": { label: "Tower of Ash" }, "0102": { label: "Tower of Bone" } };
  await campaign.gm.set({ map: { ...MAP, hexes } });
  const [, id] = /#(\d+)/.exec(await ann("travel to Tower"));
  for (const line of ["approve all", `approve ${id}`, "Wolves travel to Tower", "odds travel to Tower"]) await gm(line);
  expect(
    heard
      .filter(({ aside }) => !aside)
      .map(({ text }) => text)
      .join(),
  ).not.toContain("of Bone");
  expect(await gm(`approve ${id}`)).toContain("Tower of Bone");
});

describe("A line with no number", () => {
  test("approves the only request, and asks when there are several.", async () => {
    const { ann, gm } = await tableForLines(worker, "slack");
    await ann("gain 10 gp");
    expect(await gm("approve")).toMatch(/#\d+ Sheet changed\n/);
    await ann("gain 1 gp");
    await ann("gain 2 gp");
    expect(await gm("approve")).toContain("Say which");
    expect(await gm("approve all")).toContain("2 requests approved");
    expect(await ann("inventory")).toContain("413 gp");
  });

  test("goes on with the one piece of work that is open.", async () => {
    const { ann, gm } = await linkedTable(worker, "slack", "townroad", { approval: "none" });
    await ann("create Odile 900gp");
    await gm('open 7 days in "Fallow" level 3');
    await ann("craft Plate armour for 90 gp");
    expect(await ann("craft")).toMatch(/Plate armour.*40/s);
    expect(await ann("crime theft")).toContain("Crime");
  });
});

test("The GM writes findings and reveals a secret from chat.", async () => {
  const { ann, gm } = await linkedTable(worker, "mattermost", "townroad", { approval: "none" });
  await ann("create Odile");
  await gm("open 2 days");
  const [, id] = /#(\d+)/.exec(await ann("research the door with no handle"));
  expect(await gm("findings")).toContain(`findings ${id}`);
  expect(await gm(`findings ${id}`)).toContain("Add a finding");
  expect(await ann(`findings ${id}`)).toContain("Only the GM");
  expect(await ann("show")).toContain(`show ${id}`);
  expect(await gm(`findings ${id} It is dwarven, and old; It opens at dusk`)).toContain(
    "It is dwarven, and old\nIt opens at dusk",
  );
  expect(await gm("findings")).toContain("No recent research");
  expect(await gm(`reveal ${id}`)).toContain("Research: 1d20");
});

test("A verb whose pattern has an unknown kind of blank can't be declared.", () => {
  expect(() => verb({ id: "pet", summary: "Pet a dog.", patterns: ["pet <charcter>"], run: () => ({}) })).toThrow(
    "<charcter>",
  );
});

test("A GM's own activity keeps a name that a newer command or activity shares.", async () => {
  const { campaign, ann } = await linkedTable(worker, "slack", "shadowdark", { approval: "none" });
  const activities = ["Pay", "Rest", "Trade"].map((title) => ({
    title,
    place: "anywhere",
    spends: 0,
    always: { xp: 1 },
  }));
  await campaign.gm.set({ houseRules: { activities } });
  await ann("create Mira");
  for (const line of ["pay", "rest", "trade"]) expect(await ann(line)).toContain("gains 1 XP");
});

test("A line that names no rule set goes where it went before other rule sets had that activity.", async () => {
  const rulesetOf = async (text) => (await worker.post("/v1/command", { text })).body.ruleset;
  const lines = [
    'trade buy="rope at 1 gp" gp=9',
    "research dragons gp=9",
    "rest townLevel=1",
    "shadowdark buy rope for 1gp gp=9",
  ];
  expect(await Promise.all(lines.map(rulesetOf))).toEqual(["splat", "townroad", "townroad", "shadowdark"]);
});

test("A question never rolls an activity of the GM's own, and a stray word passes no time.", async () => {
  const { campaign, ann, gm } = await linkedTable(worker, "slack", "shadowdark", { approval: "none" });
  await campaign.gm.set({
    houseRules: { activities: [{ title: "Date", place: "anywhere", spends: 0, always: { xp: 1 } }] },
  });
  await ann("create Mira");
  await gm("later");
  await ann("date?");
  expect((await campaign.gm.get()).day).toBe(1);
  expect((await campaign.gm.sheet("Mira")).xp).toBe(0);
});
