import { isRecord } from "../../engine/records.ts";
import { counted, listed } from "../../engine/words.ts";
import type { ActivityEntry, HouseRuleEntry, RulesetEntry } from "../../present/catalogue.ts";
import { type Block, code, fieldTable, kindOf } from "./blocks.ts";

export const CONVENTIONS: readonly Block[] = [
  {
    text: "Interlude is unofficial. It ships mechanics only, in its own words: no book's text, art, class or outcome table, and it claims no publisher's licence.",
  },
  {
    text: "Unmarked rules come from the source. † marks a ruling of ours, where the source is silent or its table is lost. ‡ marks a Shadowdark mechanic that the source only points to, taken from public implementations and not checked against the book. `houseRules` can change each marked number or table.",
  },
  {
    columns: ["In every rule set", "Rule"],
    rows: [
      [
        "Money",
        "1 gp = 10 sp = 100 cp. Write a number of gp (`0.3`) or text (`3 gp 5 sp`). A fraction of a copper rounds down, once per line.",
      ],
      [
        "Paying",
        "Change is made, and the purse's other coins stay as they were. A shared cost or prize splits evenly, the odd coppers going to the first members.",
      ],
      ["Checks", "d20 + modifier, meeting or beating the DC. Pay and progress are never below 0."],
      ["Tables", "A total outside a table uses the nearest row."],
      [
        "Dice",
        "They are rolled in the order of the rule's text, then in party order. Whatever can be refused is refused before the first one.",
      ],
      ["Parties", "The first member leads. In an activity for one character, the others come back unchanged."],
      ["Names", "They match whatever their letter case, accents, spacing or apostrophes."],
      [
        "Projects",
        "Unfinished work stays in `projects`, and naming one in full continues it. Its details are fixed when it starts.",
      ],
      [
        "Items",
        "A sale uses the cost on the sheet, and items of different cost never merge. Bought rations go to `rations`, which can hold halves.",
      ],
      ["The GM's options", "They state a fact of the world or ease a roll, so in a campaign players cannot set them."],
    ],
  },
];

const PLACES = { anywhere: "Anywhere", downtime: "During downtime", town: "In town", road: "On the road" };
const WHO = {
  actor: "one character",
  party: "one character or a party",
  "actor-for-others": "one character, on behalf of any in the party",
};

function isTable(usual: unknown): usual is Record<string, unknown>[] {
  return Array.isArray(usual) && usual.length > 0 && usual.every(isRecord);
}

function houseRuleBlocks(rules: readonly HouseRuleEntry[]): Block[] {
  if (rules.length === 0) return [];
  const rows = rules.map(({ id, title, mark, schema, default: usual }) => [
    code(id),
    title + mark,
    kindOf(schema),
    isTable(usual) ? "below" : Array.isArray(usual) ? usual.join(", ") || "none" : code(usual),
  ]);
  const tables = rules.flatMap(({ id, default: usual }): Block[] => {
    if (!isTable(usual)) return [];
    const keys = Object.keys(Object.assign({}, ...usual));
    const cell = (value: unknown): string => (typeof value === "object" ? code(value) : String(value ?? ""));
    return [
      { text: `${code(id)}:` },
      { columns: keys.map(code), rows: usual.map((row) => keys.map((key) => cell(row[key]))) },
    ];
  });
  return [{ columns: ["House rule", "Changes", "Type", "Default"], rows }, ...tables];
}

function activityBlocks(
  ruleset: RulesetEntry,
  activity: ActivityEntry,
  own: readonly HouseRuleEntry[],
  level: number,
): Block[] {
  const { id, title, rules, outcomes, place, who, spends, gm, options, example } = activity;

  const terms = [
    `${PLACES[place]}, for ${WHO[who]}.`,
    spends > 0 && `Takes ${counted(spends, ruleset.unitSingular, ruleset.unit)}.`,
    gm && "In a campaign it is the GM's.",
  ];
  return [
    { heading: title, level, id: `${ruleset.id}-${id}` },
    { text: [code(`POST /v1/${ruleset.id}/${id}`), "·", ...terms.filter(Boolean)].join(" ") },
    ...rules.map((text) => ({ text })),
    ...fieldTable("Option", options),
    { text: `Example options: ${code(example)}. Outcomes: ${listed(outcomes.map(code), "or")}.` },
    ...houseRuleBlocks(own),
  ];
}

/** A rule set's chapter, from its declarations. */
export function rulesetBlocks(ruleset: RulesetEntry, level: number): Block[] {
  const { id, title, source, attribution = [], rules, character, houseRules, activities } = ruleset;
  const usersOf = (rule: HouseRuleEntry): ActivityEntry[] =>
    activities.filter((activity) => activity.houseRules.includes(rule.id));
  const ownedBy = (activity?: ActivityEntry): HouseRuleEntry[] =>
    houseRules.filter((rule) => (usersOf(rule).length === 1 ? usersOf(rule)[0] : undefined) === activity);
  return [
    { heading: title, level, id },
    { text: `Source: ${source}. Unofficial; † is our ruling, and ‡ is unchecked against the book.` },
    ...[...attribution, ...rules].map((text) => ({ text })),
    { columns: ["Activity", "In short"], rows: activities.map((activity) => [code(activity.id), activity.summary]) },
    { heading: "The sheet", level: level + 1 },
    ...fieldTable("Field", character),
    { heading: "House rules across activities", level: level + 1 },
    ...houseRuleBlocks(ownedBy()),
    ...activities.flatMap((activity) => activityBlocks(ruleset, activity, ownedBy(activity), level + 1)),
  ];
}
