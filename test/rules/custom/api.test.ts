import { expect, test } from "vitest";
import { unseal } from "../../../src/links/envelope.ts";
import { newCampaign, verdict } from "../../support/campaign.ts";
import { useWorker } from "../../support/worker.ts";

const worker = useWorker();

test.each(["shadowdark", "splat", "townroad"])(
  "The %s catalogue offers an example that is listed, weighed, rolled and replayed from its link.",
  async (id) => {
    const { houseRules, sample } = (await worker.get("/v1/rulesets")).body.find((ruleset) => ruleset.id === id);
    const [example] = houseRules.find((rule) => rule.id === "activities").schema.examples[0];
    const activities = [{ title: "A secret of the GM's" }, example];
    const checked = (await worker.post(`/v1/rulesets/${id}/house-rules`, { activities })).body;
    const entry = checked.activities[1];
    expect(entry).toMatchObject({ title: example.title, spends: 1, options: { properties: { bonus: { gm: true } } } });
    expect(entry.rules.join(" ")).toContain("Each attempt costs");

    const request = { character: sample[0], options: entry.example, houseRules: checked.houseRules };
    const odds = (await worker.post(`/v1/${id}/${entry.id}/odds`, request)).body;
    expect(odds.exact).toBe(true);
    expect(entry.outcomes).toEqual(expect.arrayContaining(Object.keys(odds.outcomes)));

    const result = (await worker.post(`/v1/${id}/${entry.id}`, { ...request, seed: "oak" })).body;
    const linked = JSON.stringify(unseal(result.link.split("/r/")[1]));
    expect(linked).not.toContain("A secret");
    const named = example.outcomes.map(({ outcome }) => outcome).filter((outcome) => linked.includes(`"${outcome}"`));
    expect(named).toEqual([result.outcome]);
    const replayed = (await worker.get(result.link, { accept: "application/json" })).body;
    expect(replayed).toMatchObject({ summary: result.summary, rolls: result.rolls, changes: result.changes });
    expect(result.link.length).toBeLessThan(1_900);
  },
);

test("A campaign holds a custom activity to its place, its periods and the town's DC.", async () => {
  const { gm, join } = await newCampaign(worker, "townroad");
  const { hero, act, tryAct } = await join("Sam", { name: "Wren" });
  const heckle = { title: "Heckle", place: "town", spends: 2, rolls: [{ skill: "Debate", tier: "moderate" }] };
  await gm.set({ houseRules: { activities: [heckle] } });

  await gm.post("/downtime", { days: 2 });
  expect(await verdict(tryAct("heckle", hero))).toMatch(/^422 .*place/);
  await gm.post("/downtime", { days: 1, place: { town: "Fallow", townLevel: 11 } });
  expect(await act("heckle", hero)).toMatchObject({ status: "done", time: { periods: 2 }, rolls: [{ dc: 19 }] });
  expect(await verdict(tryAct("heckle", hero))).toBe("422 no-allowance");
});
