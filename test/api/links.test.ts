import { crc32, deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seal, unseal } from "../../src/links/envelope.ts";
import { replay } from "../../src/links/replay.ts";
import frozenLinks from "../fixtures/links-v1.json";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const JSON_PLEASE = { accept: "application/json" };
const mira = {
  name: "Mira",
  stats: { int: 14 },
  coins: { gp: 120 },
  notes: "Secretly a spy",
  items: [{ name: "Stolen crown" }],
};
const learn = async (more, sheet) =>
  (
    await worker.post("/v1/shadowdark/learn", {
      character: { ...mira, ...sheet },
      options: { skill: "Elvish" },
      ...more,
    })
  ).body;
const tokenOf = (link) => link.split("/r/")[1];
const tag = (text, name) => new RegExp(`<meta property="og:${name}" content="([^"]*)"`).exec(text)[1];

test("the page shows who did what, each die, the changes and the seed", async () => {
  const result = await learn({ seed: "oak" });
  const { text, headers } = await worker.get(result.link);
  expect(headers.get("content-type")).toContain("text/html");
  for (const words of [
    "Mira: Learn a skill",
    `d20: ${result.rolls[0].faces[0]}`,
    result.changes[0].text,
    "<code>oak</code>",
    "chose the seed",
  ]) {
    expect(text).toContain(words);
  }
});

test("the page says when the dice were typed in", async () => {
  expect((await worker.get((await learn({ faces: [9] })).link)).text).toContain("typed the dice in");
});

test("a typical link is short, and holds neither notes nor what the roll did not use", async () => {
  const { link } = await learn();
  expect(link.length).toBeLessThan(512);
  expect(JSON.stringify(unseal(tokenOf(link)))).not.toMatch(/spy|crown/);
});

test("a character with a full pack still gets a short link", async () => {
  const items = Array.from({ length: 400 }, (_, at) => ({ name: `Relic ${crc32(String(at))}` }));
  const request = { character: { ...mira, items, coins: { gp: 1800 } }, options: { spend: 1800 }, faces: [8] };
  const { body } = await worker.post("/v1/shadowdark/carouse", request);
  expect(body.link.length).toBeLessThan(512);
  expect((await worker.get(body.link, JSON_PLEASE)).body.changes).toEqual(body.changes);
});

test("a roll that needs more than 8,000 characters has no link, and says why", async () => {
  const skills = Array.from({ length: 499 }, (_, at) =>
    Array.from({ length: 6 }, (_, part) => crc32(`${at}.${part}`).toString(36)).join(""),
  );
  expect(await learn({}, { skills })).toMatchObject({ link: null, linkReason: expect.stringContaining("8,000") });
});

test("previews fit Discord's cuts, in bytes", async () => {
  const { link } = await learn({ options: { skill: "語".repeat(120) } }, { name: "🐉".repeat(60) });
  const { text } = await worker.get(link);
  expect(Buffer.byteLength(tag(text, "title"))).toBeLessThanOrEqual(70);
  expect(Buffer.byteLength(tag(text, "description"))).toBeLessThanOrEqual(350);
  expect(tag(text, "title")).toMatch(/^(🐉)+…$/u);
});

test("names and seeds stay text", async () => {
  const { text } = await worker.get((await learn({ seed: "<i>" }, { name: '"><b>x</b>' })).link);
  expect(text).toContain("&quot;&gt;&lt;b&gt;x&lt;/b&gt;");
  expect(text).not.toMatch(/<b>x|<i>/);
});

test("a link cut off anywhere, or altered in any one character, is broken", async () => {
  const token = tokenOf((await learn({ seed: "oak" })).link);
  for (let at = 0; at < token.length; at++) {
    expect(() => replay(token.slice(0, at))).toThrow("cut off or altered");
    expect(() => replay(token.slice(0, at) + (token[at] === "A" ? "B" : "A") + token.slice(at + 1))).toThrow(
      "cut off or altered",
    );
  }
  const { status, text } = await worker.get(`/r/${token.slice(0, -9)}`);
  expect([status, text.includes("cut off or altered")]).toEqual([400, true]);
  expect((await worker.get("/r/%E0%A4%A", JSON_PLEASE)).body.code).toBe("broken-link");
});

test("a token cannot inflate past the limit", async () => {
  const tokenWith = (padding) => {
    const body = deflateRawSync(`["oak",1,"1d1"]${" ".repeat(padding)}`);
    const text = `1z${body.toString("base64url")}`;
    return `/r/${text}${crc32(text).toString(36).padStart(7, "0")}`;
  };
  expect((await worker.get(tokenWith(1_000))).status).toBe(200);
  expect((await worker.get(tokenWith(5_000_000))).status).toBe(400);
});

test("a link whose result today's rules would change gives its first outcome, and says so", async () => {
  const [dice, , digest, ...rest] = unseal(tokenOf((await learn({ faces: [9] })).link));
  const link = `/r/${seal([dice, "success", digest + 1, ...rest])}`;
  expect((await worker.get(link, JSON_PLEASE)).body).toMatchObject({ firstOutcome: "success", outcome: "failure" });
  expect((await worker.get(link)).text).toMatch(/not the result that the link recorded/);
});

test("a free roll has a link too", async () => {
  const { body } = await worker.post("/v1/roll", { notation: "4d6kh3" });
  expect((await worker.get(body.link, JSON_PLEASE)).body).toEqual(body);
  expect((await worker.get(body.link)).text).toContain("dropped");
});

test.each(frozenLinks)(
  "the version 1 link of $name still opens, in Node and workerd",
  async ({ token, outcome, faces }) => {
    const { result, firstOutcome } = replay(token);
    for (const opened of [{ ...result, firstOutcome }, (await worker.get(`/r/${token}`, JSON_PLEASE)).body]) {
      expect([opened.outcome, opened.firstOutcome, opened.rolls.flatMap((roll) => roll.faces)]).toEqual([
        outcome,
        undefined,
        faces,
      ]);
    }
  },
);

test("any contents come out of a token as they went in", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom('{"name":"', "\u0001", '5 gp"'));
  fc.assert(
    fc.property(text, text, (name, cost) => void expect(unseal(seal([{ name, cost }]))).toEqual([{ name, cost }])),
    { seed: 3 },
  );
});

test("a page of 400 rolls draws the first and lists the rest, all as text", async () => {
  const character = { name: "<b>Wren</b>", coins: { gp: 1_000 } };
  const { body } = await worker.post("/v1/townroad/gamble", { character, options: { wager: 1 }, repeat: 400 });
  const { text } = await worker.get(body.link);
  const drawn = [...text.matchAll(/aria-label="d20: (\d+)"/g)];
  const listed = [...text.slice(text.indexOf("<details>")).matchAll(/1d20 \((\d+)\)/g)];
  expect([...drawn, ...listed].map(([, face]) => Number(face))).toEqual(body.rolls.map(({ total }) => total));
  expect(text).not.toContain("<b>Wren");
});

test.each([20, 40, 63])("a link that holds %i KB before compression opens", async (kilobytes) => {
  const carouseOutcomes = Array.from({ length: kilobytes }, (_, at) => ({ min: at + 1, text: "a".repeat(1_000) }));
  const request = {
    character: { name: "Mira", coins: { gp: 30 } },
    options: { spend: 30 },
    houseRules: { carouseOutcomes },
  };
  const { body } = await worker.post("/v1/shadowdark/carouse", request);
  expect((await worker.get(body.link, JSON_PLEASE)).body.rolls).toEqual(body.rolls);
});
