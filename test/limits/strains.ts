import { readFileSync } from "node:fs";
import { COMMAND_LIMITS as COMMAND } from "../../src/chat/limits.ts";
import { LIMITS } from "../../src/engine/limits.ts";
import { IMPORT_LIMITS as IMPORT } from "../../src/importers/text.ts";
import { OVERLAND_LIMITS as OVERLAND } from "../../src/rules/shadowdark/overland/limits.ts";
import { DICE_GAME_LIMITS as DICE_GAME } from "../../src/rules/shadowdark/wizards-and-thieves.ts";
import { keyed, letters, post, times } from "./probe.ts";

const learn = (character, more = {}) =>
  post("/v1/shadowdark/learn", { character: { name: "Mira", ...character }, options: { skill: "Elvish" }, ...more });
const party = (fields, size: number = LIMITS.party) =>
  post("/v1/shadowdark/time-passes", {
    party: times(size, (seat) => ({ name: `Walker ${seat}`, ...fields })),
    options: { hours: 1 },
  });
const goods = (count, make) => times(count, (at) => make(`Thing ${at}`));
const table = (count, line, query = "") => post(`/v1/tables/import${query}`, times(count, line).join("\n"));
const filled = (sentence, length = LIMITS.text - 8) => sentence.repeat(Math.floor(length / sentence.length));
const foundry = JSON.parse(readFileSync("test/fixtures/sheets/foundry-4.json", "utf8"));
const EFFECTS = "Gain 2 XP and a luck token. You lose 5% of your gold, but gain an ally. ";

const walkers = (fields = {}) =>
  times(LIMITS.party, (seat) => ({ name: `Walker ${seat}`, rations: 500, coins: { gp: 1_000_000 }, ...fields }));
const act = (path, options, more = {}) => post(`/v1/${path}`, { party: walkers(), options, seed: "oak", ...more });
const HARDEST = { forage: true, push: OVERLAND.push, danger: "deadly", bonus: 100 };
const LONGEST = { houseRules: { journeyMostDays: OVERLAND.journeyDays, campChecks: 16, naturals: false } };
const WORLD = {
  corner: "-30,-30",
  grid: {
    terrain: times(OVERLAND.mapSide, (row) => times(OVERLAND.mapSide, (at) => "nda"[(at * at + row) % 3]).join("")),
  },
};
const ACROSS = { from: "-30,-30", to: "169,169", map: WORLD };
const GAME = { ante: 1_000, opponents: goods(DICE_GAME.opponents, String) };
const TURNS = { houseRules: { diceMostTurns: DICE_GAME.turns }, repeat: LIMITS.repeat };
const stock = goods(LIMITS.list, (name) => ({ name, cost: 1 }));
const lines = stock.slice(-LIMITS.lines);
const shop = (route, more = {}) =>
  act(`townroad/shop${route}`, { sell: lines, buy: lines }, { party: walkers({ items: stock }).slice(0, 1), ...more });
const REPEATED = { repeat: LIMITS.repeat };
const command = (text) => post("/v1/command", { text });

/** Requests that fit in a body, and are made to cost as much as they can. Each has the status it should get. */
export const STRAINS = {
  "A full body of unknown keys": [413, () => learn(keyed(50_000))],
  "As many unknown keys as an object holds": [400, () => learn(keyed(LIMITS.keys - 1))],
  "As many named values as an object holds": [413, () => learn({ learning: keyed(LIMITS.keys, 15) })],
  "Unknown keys in every item": [400, () => learn({ items: times(LIMITS.list, () => keyed(38)) })],
  "A wrong value in every item": [400, () => learn({ items: goods(LIMITS.list, (name) => ({ name, cost: "lots" })) })],
  "A full party with 270 priced items each": [
    200,
    () => party({ items: goods(270, (name) => ({ name, cost: "1 gp" })) }),
  ],
  "The same, typed loosely": [200, () => party({ Items: goods(270, (Name) => ({ Name, COST: "1GP" })) })],
  "A full party with 500 bare item names each": [200, () => party({ items: goods(LIMITS.list, String) })],
  "A full party with full notes": [200, () => party({ notes: letters(LIMITS.notes) })],
  "The longest journey, with every check": [
    200,
    () => act("shadowdark/journey", { hexes: OVERLAND.hexes, ...HARDEST }, LONGEST),
  ],
  "A journey across the largest map": [200, () => act("shadowdark/journey", ACROSS)],
  "The most days passing, repeated": [
    200,
    () => act("shadowdark/time-passes", { days: OVERLAND.days, danger: "deadly" }, REPEATED),
  ],
  "Their odds": [200, () => act("shadowdark/time-passes/odds", { days: OVERLAND.days, danger: "deadly" }, REPEATED)],
  "The longest dice game, repeated": [200, () => act("shadowdark/wizards-and-thieves", GAME, TURNS)],
  "The odds of that game": [200, () => act("shadowdark/wizards-and-thieves/odds", GAME, TURNS)],
  "A full party's march, repeated": [200, () => act("townroad/forced-march", {}, REPEATED)],
  "A full party's crime, repeated": [200, () => act("townroad/crime", { crime: "theft", bonus: 100 }, REPEATED)],
  "A full party's award, repeated": [200, () => act("townroad/award", {}, REPEATED)],
  "Carousing until the contacts are full": [200, () => act("townroad/carouse", {}, REPEATED)],
  "The most sales and purchases from a full pack, repeated": [200, () => shop("", REPEATED)],
  "The odds of that shopping": [200, () => shop("/odds")],
  "A command that buys all it can name": [
    200,
    () => command(`townroad shop gp=9999 buy="${goods(LIMITS.lines, (name) => `2 ${name} at 1 gp 5 sp`)}"`),
  ],
  "A command of the most pairs": [
    400,
    () => command(`townroad work ${times(COMMAND.terms - 2, (at) => `k${at}=1`).join(" ")}`),
  ],
  "A table of 200 ordinary rows": [200, () => table(LIMITS.tableRows, (at) => `${at + 1},"${EFFECTS}"`)],
  "A full table, dense with effects": [200, () => table(LIMITS.tableRows, (at) => `${at + 1},"${filled(EFFECTS)}"`)],
  "A full table, of one sentence a row": [
    200,
    () => table(LIMITS.tableRows, (at) => `${at + 1} ${filled("gain a ")}.`),
  ],
  "A full table, of tiny sentences": [200, () => table(LIMITS.tableRows, (at) => `${at + 1} ${filled("1 xp. ")}`)],
  "A paste with the most lines": [
    200,
    () => table(IMPORT.lines, (at) => (at % 25 ? "and so it goes on" : `${at / 25 + 1} Rain`)),
  ],
  "A full sheet of tiny cells": [413, () => table(950, (at) => at + 1 + ",a".repeat(IMPORT.columns - 1))],
  "A sheet with the most cells": [200, () => table(LIMITS.tableRows, (at) => at + 1 + ",a".repeat(24))],
  "A full price list": [200, () => table(LIMITS.prices, (at) => `Thing ${at} ..... 3 gp 5 sp`, "?kind=prices")],
  "A price list with the most lines": [413, () => table(IMPORT.lines, (at) => `Thing ${at},${at} gp`, "?kind=prices")],
  "A Foundry file with 500 items": [
    200,
    () =>
      post("/v1/characters/import", {
        ...foundry,
        items: times(500, (at) => foundry.items[at % foundry.items.length]),
      }),
  ],
  "A Shadowdarklings file with the most gear": [
    200,
    () =>
      post("/v1/characters/import", {
        stats: {},
        gold: 1,
        gear: times(IMPORT.records, (at) => ({ name: `Thing ${at % 400}`, quantity: "x", cost: 1 })),
      }),
  ],
};
