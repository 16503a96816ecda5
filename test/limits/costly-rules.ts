import { LIMITS } from "../../src/engine/limits.ts";
import { IMPORT_LIMITS as IMPORT } from "../../src/importers/text.ts";
import { CUSTOM_LIMITS as CUSTOM } from "../../src/rules/custom/limits.ts";
import { keyed, post, times } from "./probe.ts";

const named = (count, word) => times(count, (at) => `${word} ${at}`);
const lastOf = (word) => named(LIMITS.list, word).slice(-CUSTOM.list);
const LISTS = ["items", "contacts", "conditions", "competencies", "rituals", "temples", "access"];
const WREN = { name: "Wren", xp: 1_000_000, coins: { gp: 1_000_000 }, rations: 1_000_000 };
const stacks = named(LIMITS.list, "items").map((name) => ({ name, quantity: 1_000 }));
const LADEN = { ...WREN, ...Object.fromEntries(LISTS.map((list) => [list, named(LIMITS.list, list)])), items: stacks };

/** Runs the first of `activities`. */
const run = (activities, more = {}, route = "") =>
  post(`/v1/townroad/first${route}`, {
    character: WREN,
    houseRules: { activities: activities.map((own, at) => ({ title: at ? `Other ${at}` : "First", ...own })) },
    ...more,
  });
const REPEATED = { repeat: LIMITS.repeat, seed: "oak" };
const shelf = (make) => times(CUSTOM.activities, make);
const gifts = (quantity) => named(CUSTOM.list, "Gift").map((name, at) => ({ name, quantity: quantity(at) }));

/** Every roll, stage, die and effect that an activity may have. */
const fullest = (nth) => ({
  summary: "s".repeat(CUSTOM.summary),
  cost: "1 sp",
  rolls: times(CUSTOM.rolls, (at) => ({ skill: `Skill ${at}`, dc: 10 })),
  outcomes: times(CUSTOM.rolls + 1, (min) => ({ min, text: `Row ${min}`, xp: `5d6+${nth}`, coins: `5d6+${min} sp` })),
  always: { items: gifts(() => "3d4"), conditions: named(CUSTOM.list, "Mood"), access: named(7, "Door") },
  stages: times(CUSTOM.stages, (at) => ({ name: `Part ${at}`, goal: CUSTOM.amount, reward: { contact: "friend" } })),
});
const ROWS = CUSTOM.rows / CUSTOM.activities;
/** The most rows, with five amounts in each. `text` spells the nth different amount. */
const tabled = (text, different: number = CUSTOM.amountTexts - 1) => {
  let written = 0;
  const fields = ["xp", "coins", "hp", "rations", "surges"];
  const amounts = () => Object.fromEntries(fields.map((field) => [field, text(written++ % different)]));
  return shelf(() => ({ rolls: [{ dice: "1d100" }], outcomes: times(ROWS, (at) => ({ min: at + 1, ...amounts() })) }));
};
const diceText = (nth) => `1d6+${nth}`;
const ALL_DICE = { rolls: times(CUSTOM.rolls, (at) => ({ dice: `5d${20 + at}` })), always: { xp: "total" } };
const DEMANDING = {
  requires: { ...Object.fromEntries(LISTS.map((list) => [list, lastOf(list)])), without: named(CUSTOM.list, "Curse") },
};
const CONSUMING = { uses: { items: lastOf("items").map((name) => ({ name })) } };
const ACCENTED = named(LIMITS.list, "é".repeat(110)).map((name) => ({ name, quantity: 1_000 }));
const LONG_TABLE = {
  rolls: [{ dice: `1d${LIMITS.tableRows}` }],
  outcomes: times(LIMITS.tableRows, (at) => ({ min: at + 1, xp: `4d20+${at}`, hp: `6d20+${at}` })),
};

const table = (count, line, query = "") => post(`/v1/tables/import${query}`, times(count, line).join("\n"));
const prices = (count, line) => table(count, line, "?kind=prices");
const filled = (words, rows: number = LIMITS.tableRows, maxLength: number = LIMITS.text) =>
  words.repeat(Math.floor((Math.min(IMPORT.characters / rows, maxLength) - 16) / words.length));
const sheet = (file) => post("/v1/characters/import", file);
const actor = (items) => sheet({ name: "Jo", system: { abilities: {} }, items });
const change = { key: "system.abilities.str.value", mode: 2, value: "many" };

/** Custom activities and imports that are made to cost as much as they can. Each has the status it should get. */
const FORMULA = "max(pay(level, days), (days)d6)+min(days*cha, level)-floor(total/3)";
const grid = [times(25, (at) => at), ...times(CUSTOM.cells / 24, () => times(25, (at) => at + 1))].join("\n");

/** The largest group, each with their own rolls, formulas, lookups and complication. */
const crowded = (more, route) =>
  run(
    [
      {
        group: "each",
        inputs: [{ name: "Days", default: 99 }],
        lookups: ["Pay", "Fee", "Toll", "Tax"].map((name) => ({ name, grid })),
        rolls: [{ skill: "Stealth", dc: "pay(level, 1)+1d4", times: 4 }],
        always: { xp: FORMULA, coins: FORMULA },
        complication: { chance: 50, rows: times(100, (at) => ({ min: at + 1, text: "Trouble." })) },
      },
    ],
    { character: undefined, party: named(CUSTOM.members, "Wren").map((name) => ({ ...WREN, name })), ...more },
    route,
  );

export const COSTLY_RULES = {
  "Formulas for a group of eight": [200, () => crowded({})],
  "Formulas for a group of eight, repeated": [200, () => crowded(REPEATED)],
  "Formulas for a group of eight, as odds": [200, () => crowded({}, "/odds")],
  "50 custom activities at every limit": [200, () => run(shelf(fullest))],
  "Those 50, repeated 400 times": [200, () => run(shelf(fullest), REPEATED)],
  "The odds of those 50": [200, () => run(shelf(fullest), {}, "/odds")],
  "The odds of those 50, repeated 400 times": [200, () => run(shelf(fullest), { repeat: LIMITS.repeat }, "/odds")],
  "Those 50, the last typed loosely": [200, () => run(shelf(fullest).with(-1, { Cost: "1 gp" }))],
  "Those 50, the last with a fault": [400, () => run(shelf(fullest).with(-1, { outcomes: [{ min: 1 }] }))],
  "Custom tables with the most rows and amounts": [200, () => run(tabled(diceText))],
  "Those tables, with long amounts": [200, () => run(tabled((nth) => `${"1+".repeat(15)}${diceText(nth)}`))],
  "Those tables, with no two amounts alike": [413, () => run(tabled(diceText, Infinity))],
  "One custom activity at every limit, repeated": [200, () => run([fullest(0)], REPEATED)],
  "Custom rolls of 50 dice, repeated": [200, () => run([ALL_DICE], REPEATED)],
  "The odds of custom rolls of 50 dice": [200, () => run([ALL_DICE], {}, "/odds")],
  "The odds of a custom table of 200 rows of dice": [200, () => run([LONG_TABLE], {}, "/odds")],
  "Every requirement against full lists, repeated": [200, () => run([DEMANDING], { ...REPEATED, character: LADEN })],
  "The odds of every requirement against full lists": [
    200,
    () => run([{ ...DEMANDING, ...ALL_DICE }], { character: LADEN }, "/odds"),
  ],
  "Ten items used from a full pack, repeated": [
    200,
    () => run([CONSUMING], { ...REPEATED, character: { ...WREN, items: stacks } }),
  ],
  "The same, with long accented names": [
    200,
    () =>
      run([{ uses: { items: ACCENTED.slice(-CUSTOM.list).map(({ name }) => ({ name })) } }], {
        ...REPEATED,
        character: { ...WREN, items: ACCENTED },
      }),
  ],
  "The most sales and purchases from a full pack of long accented names": [
    200,
    () => {
      const items = ACCENTED.map((stack) => ({ ...stack, cost: 1 }));
      const lines = items.slice(-LIMITS.lines).map(({ name }) => ({ name, cost: 1 }));
      const options = { sell: lines, buy: lines };
      return post("/v1/townroad/shop", { ...REPEATED, character: { ...WREN, items }, options });
    },
  ],
  "Ten items gained into a full pack, repeated": [
    200,
    () => run([{ always: { items: CONSUMING.uses.items } }], { ...REPEATED, character: { ...WREN, items: stacks } }),
  ],
  "A new contact from each of 400 attempts": [200, () => run([{ always: { contact: "friend" } }], REPEATED)],
  "An award that adds and lifts 10 conditions for a full party": [
    200,
    () =>
      post("/v1/splat/award", {
        party: named(LIMITS.party, "Walker").map((name) => ({ name, conditions: named(LIMITS.list, "Curse") })),
        options: { lift: lastOf("Curse"), conditions: named(10, "Mood") },
      }),
  ],
  "A trade of the most sales and purchases from a full pack": [
    200,
    () =>
      post("/v1/splat/trade", {
        character: { ...WREN, items: stacks.map((stack) => ({ ...stack, cost: 1 })) },
        options: {
          sell: named(LIMITS.list, "items").slice(-LIMITS.lines),
          buy: stacks.slice(-LIMITS.lines).map(({ name }) => ({ name, cost: 1 })),
        },
      }),
  ],

  "A full table, of numbers that are no XP": [200, () => table(200, (at) => `${at + 1} ${filled("gain 1 ")}xp.`)],
  "A full table, of hedged effects": [200, () => table(200, (at) => `${at + 1} ${filled("if 1 xp. ")}`)],
  "A full table, of denied effects": [
    200,
    () => table(200, (at) => `${at + 1} ${filled("no xp,% foe magic luck token. ")}`),
  ],
  "A full table, of gains without an object": [
    200,
    () => table(200, (at) => `${at + 1} ${filled("get a ").slice(30)}big foe, magic item`),
  ],
  "A full table, with every effect in a column": [
    200,
    () =>
      table(201, (at) =>
        at ? `${at},Rain,2 XP,5%,x,an old flame,a wand` : "Roll,Text,XP,Lost %,Luck,Contact,Magic item",
      ),
  ],
  "A full Markdown table": [200, () => table(200, (at) => `| ${at + 1} ${"| **bold** _words_ ".repeat(24)}|`)],
  "A sheet of dates and notes": [200, () => table(IMPORT.lines, (at) => (at < 200 ? `${at + 1},Rain` : `Note ${at}`))],
  "A paste in which every line starts with a number": [
    200,
    () => table(IMPORT.lines, (at) => (at % 25 ? `5 gp${at % 25 === 24 ? "." : " and"}` : `${at / 25 + 1} Rain and`)),
  ],
  "A sample of lines with every delimiter": [413, () => table(60, () => filled("a b;c,d|e\t", 60, Infinity))],
  "A full price list in columns": [
    200,
    () => prices(500, (at) => `Thing ${at};3 gp 5 sp;common;2${";a note".repeat(6)}`),
  ],
  "A price list of long lines": [200, () => prices(500, (at) => `Thing ${at} ${"1 g ".repeat(25)}x: ${at} gp`)],
  "A price list of lines without a price": [400, () => prices(IMPORT.lines, () => `${filled("1g ", IMPORT.lines)}x`)],
  "A price list with every delimiter": [400, () => prices(60, () => filled("1 g x;1 g x,1 g x|1 g x\t", 60, Infinity))],
  "A Foundry file of odd items": [
    200,
    () =>
      actor(
        times(IMPORT.records, (at) => ({
          Name: `Thing ${at % 400}`,
          Type: "Basic",
          System: {
            Quantity: "x",
            Treasure: "x",
            MagicItem: "x",
            Cost: { GP: "x", SP: at % 400, CP: "1" },
            Slots: { Per_Slot: "x" },
          },
        })),
      ),
  ],
  "A Foundry file of effects": [
    200,
    () => actor(times(333, () => ({ effects: [{ disabled: "x", changes: [change] }] }))),
  ],
  "A Foundry file of wide records": [200, () => actor(times(38, () => keyed(LIMITS.list)))],
  "A full sheet of no stated rule set": [
    200,
    () =>
      sheet({ Name: "Jo", ...Object.fromEntries(LISTS.slice(0, 3).map((list) => [list, named(LIMITS.list, list)])) }),
  ],
};
