import { expect, test } from "vitest";
import { townroad } from "../../../src/rules/townroad/index.ts";
import { doing } from "./support.ts";

test.each(townroad.activities.map((activity) => [activity.id, activity]))(
  "the example of %s works for the sample party, with exact odds",
  (id, { example, outcomes }) => {
    const more = { party: townroad.sample, seed: "oak" };
    expect(outcomes).toContain(doing(id)(example, [], {}, more).outcome);
    expect(doing(id).odds(example, {}, more).exact).toBe(true);
  },
);

test("a day holds one period on the road and two in town", () => {
  const grant = (inTown) => townroad.allowance.grant({ days: 3, inTown, sheet: undefined });
  expect([grant(false), grant(true)]).toEqual([3, 6]);
});

test("each activity has its place, and all but the three about contacts take a period", () => {
  const ids = (fits) =>
    townroad.activities
      .filter(fits)
      .map(({ id }) => id)
      .join(" ");
  expect(ids(({ place }) => place === "road")).toBe("forage forced-march hunker-down research treat transcribe");
  expect(ids(({ place }) => place === undefined)).toBe("craft call-contact network favor award");
  expect(ids(({ spends }) => spends !== 1)).toBe("call-contact network favor award");
});
