// The sweep for stories: whatever an activity says was paid or gained adds up to what happened to the sheets.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { activitiesOf, houseOf } from "../../src/engine/run/request.ts";
import { play } from "../../src/engine/run/run.ts";
import { readMoney } from "../../src/engine/sheet/money.ts";
import { RULESETS, requestFor } from "../../src/rules/index.ts";
import { cp } from "../support/rules.ts";

const MONEY = /\d[\d,]* [gsc]p(?: \d[\d,]* [sc]p)*/g;
const number = (text) => Number.parseFloat(text.replaceAll(",", ""));

/** An amount that `mustBeTold` may not change without a word. A night's rest needn't count the HP that it restores. */
const AMOUNTS = [
  { pattern: MONEY, read: readMoney, held: cp, mustBeTold: true },
  { pattern: /\d[\d,]* XP/g, read: number, held: ({ xp }) => xp, mustBeTold: true },
  { pattern: /\d[\d,]* HP/g, read: number, held: ({ hp }) => hp.current, mustBeTold: false },
];

/** Phrases that name a sum which the party neither gains nor loses. */
const NOT_PAYMENTS = [/It stopped there:.*/g, /wagers .*?, rolls/g, /brings .*? to .*?\./g, /Old Wick \w+ .*?\./g];

/** The sums that these amounts can make, each being either a gain or a loss. */
function sumsOf(amounts) {
  let sums = new Set([0]);
  for (const amount of amounts) sums = new Set([...sums].flatMap((sum) => [sum + amount, sum - amount]));
  return sums;
}

/** The sentences in which each payment is told once, and the total that a repeat states. */
function tellingOf({ summary, story = [], repeats = 1 }) {
  if (repeats === 1) return { lines: summary };
  const turns = story.flatMap((line) => Array(Number(/ \((\d+) times\)$/.exec(line)?.[1] ?? 1)).fill(line));
  const last = story.at(-1).replace(/ \(\d+ times\)$/, "");
  const [total = ""] = /In all: .*?\.(?= |$)/.exec(summary) ?? [];
  return { total, lines: [...turns, summary.replace(total, "").replace(`The last time: ${last}`, "")].join("\n") };
}

const CASES = RULESETS.flatMap((ruleset) => {
  const examples = ruleset.rulings.activities.schema.meta().examples.map((activities) => ({ activities }));
  const packs = (ruleset.packs ?? []).map((pack) => pack.houseRules);
  return [{}, ...examples, ...packs].flatMap((typed, added) => {
    const houseRules = ruleset.houseRules.parse(typed);
    return activitiesOf(ruleset, houseOf(ruleset, houseRules))
      .filter((activity) => !added || !ruleset.activities.includes(activity))
      .map((activity) => ({ name: `${ruleset.id}/${activity.id}`, ruleset, activity, houseRules }));
  });
});

test.each(CASES)("the story of $name accounts for the change to the sheets", ({ ruleset, activity, houseRules }) => {
  let plays = 0;
  const variety = fc.record({
    seed: fc.nat().map(String),
    repeat: fc.constantFrom(undefined, 3),
    members: fc.constantFrom(1, 2),
    gp: fc.constantFrom(undefined, 5_000),
  });
  const check = ({ seed, repeat, members, gp }) => {
    const party = [...ruleset.sample, { ...ruleset.sample[0], name: "Twin" }]
      .slice(0, activity.who === "actor-for-others" ? 2 : members)
      .map((sheet) => (gp ? { ...sheet, coins: { gp } } : sheet));
    const request = requestFor(ruleset.id, activity.id, { party, options: activity.example, houseRules, repeat, seed });
    const played = request instanceof Refusal ? request : play(request, request.diceInput);
    if (played instanceof Refusal) return;
    plays++;
    const { lines, total } = tellingOf(played.report);
    const payments = NOT_PAYMENTS.reduce((text, phrase) => text.replace(phrase, ""), lines);
    for (const { pattern, read, held, mustBeTold } of AMOUNTS) {
      const changes = played.party.map((after, at) => held(after) - held(request.party[at]));
      const change = changes.reduce((sum, each) => sum + each);
      // Coins are told for the party. Another amount that is the same for everyone may be told once.
      const forEach = held !== cp && new Set(changes).size === 1 ? changes[0] : change;
      for (const text of total === undefined ? [payments] : [payments, total]) {
        const told = (text.match(pattern) ?? []).map(read);
        const addsUp = sumsOf(told).has(change) || sumsOf(told).has(forEach);
        if (told.length > 0 || mustBeTold) expect(addsUp, `${change} in: ${text}`).toBe(true);
      }
    }
  };
  fc.assert(fc.property(variety, check), { seed: 21, numRuns: 40, endOnFailure: true });
  expect(plays).toBeGreaterThan(0);
});
