import { dequal } from "dequal";
import { groupedBy, isRecord } from "../../engine/records.ts";
import { counted, listed } from "../../engine/words.ts";
import type { ActivityEntry, HouseRuleEntry, RulesetEntry } from "../../present/catalogue.ts";
import { type Block, code, fieldRows, fieldTable, kindOf, type Row } from "./blocks.ts";

const CONVENTIONS: readonly Block[] = [
  {
    text: "Interlude is unofficial. It contains only mechanics, in its own words. It has no book's text, art, classes or outcome tables, and it claims no publisher's licence.",
  },
  {
    text: "A rule without a mark comes from the source. † marks Interlude's own ruling, where the source is silent or its table is lost. ‡ marks a Shadowdark mechanic that the source only refers to. Those were taken from public implementations, and have not been checked against the book. You can change every marked number or table with `houseRules`.",
  },
  {
    columns: ["In every rule set", "Rule"],
    rows: [
      [
        "Money",
        "1 gp = 10 sp = 100 cp. Write a number of gp (`0.3`) or text (`3 gp 5 sp`). A fraction of a copper is rounded down, once for each line of a trade.",
      ],
      [
        "Paying",
        "Change is given, and the other coins in the purse stay as they were. A shared cost or prize is split evenly, and any coppers left over go to the first members.",
      ],
      [
        "Checks",
        "A check is d20 + modifier, and succeeds if it meets or beats the DC. Pay and progress are never below 0.",
      ],
      ["Tables", "A total outside a table uses the nearest row."],
      [
        "Dice",
        "Dice are rolled in the order of the rule's text, and then in party order. A request that is not allowed is refused before the first die.",
      ],
      ["Parties", "The first member leads. In an activity for one character, the others come back unchanged."],
      ["Names", "Names match whatever their letter case, accents, spacing or apostrophes."],
      [
        "Projects",
        "Unfinished work stays in `projects`. Give its full name to continue it. Its details are fixed when it starts.",
      ],
      [
        "Items",
        "A sale uses the cost on the sheet, and items of different cost never merge. Rations that are bought go to `rations`, which can hold halves.",
      ],
      [
        "GM only",
        "An option with this mark states a fact about the world or makes a roll easier, so players can't set it in a campaign.",
      ],
    ],
  },
];

/** An option of the GM's, or one that forms fold away, is described once if this many activities have it. */
const SHARED_BY = 3;

const PLACES = { anywhere: "Anywhere", downtime: "During downtime", town: "In town", road: "On the road" };
const WHO = {
  actor: "one character",
  party: "one character or a party",
  "actor-for-others": "one character, on behalf of any in the party",
};

function isTable(usual: unknown): usual is Record<string, unknown>[] {
  return Array.isArray(usual) && usual.length > 0 && usual.every(isRecord);
}

function isIn(rows: readonly Row[], row: Row): boolean {
  return rows.some((other) => dequal(other, row));
}

function without(shared: readonly Row[], rows: readonly Row[]): Row[] {
  return rows.filter((row) => !isIn(shared, row));
}

function houseRuleRow({ id, title, mark, schema, default: usual }: HouseRuleEntry): Row {
  const shown = isTable(usual) ? "below" : Array.isArray(usual) ? usual.join(", ") || "none" : code(usual);
  return [code(id), title + mark, kindOf(schema), shown];
}

function houseRuleTable(rows: readonly Row[]): Block[] {
  return rows.length > 0 ? [{ columns: ["House rule", "Changes", "Type", "Default"], rows }] : [];
}

/** The table of some house rules, and then the defaults that are tables themselves. */
function houseRuleBlocks(rules: readonly HouseRuleEntry[], shared: readonly Row[]): Block[] {
  const tables = rules.flatMap(({ id, default: usual }): Block[] => {
    if (!isTable(usual)) return [];
    const keys = Object.keys(Object.assign({}, ...usual));
    const cell = (value: unknown): string => (typeof value === "object" ? code(value) : String(value ?? ""));
    return [
      { text: `The default of ${code(id)} is:` },
      { columns: keys.map(code), rows: usual.map((row) => keys.map((key) => cell(row[key]))) },
    ];
  });
  return [...houseRuleTable(without(shared, rules.map(houseRuleRow))), ...tables];
}

function awardOf({ activities }: RulesetEntry): ActivityEntry[] {
  return activities.filter(({ id }) => id === "award");
}

/** The rows that are the same in every rule set. They are given once, before the chapters. */
function commonRows(catalogue: readonly RulesetEntry[]): Record<"sheet" | "houseRules" | "award", Row[]> {
  const inEvery = (rowsOf: (ruleset: RulesetEntry) => Row[]): Row[] =>
    catalogue.map(rowsOf).reduce((common, rows) => common.filter((row) => isIn(rows, row)));
  return {
    sheet: inEvery(({ character }) => fieldRows(character)),
    houseRules: inEvery(({ houseRules }) => houseRules.map(houseRuleRow)),
    award: inEvery((ruleset) => awardOf(ruleset).flatMap(({ options }) => fieldRows(options))),
  };
}

/** What holds in every rule set. */
export function commonBlocks(catalogue: readonly RulesetEntry[], level: number): Block[] {
  const { sheet, houseRules, award } = commonRows(catalogue);
  return [
    ...CONVENTIONS,
    { heading: "Fields of every sheet", level },
    ...fieldTable("Field", sheet),
    { heading: "House rules of every rule set", level },
    ...houseRuleTable(houseRules),
    { heading: "Awards", level },
    ...(catalogue.flatMap(awardOf)[0]?.rules ?? []).map((text) => ({ text })),
    ...fieldTable("Option", award),
  ];
}

function sharedOptions({ activities }: RulesetEntry): Row[] {
  const minor = activities.flatMap(({ options }) => {
    const fields = Object.entries(options.properties ?? {}).filter(([, field]) => field.gm || field.advanced);
    return fieldRows({ ...options, properties: Object.fromEntries(fields) });
  });
  return [...groupedBy(minor, (row) => row.join()).values()].flatMap((rows) => rows.slice(SHARED_BY - 1, SHARED_BY));
}

/** `shared` has the options that are described elsewhere. */
function activityBlocks(
  ruleset: RulesetEntry,
  activity: ActivityEntry,
  shared: readonly Row[],
  level: number,
): Block[] {
  const { id, title, outcomes, place, who, spends, gm, options, example } = activity;
  const rules =
    id === "award" ? ["It works in the same way in every rule set, as described under Awards."] : activity.rules;
  const rows = fieldRows(options);
  const also = rows.filter((row) => isIn(shared, row)).map(([name = ""]) => name);
  const terms = [
    `${PLACES[place]}, for ${WHO[who]}.`,
    spends > 0 && `Takes ${counted(spends, ruleset.unitSingular, ruleset.unit)}.`,
    gm && "In a campaign only the GM can do it.",
  ];
  const footer = [
    also.length > 0 && `Shared options: ${also.join(", ")}.`,
    Object.keys(example).length > 0 && `Example: ${code(example)}.`,
    `Outcomes: ${listed(outcomes.map(code), "or")}.`,
  ];
  return [
    { heading: title, level, id: `${ruleset.id}-${id}` },
    { text: [code(`POST /v1/${ruleset.id}/${id}`), "·", ...terms.filter(Boolean)].join(" ") },
    ...rules.map((text) => ({ text })),
    ...fieldTable("Option", without(shared, rows)),
    { text: footer.filter(Boolean).join(" ") },
  ];
}

/** A rule set's chapter, without what `commonBlocks` says about the whole catalogue. */
export function rulesetBlocks(ruleset: RulesetEntry, catalogue: readonly RulesetEntry[], level: number): Block[] {
  const { id, title, source, attribution = [], rules, character, houseRules, activities } = ruleset;
  const common = commonRows(catalogue);
  const shared = sharedOptions(ruleset);
  // A house rule is listed with its activity, unless several activities have it.
  const byOwner = groupedBy(houseRules, (rule) => {
    const users = activities.filter((activity) => activity.houseRules.includes(rule.id));
    return users.length === 1 ? users[0] : undefined;
  });
  const ownedBy = (activity?: ActivityEntry): Block[] =>
    houseRuleBlocks(byOwner.get(activity) ?? [], common.houseRules);
  return [
    { heading: title, level, id },
    {
      text: `Source: ${source}. This is unofficial. † marks Interlude's own ruling, and ‡ a rule that has not been checked against the book.`,
    },
    ...[...attribution, ...rules].map((text) => ({ text })),
    { columns: ["Activity", "In short"], rows: activities.map((activity) => [code(activity.id), activity.summary]) },
    { heading: "The sheet", level: level + 1 },
    { text: "Besides the fields of every sheet, it has these:" },
    ...fieldTable("Field", without(common.sheet, fieldRows(character))),
    ...(shared.length > 0 ? [{ heading: "Shared options", level: level + 1 }] : []),
    ...fieldTable("Option", shared),
    { heading: "House rules across activities", level: level + 1 },
    ...ownedBy(),
    ...activities.flatMap((activity) => [
      ...activityBlocks(ruleset, activity, activity.id === "award" ? common.award : shared, level + 1),
      ...ownedBy(activity),
    ]),
  ];
}
