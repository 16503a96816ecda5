import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exampleOf, textOf } from "../../src/chat/command/examples.ts";
import { readCommand } from "../../src/chat/command/read.ts";
import { termsOf, typedValue } from "../../src/chat/command/terms.ts";
import { orRefusal } from "../../src/engine/refusal.ts";
import { plainText } from "../../src/present/messages/terminal.ts";
import { RULESETS, requestFor } from "../../src/rules/index.ts";
import { refusalOf } from "../support/rules.ts";

const read = (text, given?) => readCommand(termsOf(text), given);
const order = (text, given?) => read(text, { seed: "s", ...given }).parsed;
const options = (text) => order(text).typedOptions;
const sheet = (text) => order(text).party[0];
const refusal = (text) => refusalOf(() => read(text));
const gist = ({ ruleset, activity, party, options, diceInput, repeat }) => [
  ruleset.id,
  activity.id,
  party,
  options,
  diceInput,
  repeat,
];

describe("typing as people do", () => {
  const clean = gist(order('shadowdark learn skill="Old Elvish" name=Mira int=14 seed=oak'));
  test.each([
    "Shadowdark Learn Skill=“Old Elvish” NAME=Mira Int=14 seed=oak",
    "shadowdark\u00a0learn  skill=‘Old Elvish’\nname=Mira int=+14 seed=oak",
    "/downtime learn Old Elvish name=Mira int=14 seed=oak",
    "learn skill=Old Elvish name = Mira intelligence=14 seed=oak",
    "learn int=14 Old Elvish character=Mira seed=oak",
    "learn «Old Elvish» name:Mira stats.int:14 seed:oak",
    "learn —skill='Old Elvish' --name=Mira sheet.int=14 seed=oak",
  ])("%s is the same as the clean form.", (text) => expect(gist(order(text))).toEqual(clean));

  test("Option names match in any case, with or without hyphens.", () => {
    for (const key of ["townLevel", "town-level", "TOWNLEVEL", "town_level"]) {
      expect(options(`Town & Road gamble 3 ${key}=3`)).toEqual({ wager: 3, townLevel: 3 });
    }
  });

  test.each(["1,200 gp", "1200GP", "1200", '"1 200 gold"'])("A carouse takes %s as 1,200 gp.", (sum) => {
    expect(order(`shadowdark carouse ${sum}`).options.spend).toBe(120_000);
  });

  test("A long dash is a minus, and an apostrophe closes no quote.", () => {
    expect(sheet("freelance labor con=–2").modifiers.con).toBe(-2);
    expect(sheet("freelance labor name='Brim Qu’arkh'").name).toBe("Brim Qu'arkh");
    expect(sheet("freelance labor name=Brim Qu'arkh").name).toBe("Brim Qu'arkh");
  });

  test("An activity's id may be typed as words.", () => {
    expect(order("townroad hunker down").activity.id).toBe("hunker-down");
  });

  test("A yes-or-no option or a choice stands alone.", () => {
    expect(options('learn "Elvish" luck advantage')).toEqual({ skill: "Elvish", luck: true, advantage: "advantage" });
    expect(options("freelance disadvantage tips")).toEqual({ job: "tips", advantage: "disadvantage" });
  });
});

describe("values", () => {
  test("A list gives quantities, prices and details.", () => {
    expect(options('splat trade buy="2 rope at 1 gp, lantern at 5 gp"').buy).toEqual([
      { name: "rope", quantity: 2, cost: "1 gp" },
      { name: "lantern", cost: "5 gp" },
    ]);
    expect(
      options("splat trade buy=Ruby (trade good, level 2) x3 @ 1,200 gp each, Rope (50 ft) at 1 sell=Night at the inn"),
    ).toEqual({
      buy: [
        { name: "Ruby", quantity: 3, cost: "1,200 gp", kind: "trade-good", level: 2 },
        { name: "Rope (50 ft)", cost: "1 gp" },
      ],
      sell: [{ name: "Night at the inn" }],
    });
  });

  test("Semicolons let a name hold a comma, and a list may be given twice.", () => {
    expect(options('splat trade sell="Rope, silk; Pole" sell=Tent').sell.map(({ name }) => name)).toEqual([
      "Rope, silk",
      "Pole",
      "Tent",
    ]);
  });

  test("Dice and shares are lists of numbers.", () => {
    expect(order("learn Elvish faces=1,100").diceInput).toEqual({ faces: [1, 100] });
    expect(order("shadowdark carouse 300 shares=200,100").options.shares).toEqual([20_000, 10_000]);
    expect(order('shadowdark carouse 1800 shares="1,200 gp, 600 gp"').options.shares).toEqual([120_000, 60_000]);
  });

  test("Every kind of sheet field can be typed.", () => {
    expect(
      sheet('splat downtime hp=6/14 coins="3gp 5sp" classes="Fighter 2, Thief 1" injuries=Rib,Wrist level=3'),
    ).toMatchObject({
      hp: { current: 6, max: 14 },
      coins: { gp: 3, sp: 5, cp: 0 },
      classes: { Fighter: 2, Thief: 1 },
      injuries: ["Rib", "Wrist"],
      level: 3,
    });
    expect(sheet("learn Elvish learning.constructor=15").learning).toEqual({ constructor: 15 });
  });

  test("An option wins over a sheet field of its name, which sheet. reaches.", () => {
    const { options, party } = order("shadowdark award xp=2 sheet.xp=5");
    expect([options.xp, party[0].xp]).toEqual([2, 5]);
  });

  test("A second name starts a second sheet.", () => {
    const { party, alone } = order("carouse spend=100 name=Ann gp=50 name=Brim gp=60");
    expect([alone, ...party.map(({ name, coins }) => [name, coins.gp])]).toEqual([false, ["Ann", 50], ["Brim", 60]]);
  });

  test("Typed stats go over a given sheet, and leave the rest of it.", () => {
    const character = { Name: "Mira", Stats: { INT: 8, dex: 16 } };
    expect(order("learn Elvish int=14", { character }).party[0]).toMatchObject({
      name: "Mira",
      stats: { int: 14, dex: 16 },
    });
  });

  test("The start of a contact's name picks it, and an exact match beats a longer name.", () => {
    const contact = (typed) => options(`call-contact ${typed} contacts="Ann, Anna, Brim Qu'arkh"`).contact;
    expect(["ann", "qu’arkh", "zed"].map(contact)).toEqual(["ann", "Brim Qu'arkh", "zed"]);
    expect(refusalOf(() => contact("an")).detail).toBe('"an" could be Ann or Anna. Which one?');
  });

  test("House rules can be typed.", () => {
    expect(order("learn Elvish house.learnLowestDc=12").house.learnLowestDc).toBe(12);
  });
});

describe("what can't be read", () => {
  test.each([
    ["shadowdrak learn Elvish", 'Did you mean "shadowdark"?'],
    ["shadowdark lern Elvish", 'Did you mean "learn"?'],
    ["learn skil=Elvish", 'Did you mean "skill"?'],
    ["townroad gamble 3 townLvl=3", 'Did you mean "townLevel"?'],
    ["townroad crime theft townLevel=2 stelth=7", 'Did you mean "Stealth"?'],
    ["learn Elvish hp.maximum=3", 'Did you mean "hp.max"?'],
    ["learn Elvish constructor=1", 'takes no "constructor"'],
    ["learn Elvish learning.__proto__=1", "takes no"],
    ["learn Elvish int=14 int=12", "int is given twice"],
    ['learn "Elvish', "never closed"],
    ["learn skill= int=3", "skill= needs a value"],
    ["splat recover name=Mira rib", 'injuries=rib or name="Mira rib"'],
    ["learn Elvish luck", "Write luck=yes"],
    ["learn Elvish int=14 15", '"Elvish 15" does not fit learn'],
    ["shadowdark carouse 1.200", "ambiguous"],
    ["award 3", '"shadowdark award"'],
    ["odds", "Name an activity"],
  ])("%s is refused with its cause.", (text, cause) => expect(refusal(text).detail).toContain(cause));

  test("A name that several rule sets have is settled by what fits only one.", () => {
    expect(order("carouse 100 gp=120").ruleset.id).toBe("shadowdark");
  });

  test("A command past the limits is refused.", () => {
    expect(refusal(`learn ${"a".repeat(16_000)}`).status).toBe(413);
    expect(refusal(`learn ${"a ".repeat(1_001)}`).status).toBe(413);
  });
});

describe.each(RULESETS)("$title", (ruleset) => {
  test.each(ruleset.activities)("The example of $id reads as its JSON does, and help shows it.", (activity) => {
    const text = `${ruleset.id} ${exampleOf(activity)}`;
    const json = requestFor(ruleset.id, activity.id, { party: ruleset.sample, options: activity.example, seed: "s" });
    expect(gist(order(text, { party: ruleset.sample }))).toEqual(gist(json));
    const help = plainText(read(`help ${ruleset.id} ${activity.id}`).help);
    expect(help).toContain(text);
    for (const option of Object.keys(activity.options.shape)) expect(help).toContain(`\n${option} (`);
  });

  test("Its sample sheets can be typed in full.", () => {
    for (const character of ruleset.sample) {
      const pairs = Object.entries(character).map(([key, value]) => `sheet.${key}=${typedValue(textOf(value))}`);
      expect(sheet(`${ruleset.id} award ${pairs.join(" ")}`)).toEqual(
        requestFor(ruleset.id, "award", { character }).party[0],
      );
    }
  });
});

test("Any text gives a command or a refusal.", () => {
  const keys = RULESETS.flatMap(({ fields, activities }) => [
    ...Object.keys(fields),
    ...activities.flatMap(({ options }) => Object.keys(options.shape)),
  ]);
  const heads = RULESETS.flatMap(({ id, activities }) => activities.map((activity) => `${id} ${activity.id}`));
  const piece = fc.oneof(
    fc.constantFrom(...keys).map((key) => ` ${key}=`),
    fc.constantFrom(
      " ",
      '"',
      "'",
      ",",
      ";",
      "(",
      ")",
      ".",
      ":",
      "=",
      " at ",
      "2",
      "-1",
      "{",
      "[1]",
      '{"a":',
      "__proto__",
      "gp",
    ),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const command = fc.tuple(fc.constantFrom("help", "roll", "", ...heads), fc.array(piece, { maxLength: 10 }));
  fc.assert(
    fc.property(command, ([head, pieces]) => {
      expect(orRefusal(() => read(`${head} ${pieces.join("")}`))).toBeTypeOf("object");
    }),
    { seed: 6, numRuns: 3_000 },
  );
});

test("Any value comes back whole from the way that it is quoted.", () => {
  fc.assert(
    fc.property(fc.string(), (raw) => {
      const value = raw.replace(/ +/g, " ");
      expect(termsOf(`a=${typedValue(value)} ${typedValue(value)}`).map((term) => term.value)).toEqual([value, value]);
    }),
    { seed: 6, numRuns: 500 },
  );
});

test.each(["roll", "shadowdark", "townroad hunker down"])('"%s help" is the help on it.', (topic) => {
  expect(read(`${topic} help`)).toEqual(read(`help ${topic}`));
});

test('A quoted "help" is a value.', () => {
  expect(options('shadowdark learn "Help"')).toEqual({ skill: "Help" });
});

test("A semicolon inside brackets leaves the commas between entries as they are.", () => {
  expect(options('splat trade buy="Wand (oak; carved) at 1,200 gp, rope at 1 gp"').buy).toMatchObject([
    { name: "Wand (oak; carved)", cost: "1,200 gp" },
    { name: "rope", cost: "1 gp" },
  ]);
});

test("A name given twice in one record is refused.", () => {
  expect(refusal('splat downtime classes="Fighter 2, fighter 1"').detail).toBe('"fighter" is given twice.');
});

test("One number for HP leaves a sheet's maximum, and is both on a new sheet.", () => {
  const character = { name: "Mira", hp: { current: 14, max: 14 } };
  expect(order("splat downtime hp=6", { character }).party[0].hp).toEqual({ current: 6, max: 14 });
  expect(sheet("splat downtime hp=6").hp).toEqual({ current: 6, max: 6 });
});

test("Advantage before the main option is no part of its text.", () => {
  expect(options("learn disadvantage Elvish")).toEqual({ skill: "Elvish", advantage: "disadvantage" });
});
