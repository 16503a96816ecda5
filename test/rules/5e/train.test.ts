import { expect, test } from "vitest";
import { ann, paid, refusal, run } from "./support.ts";

test("SRD 5.1: a language takes 250 days and 250 gp", () => {
  const { character, time } = run("train", { name: "Elvish" });
  expect([time.days, paid(character), character.languages]).toEqual([250, 250, ["Elvish"]]);
});

test("a tool is learned over several downtimes, and the last stops early", () => {
  const begun = run("train", { name: "Lute", days: 200 }, ann({ lifestyle: "modest" }));
  const { character, time } = run("train", { name: "lute", days: 200 }, begun.character);
  expect([time.days, paid(character), character.proficiencies, character.projects]).toEqual([50, 500, ["Lute"], []]);
});

test("skills, saves and what is already known are refused", () => {
  const codes = ["Stealth", "CON save", "Common"].map(
    (name) => refusal("train", { name }, ann({ languages: ["Common"] })).code,
  );
  expect(codes).toEqual(["cannot-train", "cannot-train", "already-known"]);
});

test("a learner who can't pay for every day is offered the days that they can pay for", () => {
  const { suggestion } = refusal("train", { name: "Elvish" }, ann({ coins: { gp: 25 }, lifestyle: "modest" }));
  expect(suggestion).toEqual({ label: "Train for 12 days", options: { days: 12 } });
});
