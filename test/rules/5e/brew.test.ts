import { expect, test } from "vitest";
import { ann, paid, refusal, run } from "./support.ts";

const herbalist = ann({ proficiencies: ["Herbalism Kit"] });

test("SRD 5.2.1: a Potion of Healing takes a day and 25 gp", () => {
  const { character, time } = run("brew", {}, herbalist);
  expect([time.days, paid(character), character.items]).toMatchObject([
    1,
    25,
    [{ name: "Potion of Healing", quantity: 1 }],
  ]);
});

test("each further day makes another", () => {
  const { character } = run("brew", { days: 3 }, herbalist);
  expect([paid(character), character.items[0].quantity]).toEqual([75, 3]);
});

test("it needs proficiency with the Herbalism Kit", () => {
  expect(refusal("brew", {}).code).toBe("not-proficient");
});
