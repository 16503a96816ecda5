import fc from "fast-check";
import { expect, test } from "vitest";
import { play } from "../../../../src/engine/run/run.ts";
import { resolve } from "../../../../src/index.ts";
import { answer } from "../../../../src/links/answers.ts";
import { replay } from "../../../../src/links/replay.ts";
import { requestFor } from "../../../../src/rules/index.ts";
import { anyJourney, apart, journey, mappedCourse, mira, nameOf, placeOf, TAME } from "../../../support/travel.ts";

const holds = (arbitrary, check, numRuns = 120) => fc.assert(fc.property(arbitrary, check), { seed: 6, numRuns });
const go = (request) => resolve("shadowdark", "journey", request);
const facesOf = ({ rolls }) => rolls.flatMap(({ faces }) => faces);

test("a journey ends within 60 days, and every step is to a neighbour", () => {
  holds(anyJourney, (request) => {
    const { details, outcome } = go(request);
    expect(details.days).toBeLessThanOrEqual(60);
    expect(details.miles).toBe((details.path.length - 1) * 6);
    expect(details.path.slice(1).filter((hex, step) => apart(details.path[step], hex) !== 1)).toEqual([]);
    if (outcome === "arrived") expect(details.path.at(-1)).toBe(details.chart.trail.goal);
  });
});

test("halting and resuming with the same dice equals going straight through", () => {
  let halts = 0;
  holds(
    anyJourney.map((request) => ({ ...request, houseRules: { ...request.houseRules, journeyMostDays: 12 } })),
    ({ seed, ...request }) => {
      const straight = go({ ...request, seed });
      const { rolls } = straight;
      // Each leg ends with an encounter, or with the roll for what is met.
      const legs = [[]];
      rolls.forEach((roll, place) => {
        legs.at(-1).push(...roll.faces);
        const met = roll.label === "What is met" || (roll.label === "Encounter" && roll.total === 1);
        if (met && rolls[place + 1]?.label !== "What is met") legs.push([]);
      });
      let leg = go({ ...request, options: { ...request.options, halt: true }, faces: legs[0] });
      let days = leg.time.days;
      for (const faces of legs.slice(1)) {
        expect(leg.outcome).toBe("encounter");
        const options = JSON.parse(JSON.stringify({ resume: leg.details.resume, map: request.options.map }));
        leg = go({ ...request, party: leg.party, options, faces });
        days += leg.time.days;
        halts++;
      }
      delete leg.details.resume?.way.halt;
      expect([leg.outcome, leg.party, leg.details, days]).toEqual([
        straight.outcome,
        straight.party,
        straight.details,
        straight.time.days,
      ]);
    },
  );
  expect(halts).toBeGreaterThan(100);
});

test("typing in a seed's dice gives the same journey", () => {
  holds(
    anyJourney,
    ({ seed, ...request }) => {
      const seeded = go({ ...request, seed });
      expect(go({ ...request, faces: facesOf(seeded) }).details).toEqual(seeded.details);
    },
    30,
  );
});

/** Relaxes every step until nothing improves. */
function leastHours({ from, to, map }, hours) {
  const cells = map.grid.terrain.flatMap((line, row) =>
    [...line].map((letter, column) => ({ name: nameOf(column + 1, row + 1), cost: hours[letter] })),
  );
  const least = new Map([[to, 0]]);
  for (let changed = true; changed; ) {
    changed = false;
    for (const { name, cost } of cells) {
      const onward = [...least].filter(([other]) => apart(name, other) === 1).map(([, total]) => total + cost);
      if (Math.min(...onward) >= (least.get(name) ?? Number.POSITIVE_INFINITY)) continue;
      least.set(name, Math.min(...onward));
      changed = true;
    }
  }
  return least.get(from);
}

test("the route is the quickest one", () => {
  const line = fc.string({ unit: fc.constantFrom("n", "d", "a"), minLength: 7, maxLength: 7 });
  holds(
    fc.tuple(fc.array(line, { minLength: 6, maxLength: 6 }), fc.integer({ min: 2, max: 7 })),
    ([terrain, column]) => {
      const course = { from: "0101", to: nameOf(column, 8 - column), map: { grid: { terrain } } };
      expect(journey({ ...TAME, ...course, method: "sailing" }).details.hours).toBe(
        leastHours(course, { n: 1, d: 2, a: 8 }),
      );
    },
    25,
  );
});

test("with no map the route is as short as the hexes are apart", () => {
  holds(mappedCourse, ({ from, to }) => {
    expect(journey({ ...TAME, from, to }).details.miles).toBe(apart(from, to) * 6);
  });
});

function linked(request) {
  const { link, party: _, ...report } = answer(requestFor("shadowdark", "journey", request), "");
  const { result, firstOutcome } = replay(link.slice("/r/".length));
  expect(firstOutcome).toBeUndefined();
  const { party: __, ...replayed } = result;
  expect(replayed).toEqual(report);
  return { link, report };
}

test("a link replays the identical result from its cut-down map and tables, resumed or not", () => {
  holds(anyJourney, (request) => {
    linked(request);
    const { resume } = linked({ ...request, options: { ...request.options, halt: true } }).report.details;
    if (resume) linked({ ...request, options: { resume, Map: request.options.map, halt: false } });
  });
});

test("a link leaves out a map that was not used", () => {
  const options = { hexes: 2, map: { grid: { terrain: Array(50).fill("nda".repeat(16)) } } };
  expect(linked({ party: [mira], seed: "oak", options }).link.length).toBeLessThan(512);
});

test("a link stays short on a 50 × 50 map", () => {
  const lands = fc.sample(fc.tuple(fc.nat(2), fc.nat(3)), { seed: 1, numRuns: 2_500, unbiased: true });
  const hexes = Object.fromEntries(
    lands.map(([terrain, danger], place) => [
      nameOf(1 + (place % 50), 1 + Math.floor(place / 50)),
      { terrain: ["normal", "difficult", "arduous"][terrain], danger: ["safe", "unsafe", "risky", "deadly"][danger] },
    ]),
  );
  const across = (to) => linked({ party: [mira], seed: "oak", options: { from: "0101", to, map: { hexes } } });
  expect(across("0404").link.length).toBeLessThan(512);
  expect(across("5050").link.length).toBeLessThan(1_900);
  expect(placeOf(across("5050").report.details.path.at(-1))[0]).toBeGreaterThan(10);
});

test("players are told of no die, count, wrong turn or true hex", () => {
  holds(anyJourney, (request) => {
    const order = requestFor("shadowdark", "journey", { ...request, options: { ...request.options, halt: true } });
    const { report, veiled } = play(order, order.diceInput);
    const told = JSON.stringify(veiled()).replaceAll(request.options.to, "").replaceAll(request.options.from, "");
    expect(told).not.toMatch(/\d{4}|\d,-?\d|wrong|\d hour|hour \d|\d mile|Beast|resume|path|chart/);
    const open = report.rolls.filter(({ secret }) => !secret);
    expect(open.filter(({ label }) => !/^(Pushing on|Foraging)/.test(label))).toEqual([]);
  });
});
