import { expect, test } from "vitest";
import links from "../fixtures/links-v1-results.json";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const diceOf = (rolls) => rolls.map(({ by, faces, total, dc, success }) => ({ by, faces, total, dc, success }));

/** The names and numbers of a character's changes, in order. The labels and the other words are free to change. */
const factsOf = (changes, name) =>
  changes
    .filter(({ by }) => by === name)
    .flatMap(({ text }) => text.slice(text.indexOf(":") + 1).match(/\d+|\p{Lu}\p{L}*/gu) ?? []);

test.each(links)("the released link of $name opens with its dice, changes and names", async (frozen) => {
  const { status, body } = await worker.get(`/r/${frozen.token}`, { accept: "application/json" });
  expect([status, body.warning, body.outcome]).toEqual([200, undefined, frozen.outcome]);
  expect(diceOf(body.rolls)).toEqual(diceOf(frozen.rolls));
  expect([body.party ?? body.character ?? []].flat().map(({ name }) => name)).toEqual(frozen.names);
  for (const name of frozen.names) {
    const expected = factsOf(frozen.changes, name);
    const found = factsOf(body.changes, name);
    expect(found).toEqual(expected.length > 0 ? expect.arrayContaining(expected) : []);
  }

  const page = await worker.get(`/r/${frozen.token}`);
  expect(page.status).toBe(200);
  for (const name of frozen.names.slice(0, 1)) expect(page.text).toContain(name);
});

test.each(links)("the released request of $name keeps its dice", async ({ request, token, rolls, outcome }) => {
  const { ruleset, activity } = (await worker.get(`/r/${token}`, { accept: "application/json" })).body;
  const { body } = await worker.post(ruleset ? `/v1/${ruleset}/${activity}` : "/v1/roll", request);
  expect([body.outcome, diceOf(body.rolls)]).toEqual([outcome, diceOf(rolls)]);
});
