import { describe, expect, test } from "vitest";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";
import { interfacesOf } from "./interfaces.ts";

const worker = useWorker();
const mira = (fields) => [{ name: "Mira", ...fields }];

describe.each(interfacesOf(worker))("through $name", ({ act, roll }) => {
  const done = async (deed) => {
    const result = await act(deed);
    expect(result.refused).toBeUndefined();
    return result;
  };
  const buy = (coins, cost) => ({
    ruleset: "splat",
    activity: "trade",
    party: mira({ coins }),
    options: { buy: [{ name: "Rope", cost }] },
    typed: `buy=“Rope at ${cost}”`,
  });
  const carouse = (party, spend, faces, carouseOutcomes = [{ min: 1, text: "A quiet night", xp: 0 }]) =>
    done({
      ruleset: "shadowdark",
      activity: "carouse",
      party,
      options: { spend },
      typed: `spend=${spend}`,
      faces,
      houseRules: { carouseOutcomes },
    });

  test.each([
    [0.3, 30],
    [0.29, 29],
    ["1,200 gp", 120_000],
    ["1200GP", 120_000],
    ["1\u00a0200\u00a0Gp", 120_000],
    ["3gp 5sp", 350],
    ["2.5 gold", 250],
  ])("a price of %j is %i cp", async (cost, copper) => {
    expect(cp((await done(buy({ gp: 2_000 }, cost))).party[0])).toBe(200_000 - copper);
  });

  test("a price of 1.200 gp is ambiguous, and the refusal says so", async () => {
    expect((await act(buy({ gp: 2_000 }, "1.200 gp"))).refused).toContain("ambiguous");
  });

  test("a 5 cp item sells for 2 cp", async () => {
    const party = mira({ items: [{ name: "Chalk", cost: "5 cp" }] });
    const sold = await done({
      ruleset: "splat",
      activity: "trade",
      party,
      options: { sell: ["Chalk"] },
      typed: "sell=Chalk",
    });
    expect(cp(sold.party[0])).toBe(2);
  });

  test("1 gp buys at 5 sp and leaves 5 sp, and 1 cp buys at 1 cp", async () => {
    expect((await done(buy({ gp: 1 }, "5 sp"))).party[0].coins).toEqual({ gp: 0, sp: 5, cp: 0 });
    expect(cp((await done(buy({ cp: 1 }, "1 cp"))).party[0])).toBe(0);
  });

  test("29 gp 10 sp carouses for 30 gp, and a row of 0 XP is a result like any other", async () => {
    const { party, outcome, summary, story } = await carouse(mira({ coins: { gp: 29, sp: 10 } }), 30, [4]);
    expect([cp(party[0]), party[0].xp, outcome]).toEqual([0, 0, "caroused"]);
    expect(`${summary} ${story}`).toContain("A quiet night");
  });

  test("three share 100 gp as 3,334, 3,333 and 3,333 cp", async () => {
    const three = ["Ann", "Anna", "Brim"].map((name) => ({ name, coins: { gp: 100 } }));
    expect((await carouse(three, 100, [1, 1, 1])).party.map((who) => 10_000 - cp(who))).toEqual([3_334, 3_333, 3_333]);
  });

  test("5% of 41 gp is 2 gp 5 cp", async () => {
    const { party } = await carouse(mira({ coins: { gp: 71 } }), 30, [1], [{ min: 1, text: "Fined", losePercent: 5 }]);
    expect(cp(party[0])).toBe(4_100 - 205);
  });

  test.each([
    [1, 1],
    [16, 14],
  ])("a face of %i on 1d16-1, past a 1–14 table, takes the row for %i", async (face, xp) => {
    const carouseOutcomes = Array.from({ length: 14 }, (_, at) => ({ min: at + 1, text: "Ale", xp: at + 1 }));
    const { party } = await done({
      ruleset: "shadowdark",
      activity: "carouse",
      party: mira({ level: 10, coins: { gp: 30 } }),
      options: { spend: 30 },
      typed: "30",
      faces: [face],
      houseRules: { carouseOutcomes, carouseCosts: [{ cost: 30, bonus: -1, days: 1 }], carouseDie: "1d16" },
    });
    expect(party[0].xp).toBe(xp);
  });

  test("freelancing with a 1 and −2 gives no pay and no debt", async () => {
    const party = mira({ modifiers: { con: -2 }, coins: { sp: 3 } });
    const worked = await done({
      ruleset: "splat",
      activity: "freelance",
      party,
      options: { job: "Labor" },
      typed: "Job=Labor",
      faces: [1],
    });
    expect([worked.outcome, cp(worked.party[0])]).toEqual(["unpaid", 30]);
  });

  test('an XP of "3" gains 2 and is 5', async () => {
    const deed = { ruleset: "shadowdark", activity: "award", options: { xp: 2 }, typed: "xp=2" };
    expect((await done({ ...deed, party: mira({ XP: "3", stats: {} }) })).party[0].xp).toBe(5);
  });

  test.each(["@everyone", "<!channel>", "<b>x</b>", "=1+1", "constructor"])(
    "the name %s comes back as typed",
    async (name) => {
      const { summary, party } = await carouse([{ name, coins: { gp: 30 } }], 30, [4]);
      expect(party[0].name).toBe(name);
      expect(summary).toContain(name);
    },
  );

  test.each([
    ["0303", ["0302", "0402", "0403", "0304", "0203", "0202"]],
    ["0403", ["0402", "0503", "0504", "0404", "0304", "0303"]],
    ["0101", ["0100", "0200", "0201", "0102", "0001", "0000"]],
  ])("each of the six moves from %s is one hex, there and back", async (start, neighbours) => {
    for (const [from, to] of neighbours.flatMap((next) => [
      [start, next],
      [next, start],
    ])) {
      const { details } = await done({
        ruleset: "shadowdark",
        activity: "journey",
        party: mira({ rations: 9 }),
        options: { from, to, familiar: true, halt: false },
        typed: `from=${from} to=${to} familiar=yes halt=no`,
      });
      expect(details.path).toEqual([from, to]);
    }
  });

  test.each([
    ["9999999d6", "at most 1,000 dice"],
    ["1d0", "no sides"],
    ["1d6/0", "divides by zero"],
  ])("%s is refused: %s", async (notation, cause) => {
    expect((await roll(notation)).refused).toContain(cause);
  });

  test.each([
    ["2-1d1", () => 1],
    ["2d1-d1+4", () => 5],
    ["1d1+4*10", () => 41],
    ["1D6 + 2", (face) => face + 2],
    ["1d6x10", (face) => face * 10],
    ["1d6\u00a0–\u00a01", (face) => face - 1],
  ])("%s has its total", async (notation, totalFor) => {
    const [{ total, faces }] = (await roll(notation)).rolls;
    expect(total).toBe(totalFor(faces[0]));
  });
});
