import { describe, expect, onTestFinished, test } from "vitest";
import { answer } from "../../src/links/answers.ts";
import { seal, unseal } from "../../src/links/envelope.ts";
import { replay } from "../../src/links/replay.ts";
import { findRuleset, requestFor } from "../../src/rules/index.ts";
import releasedLinks from "../fixtures/links-v1-results.json";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const JSON_PLEASE = { accept: "application/json" };
const mira = { name: "Mira", coins: { gp: 120 } };
const tokenOf = (link) => link.split("/r/")[1];
const contentsOf = (link) => JSON.stringify(unseal(tokenOf(link)));
const preview = (page) => /<meta property="og:description" content="([^"]*)"/.exec(page)[1];

async function roll(path, request) {
  const { status, text, body } = await worker.post(`/v1/${path}`, { character: mira, ...request });
  expect(status, text).toBe(200);
  return body;
}

describe("a made-up link", () => {
  const CLAIM = "Mira gains 60 XP";
  const custom = { activities: [{ title: "Nap", outcomes: [{ min: 0, outcome: "rested" }] }] };

  test.each([
    ["its outcome", ["oak", CLAIM, 1, "shadowdark", "learn", mira, { skill: "Elvish" }]],
    ["the outcome of a custom activity", ["oak", CLAIM, 1, "shadowdark", "nap", mira, {}, 0, custom]],
    ["its activity", ["oak", CLAIM, 1, "shadowdark", CLAIM, mira, {}]],
    ["its rule set", ["oak", CLAIM, 1, CLAIM, "learn", mira, {}]],
    ["an option's name", ["oak", "success", 1, "shadowdark", "learn", mira, { [CLAIM]: 1 }]],
  ])("cannot put words in our mouth through %s", async (_, contents) => {
    for (const headers of [{}, JSON_PLEASE]) {
      const { text } = await worker.get(`/r/${seal(contents)}`, headers);
      expect(text).toContain("or the link was edited");
      expect(text).not.toContain(CLAIM);
    }
  });
});

describe("a changed default", () => {
  function changeDefault(id, value) {
    const { defaultHouse } = findRuleset("townroad");
    const before = defaultHouse[id];
    defaultHouse[id] = value;
    onTestFinished(() => {
      defaultHouse[id] = before;
    });
  }
  const released = (name) => releasedLinks.find((link) => link.name === name);
  const tokensOf = ({ token, request }) => [
    token,
    tokenOf(answer(requestFor("townroad", "carouse", request), "").link),
  ];

  test("is noticed when it only changes a new contact's loyalty, by released links and new ones", () => {
    const tokens = tokensOf(released("a carouse that makes a contact"));
    expect(tokens.map((token) => replay(token).differs)).toEqual([false, false]);
    changeDefault("contactLoyalty", 3);
    expect(tokens.map((token) => replay(token).differs)).toEqual([true, true]);
  });

  test("raises no warning on a link whose house rule replaces it, or whose roll does not use it", () => {
    const tokens = tokensOf(released("a house rule for loyalty"));
    changeDefault("contactLoyalty", 3);
    changeDefault("treatGoal", 9);
    expect(tokens.map((token) => replay(token).differs)).toEqual([false, false]);
  });
});

describe("house rules", () => {
  const learn = (houseRules) => roll("shadowdark/learn", { options: { skill: "Elvish" }, faces: [20], houseRules });

  test("are named in the preview, and listed on the page and in JSON", async () => {
    const { link } = await learn({ naturals: false, forageDc: 5 });
    const { text } = await worker.get(link);
    expect(preview(text)).toMatch(/^Rolled under house rules/);
    expect(text).toContain("A natural 20 succeeds and a natural 1 fails: no");
    expect((await worker.get(link, JSON_PLEASE)).body.houseRules).toEqual({ naturals: false });
  });

  test("are not mentioned when they equal the defaults", async () => {
    expect((await worker.get((await learn({ naturals: true })).link)).text).not.toMatch(/house rules/i);
  });
});

describe("a link keeps only what was rolled or bought", () => {
  const rows = [
    { min: 1, max: 2, text: "Hidden barn" },
    { min: 3, max: 4, text: "Eel fair" },
    { min: 5, max: 8, text: "Hidden crypt" },
  ];
  const rewarding = rows.map((row) => ({ ...row, xp: row.min === 3 ? 4 : 777 }));
  const prices = [
    { name: "Hidden crown", cost: "777 gp" },
    { name: "Eel fair ticket", cost: "1 gp" },
  ];
  const darts = { title: "Darts", rolls: [{ dice: "1d8" }], outcomes: rows };
  const encounterTables = { normal: rows, arduous: [{ min: 1, text: "Hidden wolves" }] };

  test.each([
    ["shadowdark/carouse", { options: { spend: 30 }, faces: [3], houseRules: { carouseOutcomes: rewarding } }],
    ["shadowdark/encounters", { options: { hours: 3 }, faces: [1, 3], houseRules: { encounterTables } }],
    ["shadowdark/darts", { faces: [3], houseRules: { activities: [darts] } }],
    ["splat/trade", { options: { buy: [{ name: "Eel fair ticket" }] }, houseRules: { prices } }],
    ["townroad/shop", { options: { buy: [{ name: "Eel fair ticket" }] }, houseRules: { prices } }],
    ["townroad/carouse", { options: { level: 1 }, faces: [1, 3, 9], houseRules: { contactTypes: rows } }],
  ])("in %s", async (path, request) => {
    const { link, summary, story, rolls, changes } = await roll(path, request);
    expect(contentsOf(link)).toContain("Eel fair");
    expect(contentsOf(link)).not.toMatch(/Hidden|[:"]777\b/);
    const { body } = await worker.get(link, JSON_PLEASE);
    expect([body.warning, body.summary, body.story, body.rolls, body.changes]).toEqual([
      undefined,
      summary,
      story,
      rolls,
      changes,
    ]);
  });
});

test.each([".", ")", ").", ",", "!", "%22", "%3E", "_", "**", "/", "…", "'s"])(
  "a link followed by %s opens",
  async (mark) => {
    const { link, total } = (await worker.post("/v1/roll", { notation: "1d20" })).body;
    expect((await worker.get(link + mark, JSON_PLEASE)).body).toMatchObject({ link, total });
  },
);
