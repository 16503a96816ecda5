import { expect, test } from "vitest";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const command = (text, more = {}) => worker.post("/v1/command", { text, ...more });
const someone = { name: "Adventurer" };

test.each([
  [
    "shadowdark learn skill=Elvish name=Mira int=14 seed=oak",
    "/v1/shadowdark/learn",
    { character: { name: "Mira", stats: { int: 14 } }, options: { skill: "Elvish" }, seed: "oak" },
  ],
  [
    'townroad gamble wager="2 gp 5 sp" townLevel=3 gp=40 faces=12',
    "/v1/townroad/gamble",
    { character: { ...someone, coins: { gp: 40 } }, options: { wager: "2 gp 5 sp", townLevel: 3 }, faces: [12] },
  ],
  [
    "odds townroad crime crime=theft townLevel=2 stealth=7",
    "/v1/townroad/crime/odds",
    { character: { ...someone, skills: { Stealth: 7 } }, options: { crime: "theft", townLevel: 2 } },
  ],
  [
    'splat trade buy="2 rope at 1 gp, lantern at 5 gp" gp=9 seed=s',
    "/v1/splat/trade",
    {
      character: { ...someone, coins: { gp: 9 } },
      options: {
        buy: [
          { name: "rope", quantity: 2, cost: "1 gp" },
          { name: "lantern", cost: "5 gp" },
        ],
      },
      seed: "s",
    },
  ],
  ["roll 2d20kh1+3 seed=s", "/v1/roll", { notation: "2d20kh1+3", seed: "s" }],
  ["1D6 + 2 faces=4", "/v1/roll", { notation: "1d6+2", faces: [4] }],
  [
    "learn Elvish repeat=3 faces=2,2,2",
    "/v1/shadowdark/learn",
    { character: someone, options: { skill: "Elvish" }, repeat: 3, faces: [2, 2, 2] },
  ],
])("%s answers as its JSON route does, link and all.", async (text, route, request) => {
  const [typed, json] = await Promise.all([command(text), worker.post(route, request)]);
  expect([typed.status, typed.body]).toEqual([200, json.body]);
});

test("A character, a party and house rules can come beside the text.", async () => {
  const ann = { name: "Ann", coins: { gp: 50 }, stats: {} };
  const houseRules = { carouseOutcomes: [{ min: 1, text: "A quiet night.", xp: 0 }] };
  const { body } = await command("carouse 100", { party: [ann, { ...ann, name: "Brim" }], houseRules });
  expect(body.party.map(({ coins, xp }) => [coins.gp, xp])).toEqual([
    [0, 0],
    [0, 0],
  ]);
  expect((await command("award 2", { character: { name: "Ann", xp: "3" }, ruleset: "splat" })).body.character.xp).toBe(
    5,
  );
});

test("A custom activity in the house rules is a command too.", async () => {
  const activities = [
    {
      title: "Mend nets",
      rolls: [{ dice: "1d1" }],
      outcomes: [{ min: 1, outcome: "paid", text: "Done.", coins: "3 gp" }],
    },
  ];
  const { body } = await command("splat mend nets", { houseRules: { activities } });
  expect(body.character.coins.gp).toBe(3);
});

test("Help comes as text, for every rule set that has the activity.", async () => {
  expect((await command("help craft")).body.help).toMatch(/Splat[\s\S]*Town & Road/);
  expect((await command("")).body.help).toContain("roll 2d20kh1+3");
});

test.each([
  ["roll 9999999d6", 413, "at most 1,000 dice"],
  ["roll 1d0", 400, "no sides"],
  ["roll 1d6/0", 400, "divides by zero"],
  ["shadowdark carouse 30 gp=29", 422, "needs 30 gp and has 29 gp"],
  ["dance", 404, "no activity"],
])("%s is a problem that any site can read.", async (text, status, cause) => {
  const answer = await command(text);
  expect([answer.status, answer.headers.get("access-control-allow-origin")]).toEqual([status, "*"]);
  expect(answer.body.detail).toContain(cause);
});
