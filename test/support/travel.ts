import fc from "fast-check";
import { resolve } from "../../src/index.ts";

export const mira = { name: "Mira", rations: 99 };
/** Land where no die is rolled. */
export const TAME = { danger: "safe", familiar: true };

export const journey = (options, faces = [], more = {}) =>
  resolve("shadowdark", "journey", { ...(more.party ? {} : { character: mira }), options, faces, ...more });

/** Column and row of a hex's name. */
export const placeOf = (name) => (name.includes(",") ? name.split(",") : [name.slice(0, 2), name.slice(2)]).map(Number);

/** Hexes apart, by cube coordinates, with even columns lower. */
export function apart(from, to) {
  const [[q1, r1], [q2, r2]] = [from, to].map(placeOf).map(([column, row]) => [column, row - Math.ceil(column / 2)]);
  return Math.max(Math.abs(q1 - q2), Math.abs(r1 - r2), Math.abs(q1 + r1 - q2 - r2));
}

export const nameOf = (column, row) => `${10_000 + column * 100 + row}`.slice(1);

const some = (...values) => fc.constantFrom(...values);
const layer = (letters, columns, rows) =>
  fc.array(fc.string({ unit: some(...letters), minLength: columns, maxLength: columns }), {
    minLength: rows,
    maxLength: rows,
  });
const land = { terrain: some("normal", "difficult", "arduous"), danger: some("safe", "unsafe", "risky", "deadly") };

/** `from`, `to` and a map: gridded with holes, or a few hexes on an endless one. */
export const mappedCourse = fc.tuple(some(2, 5, 12, 30), some(2, 6, 25)).chain(([columns, rows]) => {
  const hex = fc.tuple(fc.integer({ min: 1, max: columns }), fc.integer({ min: 1, max: rows }));
  const name = hex.map(([column, row]) => nameOf(column, row));
  const hexes = fc.dictionary(name, fc.record({ ...land, label: some("Keep", "<b>") }, { requiredKeys: [] }));
  const grid = fc.record({
    terrain: layer("nnddaa.-", columns, rows),
    danger: layer("surd.", columns, rows),
    familiar: layer("yn..", columns, rows),
  });
  return fc
    .tuple(name, name, hexes, fc.option(grid, { nil: undefined, freq: 3 }))
    .filter(([from, to]) => from !== to)
    .map(([from, to, listed, grid]) => ({ from, to, map: { grid, hexes: { [from]: {}, [to]: {}, ...listed } } }));
});

const way = fc.record(
  {
    ...land,
    method: some("walking", "mounted", "sailing"),
    familiar: fc.boolean(),
    forage: fc.boolean(),
    push: some(0, 1, 3),
    luck: fc.boolean(),
    bonus: some(0, 2, -20),
  },
  { requiredKeys: [] },
);

const member = fc.record({
  rations: some(0, 0.5, 3, 40, 200),
  luck: fc.boolean(),
  hp: fc.constant({ current: 1, max: 6 }),
  stats: fc.record({ int: fc.integer({ min: 3, max: 18 }), con: fc.integer({ min: 3, max: 18 }) }),
});

const table = [1, 2, 3, 4].map((min) => ({ min, text: `Beast ${min}` }));
const houseRules = fc.record(
  {
    campChecks: some(1, 2),
    checkHoursCarry: fc.boolean(),
    lostMayGoRight: fc.boolean(),
    encounterTables: fc.constant({ normal: table, arduous: table.slice(1) }),
  },
  { requiredKeys: [] },
);

/** Any journey request. */
export const anyJourney = fc.record({
  party: fc
    .array(member, { minLength: 1, maxLength: 4 })
    .map((party) => party.map((sheet, seat) => ({ name: `P${seat}`, ...sheet }))),
  options: fc
    .tuple(fc.oneof(mappedCourse, mappedCourse, fc.record({ hexes: some(1, 3, 9, 130) })), way)
    .map(([course, how]) => ({ ...course, ...how })),
  houseRules,
  seed: fc.string(),
});
