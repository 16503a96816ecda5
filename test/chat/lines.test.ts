import { beforeAll, describe, expect, test } from "vitest";
import { UNLIMITED } from "../support/campaign.ts";
import { PLATFORMS, SECRETS } from "../support/chat.ts";
import { linkedTable, tableForLines } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";
import { LINES } from "./lines.ts";

const worker = useWorker({ bindings: { ...UNLIMITED.bindings, ...SECRETS } });

describe.each(PLATFORMS)("On %s", (platform) => {
  let table: Awaited<ReturnType<typeof tableForLines>>;
  beforeAll(async () => {
    table = await tableForLines(worker, platform);
  });

  test.each(LINES)("%s types: %s", async (who, line, expected, ...earlier) => {
    await table.reset();
    for (const before of earlier.filter((each) => typeof each === "string")) await table.gm(before);
    expect(await table[who](line)).toMatch(expected);
  });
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
    expect(await ann("gold")).toContain("413 gp");
  });

  test("goes on with the one piece of work that is open.", async () => {
    const { ann, gm } = await linkedTable(worker, "slack", "townroad", { approval: "none" });
    await ann("create Odile 900gp");
    await gm("open 7 days in Fallow level 3");
    await ann("craft Plate armour for 90 gp");
    expect(await ann("craft")).toMatch(/Plate armour.*40/s);
    expect(await ann("theft")).toContain("Crime");
  });
});

test("The GM writes findings and reveals a secret from chat.", async () => {
  const { ann, gm } = await linkedTable(worker, "mattermost", "townroad", { approval: "none" });
  await ann("create Odile");
  await gm("open 2 days");
  const [, id] = /#(\d+)/.exec(await ann("research the door with no handle"));
  expect(await gm(`findings ${id} It is dwarven, and old; It opens at dusk`)).toContain(
    "It is dwarven, and old\nIt opens at dusk",
  );
  expect(await gm(`reveal ${id}`)).toContain("Research: 1d20");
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

test("A question never rolls an activity that shares its topic's name, and a stray word passes no time.", async () => {
  const { campaign, ann, gm } = await linkedTable(worker, "slack", "shadowdark", { approval: "none" });
  await campaign.gm.set({
    houseRules: { activities: [{ title: "Date", place: "anywhere", spends: 0, always: { xp: 1 } }] },
  });
  await ann("create Mira");
  await gm("later");
  expect(await ann("what day is it?")).toContain("It is Day 1.");
  expect((await campaign.gm.sheet("Mira")).xp).toBe(0);
});
