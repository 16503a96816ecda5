import { expect, test } from "vitest";
import { ann, doing, house } from "./support.ts";

const treat = doing("treat");
const bo = { name: "Bo", conditions: ["Fever"] };

test("treating adds 1, 2 or 3 toward 3, which ends the condition", () => {
  const after = (die) => treat({ patient: "bo", condition: "fever" }, [die], {}, { party: [ann, bo] });
  expect(after(7)).toMatchObject({ outcome: "failure", changes: [] });
  expect([8, 12].map((die) => after(die).party[1].projects[0].progress)).toEqual([1, 2]);
  expect(after(19)).toMatchObject({ outcome: "cured", party: [{}, { conditions: [], projects: [] }] });
});

test("several healers add to one treatment, and only the healer spends the period", () => {
  const rested = { conditions: ["rested"] };
  const [healer, patient] = treat(
    {},
    [12],
    {},
    {
      party: [
        { ...ann, ...rested },
        { ...bo, conditions: ["Fever", "rested"] },
      ],
    },
  ).party;
  expect([healer.conditions, patient.conditions]).toEqual([[], ["Fever", "rested"]]);
  expect(treat({}, [8], {}, { party: [{ name: "Cy" }, patient] }).outcome).toBe("cured");
  expect(doing("award")({ lift: ["fever"] }, [], patient).character.projects).toEqual([]);
});

test("Repair mends a device, and stays the skill of that project", () => {
  const wagon = { patient: "Wagon", condition: "broken axle" };
  const first = treat({ ...wagon, skill: "repair" }, [8], { skills: { Repair: 4, Medicine: -5 } });
  expect(first.rolls[0]).toMatchObject({ label: "Repair", total: 12 });
  expect(treat(wagon, [4], first.character)).toMatchObject({ outcome: "cured", character: { projects: [] } });
});

test("treating refuses a misspelt companion, an absent or unclear condition, and the law's conditions", () => {
  const refusal = (options, conditions) => treat.refusal(options, {}, { party: [ann, { name: "Bo", conditions }] });
  expect(refusal({ patient: "Boo" }, ["Fever"]).code).toBe("unknown-member");
  expect(refusal({ condition: "Pox" }, ["Fever"]).code).toBe("not-held");
  expect(refusal({}, ["Fever", "Pox"]).code).toBe("which-condition");
  for (const condition of ["arrested", "wanted in Fallow"])
    expect(refusal({ condition }, [condition]).code).toBe("not-held");
});

test("house rules change a treatment's progress and goal", () => {
  const rules = house({ treatGoal: 10, treatProgress: { failure: 4, weak: 5, moderate: 6, strong: 7 } });
  expect(treat({}, [1], bo, rules).details).toMatchObject({ progress: 4, goal: 10 });
});
