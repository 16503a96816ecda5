import { describe, expect, test } from "vitest";
import { PLATFORMS } from "../support/chat.ts";
import { usePlatforms } from "../support/platforms/index.ts";
import type { Person } from "../support/platforms/room.ts";

const platforms = usePlatforms();

/** The most taps that a job may take after the menu is open. Sending a form or a typed answer counts as one. */
const MOST = { approve: 2, oneValue: 4, table: 4, twoValues: 5 };

/** A question's title → the label to tap, or the text to type. */
type Answers = Record<string, string>;

/** Does one offer of the menu as a person would, and gives what the channel was told. */
async function play(person: Person, most: number, offer: string | RegExp, answers: Answers = {}) {
  const { room } = person;
  const before = room.shared.length;
  await person.menu();
  await person.tap(offer);
  while (room.shared.length === before) {
    expect(person.taps, `${offer} is not done, and shows: ${person.screen.text}`).toBeLessThan(most);
    const asked = Object.keys(answers).findLast((title) => person.screen.text.split("\n").includes(title));
    if (person.form) await person.answer(...person.form.labels.map((label) => answers[label] ?? ""));
    else if (!asked) await person.tap(person.screen.controls[0]);
    else await person.tap(person.find(new RegExp(`^${answers[asked]}($| \\()`)) ?? "Type");
  }
  expect([person.taps <= most, room.shared.length - before]).toEqual([true, 1]);
  return room.shared.at(-1).text;
}

const PRICES = [
  { name: "Lantern", cost: "5 gp" },
  { name: "Rope", cost: "1 gp" },
];

/** For each rule set: what the GM has set up, and the activities of Mira and Torvald. */
const WEEKS = {
  shadowdark: {
    mira: [[MOST.oneValue, "Carouse", { Spend: "30 gp" }]],
    torvald: [[MOST.oneValue, "Learn a skill", { Skill: "Old Elvish" }]],
  },
  townroad: {
    mira: [
      [MOST.oneValue, "Gamble", { Wager: "5 gp" }],
      [MOST.twoValues, "Work", { Skill: "Athletics" }],
    ],
    torvald: [[MOST.oneValue, /^Rest$/, {}]],
  },
  splat: {
    mira: [[MOST.oneValue, "Freelance", { Job: "Guild" }]],
    torvald: [[MOST.oneValue, "Freelance", { Job: "Tips" }]],
  },
  "5e": {
    mira: [[MOST.twoValues, "Train", { "Language or tool": "Dwarvish", Days: "7" }]],
    torvald: [[MOST.oneValue, "Practise a profession", { Days: "7" }]],
  },
};

describe.each(Object.entries(WEEKS))("A week of %s by taps and forms alone", (ruleset, week) => {
  test.each(PLATFORMS)("on %s", async (platform) => {
    const { room, gm, sam, ann, bo } = await platforms.table(platform, ruleset);
    if (ruleset !== "5e") await gm.set({ houseRules: { prices: PRICES } });
    const coinsOf = async (name) => {
      const { gp = 0, sp = 0, cp = 0 } = (await gm.sheet(name)).coins;
      return gp * 100 + sp * 10 + cp;
    };

    for (const [player, name] of [
      [ann, "Mira"],
      [bo, "Torvald"],
    ] as const) {
      expect(await play(player, MOST.oneValue, "Add a character", { Name: name })).toContain("(waiting)");
      expect(await play(sam, MOST.approve, "Approve")).toContain(`${name} joins`);
    }
    await play(sam, MOST.table, "End session", { "XP for each": "3" });
    await play(sam, MOST.table, "Award coins", { Coins: "100 gp" });
    const [mira, torvald] = [await coinsOf("Mira"), await coinsOf("Torvald")];
    expect([(await gm.sheet("Mira")).xp, mira >= 5_000]).toEqual([3, true]);

    await play(sam, MOST.table, "Move", { Where: "Fallow", "Town level": "3" });
    expect(await play(sam, MOST.table, "Open downtime", { Days: "7" })).toContain("7 days of downtime");

    const afterOpening = await coinsOf("Mira");
    await play(ann, MOST.oneValue, "Buy", { Buy: "Rope", "Search for": "rope" });
    expect([await coinsOf("Mira"), (await gm.sheet("Mira")).items]).toMatchObject([
      afterOpening - 100,
      [{ name: "Rope" }],
    ]);
    await play(ann, MOST.twoValues, "Give an item", { To: "Torvald", Item: "Rope" });
    await play(ann, MOST.twoValues, "Give coins", { To: "Torvald", Coins: "5 gp" });
    expect([await coinsOf("Torvald"), (await gm.sheet("Torvald")).items]).toMatchObject([
      torvald + 500,
      [{ name: "Rope" }],
    ]);

    for (const [player, name, activities] of [
      [ann, "Mira", week.mira],
      [bo, "Torvald", week.torvald],
    ]) {
      for (const [most, offer, answers] of activities) {
        const told = await play(player, most, offer, answers);
        const [entry] = await gm.log();
        expect(entry).toMatchObject({ kind: "action", status: "done", characters: [{ name }] });
        expect(told).toContain(entry.summary);
      }
    }
    await play(sam, MOST.table, "End session", { "XP for each": "1" });
    expect(room.shared.map(({ text }) => text).join()).not.toMatch(/What do you want to do|What will happen/);
  });
});

test.each(PLATFORMS)(
  "With two parties on %s, a session with coins and a downtime in a new town keep to the count",
  async (platform) => {
    const { gm, sam } = await platforms.table(platform, "townroad");
    for (const [party, name] of [
      ["Wolves", "Mira"],
      ["Ravens", "Wren"],
    ]) {
      await gm.post("/parties", { name: party });
      await gm.post("/characters", { character: { name }, party });
    }
    const rewards = { "XP for each": "3", "Coins to split": "120 gp", "What happened": "We opened the barrow." };
    await play(sam, MOST.table, "End session", { Who: "Ravens", ...rewards });
    expect((await gm.log())[0].note).toBe("We opened the barrow.");
    await play(sam, MOST.table, "Open downtime", { Who: "Ravens", Days: "7", Where: "Fallow", "Town level": "3" });
    expect(await gm.character("Wren")).toMatchObject({
      character: { xp: 3, coins: { gp: 120 } },
      place: { town: "Fallow", townLevel: 3 },
      allowance: { left: 14 },
    });
    expect(await gm.sheet("Mira")).toMatchObject({ xp: 0, coins: { gp: 0 } });
  },
);
