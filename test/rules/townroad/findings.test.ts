import { expect, test } from "vitest";
import { orThrow } from "../../../src/engine/refusal.ts";
import { play } from "../../../src/engine/run/run.ts";
import { requestFor } from "../../../src/rules/index.ts";
import { ann, doing, house, oda } from "./support.ts";

const research = doing("research", { topic: "liches" });
const investigate = doing("investigate", { topic: "the mayor", source: "Vault" }, { contacts: [oda] });
const access = doing("gain-access", { source: "Vault" });

test("of three findings, 0, 1, 2 or 3 are true by degree", () => {
  for (const inquire of [research, investigate]) {
    expect([7, 8, 12, 19].map((die) => inquire({}, [die]).details)).toEqual(
      [0, 1, 2, 3].map((count) => ({ findings: 3, true: count, misleading: 3 - count })),
    );
  }
  const trueFindings = { failure: 2, weak: 2, moderate: 2, strong: 2 };
  expect(research({}, [1], {}, house({ trueFindings })).details.true).toBe(2);
});

test.each(["research", "investigate"])("players are told the same of %s whatever was rolled", (activity) => {
  const played = (faces, houseRules = undefined) =>
    orThrow(play(orThrow(requestFor("townroad", activity, { character: ann, repeat: 2, houseRules })), { faces }));
  const [worst, best] = [played([1, 1]), played([20, 20])];
  expect(worst.veiled()).toMatchObject({ outcome: "findings", details: { findings: 3 } });
  expect([best.veiled(), best.party, best.report.changes]).toEqual([worst.veiled(), worst.party, worst.report.changes]);
  expect(best.report.rolls.map(({ secret }) => secret)).toEqual([true, true]);
  const open = played([1, 1], { findingsSecret: false });
  expect([open.veiled(), open.report.rolls[0].secret]).toEqual([undefined, undefined]);
});

test("an investigation uses Research or Socialize", () => {
  const total = (skill) => investigate({ skill }, [10], { skills: { Research: 1, Socialize: 5 } }).rolls[0].total;
  expect([total(undefined), total("socialize")]).toEqual([11, 15]);
});

test("a restricted source needs access or an available contact", () => {
  const restricted = { restricted: true, contact: "Oda" };
  expect(investigate.refusal({ restricted: true }).code).toBe("no-access");
  expect(investigate.refusal({ ...restricted, availability: "no" }).code).toBe("no-access");
  expect(investigate(restricted, [3, 4, 12]).outcome).toBe("moderate");
  expect(investigate(restricted, [3, 3])).toMatchObject({ outcome: "unavailable", time: { periods: 1 } });
  expect(investigate(restricted, [12], { access: ["vault"] }).outcome).toBe("moderate");
});

test("Stealth or Appeal at the moderate DC gains access", () => {
  expect(access({ skill: "stealth" }, [12])).toMatchObject({ outcome: "success", character: { access: ["Vault"] } });
  expect(access({ skill: "appeal" }, [11])).toMatchObject({
    outcome: "failure",
    rolls: [{ label: "Appeal" }],
    changes: [],
  });
  expect(access({}, [9], { skills: { Appeal: 3 } }).outcome).toBe("success");
  expect(access.refusal({}, { access: ["VAULT"] }).code).toBe("already-known");
});

test("access is for good, unless a house rule says otherwise", () => {
  const left = (more) => investigate({ restricted: true }, [9], { access: ["Vault"] }, more).character.access;
  expect([left({}), left(house({ accessLasts: false }))]).toEqual([["Vault"], []]);
});
