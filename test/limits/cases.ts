import { CAMPAIGN_LIMITS as CAMPAIGN } from "../../src/campaign/limits.ts";
import { COMMAND_LIMITS as COMMAND } from "../../src/chat/limits.ts";
import { LIMITS } from "../../src/engine/limits.ts";
import { IMPORT_LIMITS as IMPORT } from "../../src/importers/text.ts";
import { AWARD_LIMITS as AWARD } from "../../src/rules/common/award.ts";
import { CUSTOM_LIMITS as CUSTOM } from "../../src/rules/custom/limits.ts";
import { OVERLAND_LIMITS as OVERLAND } from "../../src/rules/shadowdark/overland/limits.ts";
import { DICE_GAME_LIMITS as DICE_GAME } from "../../src/rules/shadowdark/wizards-and-thieves.ts";
import { TOWNROAD_LIMITS as TOWNROAD } from "../../src/rules/townroad/limits.ts";
import { keyed, kilobytes, letters, limit, nested, post, times } from "./probe.ts";

const MIRA = { name: "Mira", coins: { gp: 1_000_000 }, rations: 500 };
const act = (path, request) => post(`/v1/${path}`, { character: MIRA, seed: "oak", ...request });
const learn = (request) => act("shadowdark/learn", { options: { skill: "Elvish" }, ...request });
const sheet = (fields) => learn({ character: { ...MIRA, ...fields } });
const roll = (notation) => post("/v1/roll", { notation });
const padded = (size, more) => post("/v1/roll", '{"notation":"1d6"}'.padEnd(size), more);
const journey = (options, more) => act("shadowdark/journey", { options: { hexes: 1, ...options }, ...more });
const CLOCK = { hour: 0, crossed: 0, unchecked: 0, hours: 0, moves: 0 };
const SET_OUT = {
  version: 1,
  from: "0101",
  to: "0102",
  start: "0101",
  mapped: false,
  way: {},
  encounters: [],
  ...CLOCK,
};
const resumed = (fields) => journey({ hexes: undefined, resume: { ...SET_OUT, ...fields } });
const game = (options, houseRules) =>
  act("shadowdark/wizards-and-thieves", { options: { opponents: ["Wick"], ...options }, houseRules });
const houseRules = (rules) => post("/v1/rulesets/shadowdark/house-rules", rules);
const custom = (fields) => houseRules({ activities: [{ title: "Darts", ...fields }] });
const table = (text, query = "") => post(`/v1/tables/import${query}`, text);
const command = (text) => post("/v1/command", { text });
const gm = (method, path, body, more) => post(path, body, { method, inCampaign: true, ...more });
const people = (count) => times(count, (at) => ({ name: `Walker ${at}` }));
const words = (count) => times(count, (at) => `Word ${at}`);
const rows = (count) => times(count, (at) => ({ min: at + 1, text: "Rain" }));

/** Another tool's file may hold anything in a field that is not read. Without that, it has five values. */
const foreign = (json, field = "unread") =>
  post("/v1/characters/import", `{"stats":{"STR":9},"gold":1,"silver":1,"${field}":${json}}`);

const exported = (fields = {}) =>
  post("/v1/campaigns/import", {
    format: "interlude-campaign",
    version: 1,
    ruleset: "splat",
    counts: { state: 0, entries: 0 },
    members: [{ id: "m_0000000000", name: "GM", role: "gm" }],
    tally: {},
    more: true,
    ...fields,
  });
/** The padding is spread among many rows, because one row has a limit of its own. */
function paddedExport(size) {
  const request = exported({ state: times(20, (at) => ({ key: `row ${at}`, entry: 0, value: null })) });
  const gap = " ".repeat(Math.floor((size - request.body.length) / 20));
  return { ...request, body: request.body.replaceAll('{"key"', `${gap}{"key"`).padEnd(size) };
}
const members = (count) => times(count, (at) => ({ id: `m_${`${at}`.padStart(10, "0")}`, name: `M${at}`, role: "gm" }));

export const CASES = [
  limit("Body", LIMITS.body, padded, kilobytes(LIMITS.body)),
  limit("Body without a length", LIMITS.body, (size) => padded(size, { unmeasured: true }), kilobytes(LIMITS.body)),
  limit("Nesting", LIMITS.nesting, (depth) => foreign(nested(depth - 1))),
  limit("Values", IMPORT.characterValues, (count) => foreign(JSON.stringify(times(count - 5, () => 0)))),
  // 100 times is slow to make, and 10 times is already far past the size of a body.
  {
    ...limit("Keys of one object", LIMITS.keys, (count) => foreign(JSON.stringify(keyed(count)))),
    far: 10 * LIMITS.keys,
  },
  limit("Party", LIMITS.party, (size) =>
    act("shadowdark/time-passes", { character: undefined, options: { hours: 1 }, party: people(size) }),
  ),
  limit("List", LIMITS.list, (count) => sheet({ items: people(count) })),
  limit("Named values", LIMITS.list, (count) => sheet({ learning: { ...keyed(count - 1, 15), Elvish: 15 } })),
  limit("Name", LIMITS.name, (length) => sheet({ name: letters(length) })),
  limit("Text", LIMITS.text, (length) => houseRules({ carouseOutcomes: [{ min: 1, text: letters(length) }] })),
  limit("Notes", LIMITS.notes, (length) => sheet({ notes: letters(length) })),
  limit("Seed", LIMITS.seed, (length) => learn({ seed: letters(length) })),
  limit("Count", LIMITS.amount, (xp) => sheet({ xp })),
  limit("Money", LIMITS.amount, (gp) => sheet({ items: [{ name: "Crown", cost: `${gp} gp` }] })),
  limit("Repeat", LIMITS.repeat, (repeat) => act("townroad/gamble", { options: { wager: 1 }, repeat })),
  limit("Typed faces", LIMITS.faces, (count) =>
    act("shadowdark/darts", {
      seed: undefined,
      faces: times(count, () => 1),
      repeat: 100,
      houseRules: { activities: [{ title: "Darts", rolls: [{ dice: `${LIMITS.faces / 100}d2` }] }] },
    }),
  ),
  limit("Notation", LIMITS.notation, (length) => roll("1d6".padEnd(length))),
  limit("Dice", LIMITS.dice, (count) => roll(`${count}d6`)),
  limit("Repeated rolls", LIMITS.repeatedRolls, (count) => roll(`${count}x 1d6`)),
  limit("Sides", LIMITS.sides, (sides) => roll(`1d${sides}`)),
  limit("Total", LIMITS.total, (total) => roll(`1d1*${total}`)),
  limit("Table rows", LIMITS.tableRows, (count) => houseRules({ carouseOutcomes: rows(count) })),

  limit("Map columns", OVERLAND.mapSide, (columns) =>
    journey({ hexes: undefined, from: "0101", to: "0102", map: { columns, rows: 40, corner: "-30,-30" } }),
  ),
  limit("Journey hexes", OVERLAND.hexes, (hexes) => journey({ hexes })),
  limit("Push", OVERLAND.push, (push) => journey({ push })),
  limit("Journey days", OVERLAND.journeyDays, (days) => journey({}, { houseRules: { journeyMostDays: days } })),
  limit("Days that pass", OVERLAND.days, (days) => act("shadowdark/time-passes", { options: { days } })),
  limit("Steps of a resume", OVERLAND.resumeEvents, (count) => resumed({ steps: ".".repeat(count), day: count + 1 })),
  limit("Rituals", TOWNROAD.rituals, (count) =>
    act("townroad/transcribe", { options: { rituals: words(count).map((name) => ({ name, level: 1, cost: 1 })) } }),
  ),
  limit("Awarded items", LIMITS.lines, (count) => act("splat/award", { options: { items: people(count) } })),
  limit("Counters", LIMITS.counters, (count) => act("splat/award", { houseRules: { counters: people(count) } })),
  limit("Awarded conditions", AWARD.conditions, (count) =>
    act("splat/award", { options: { conditions: words(count) } }),
  ),
  limit("Opponents", DICE_GAME.opponents, (count) => game({ opponents: people(count) })),
  limit("Ante", DICE_GAME.ante, (diceAnte) => game({}, { diceAnte })),
  limit("Turns", DICE_GAME.turns, (diceMostTurns) => game({}, { diceMostTurns })),
  limit("Contacts asked along", TOWNROAD.invited, (count) =>
    act("townroad/carouse", {
      character: { ...MIRA, contacts: words(TOWNROAD.invited) },
      options: { contacts: words(count) },
    }),
  ),

  limit("Imported rows", LIMITS.tableRows, (count) => table(times(count, (at) => `${at + 1},Rain`).join("\n"))),
  limit("Imported prices", LIMITS.prices, (count) => table(`${words(count).join(": 1 gp\n")}: 1 gp`, "?kind=prices")),
  limit("Imported text", IMPORT.characters, (length) =>
    table(`${"1-3 Rain".padEnd(length - 7, `${" ".repeat(999)}\n`)}\n4+ Sun`),
  ),
  limit("Imported cells", IMPORT.cells, (count) =>
    table(times(count, (at) => (at % 40 ? ",1" : `\nWare ${at / 40}`)).join(""), "?kind=prices"),
  ),
  limit("Imported lines", IMPORT.lines, (count) => table(`1-3 Rain${"\n".repeat(count - 1)}4+ Sun`)),
  limit("Imported line", IMPORT.lineLength, (length) => table(`${"1-3 Rain".padEnd(length)}\n4+ Sun`)),
  limit("Imported columns", IMPORT.columns, (count) => table(`1+${",a".repeat(count - 1)}`)),
  {
    ...limit("Character file", IMPORT.characterFile, (size) => ({
      ...foreign("0"),
      body: foreign("0").body.padEnd(size),
    })),
    says: kilobytes(IMPORT.characterFile),
    far: 10 * IMPORT.characterFile,
  },
  limit("Imported tables", IMPORT.tables, (count) => table("# Sky\n1 Rain\n2 Sun\n".repeat(count))),
  limit("Imported records", IMPORT.records, (count) => foreign(JSON.stringify(times(count, () => "Rope")), "gear")),

  limit("Custom activities", CUSTOM.activities, (count) =>
    houseRules({ activities: words(count).map((title) => ({ title })) }),
  ),
  limit("Custom title", CUSTOM.title, (length) => custom({ title: letters(length) })),
  limit("Custom summary", CUSTOM.summary, (length) => custom({ summary: letters(length) })),
  limit("Custom rolls", CUSTOM.rolls, (count) => custom({ rolls: times(count, () => ({ dice: "1d6" })) })),
  limit("Custom stages", CUSTOM.stages, (count) => custom({ stages: times(count, () => ({ goal: 1 })) })),
  limit("Custom list", CUSTOM.list, (count) => custom({ requires: { items: words(count) } })),
  limit("Custom dice", CUSTOM.dicePerAttempt, (count) => custom({ always: { xp: `${count}d2` } })),
  limit("Custom effects", CUSTOM.effectsPerAttempt, (count) =>
    custom({
      always: { items: people(10), conditions: words(10) },
      outcomes: [{ min: 1, skills: words(9), lift: words(count - 29) }],
      rolls: [{ dice: "1d6" }],
    }),
  ),
  limit("Custom amount", CUSTOM.amount, (xp) => custom({ always: { xp } })),

  limit("Command", COMMAND.text, (length) => command("roll 1d6".padEnd(length))),
  limit("Command words", COMMAND.terms, (count) => command(`splat trade buy=rope at 0${" ,".repeat(count - 5)}`)),

  limit(
    "Campaign body without a length",
    LIMITS.body,
    (size) => gm("POST", "/roll", '{"notation":"1d6"}'.padEnd(size), { unmeasured: true }),
    kilobytes(LIMITS.body),
  ),
  limit("Towns", CAMPAIGN.towns, (count) =>
    gm("PATCH", "/settings", { towns: words(count).map((name) => ({ name, level: 1 })) }),
  ),
  limit("Downtime days", CAMPAIGN.downtimeDays, (days) => gm("POST", "/downtime", { days })),
  limit("Idempotency key", CAMPAIGN.idempotencyKey, (length) =>
    gm("POST", "/roll", { notation: "1d6" }, { headers: { "idempotency-key": letters(Math.min(length, 8_000)) } }),
  ),
  {
    ...limit("Imported campaign", CAMPAIGN.importBody, paddedExport),
    says: kilobytes(CAMPAIGN.importBody),
    // 100 times would be more than a string can hold.
    far: 3 * CAMPAIGN.importBody,
  },
  limit("Imported members", CAMPAIGN.members, (count) => exported({ members: members(count) })),
];
