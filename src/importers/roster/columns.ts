import { fold } from "../../engine/names.ts";
import type { Allowance } from "../../engine/run/allowance.ts";
import { ABILITY_NAMES, type Ability } from "../../engine/sheet/character.ts";
import { quoted } from "../../engine/words.ts";
import {
  type Column,
  cellsIn,
  columnName,
  filledColumns,
  type GridRow,
  headingKey,
  isHeading,
  numberIn,
  takeColumn,
} from "../documents/cells.ts";
import type { Reporter } from "../report.ts";

function headingsOf(ability: Ability): RegExp[] {
  return [new RegExp(`^(?:${ability}|${fold(ABILITY_NAMES[ability])})(?:score|mod(?:ifier)?)?$`)];
}

/** What a column can hold, with its usual headings, folded. Of two columns for one field, the earlier pattern wins. */
const HEADINGS = {
  name: [/^(?:char(?:acter)?|pc|hero|adventurer|playercharacter)s?(?:name)?$/, /^names?$/],
  player: [/^(?:players?(?:name)?|playedby|owner|user(?:name)?|discord(?:name|handle)?)$/],
  party: [/^(?:party|group|team|company|table)(?:name)?$/],
  class: [/^(?:class(?:es)?(?:(?:&|and|\/)(?:levels?|lvl))?|calling)$/],
  ancestry: [/^(?:ancestry|race|species|lineage|kin)$/],
  level: [/^(?:char(?:acter)?|total|current)?(?:level|lvl?|lev)$/],
  xp: [/^(?:current|total)?(?:xp|exp|experience)(?:points|total)?$/],
  coins: [/^(?:current|total)?(?:gold(?:pieces)?|gp|coins?|money|purse|wealth|cash|funds)(?:gp|onhand)?$/],
  sp: [/^(?:sp|silver(?:pieces)?|(?:coins?|money|purse|wealth)sp)$/],
  cp: [/^(?:cp|copper(?:pieces)?|(?:coins?|money|purse|wealth)cp)$/],
  pp: [/^(?:pp|platinum(?:pieces)?)$/],
  ep: [/^(?:ep|electrum(?:pieces)?)$/],
  hp: [/^(?:curr?(?:ent)?)?(?:hp|hitpoints|health)(?:current|now)?$/],
  "max HP": [/^(?:max(?:imum)?(?:hp|hitpoints)|(?:hp|hitpoints)max(?:imum)?)$/],
  rations: [/^rations$/],
  gear: [/^(?:gear|items|equipment|inventory)$/],
  allowance: [/^(?:banked)?(?:downtime|dtd?|allowance)(?:banked|left|remaining)?$|^banked$/],
  status: [/^(?:status|state|life)$/],
  notes: [/^(?:[gd]m(?:['’]?s)?|secret|private)notes?$/, /^(?:notes?|comments?|remarks?)$/],
  str: headingsOf("str"),
  dex: headingsOf("dex"),
  con: headingsOf("con"),
  int: headingsOf("int"),
  wis: headingsOf("wis"),
  cha: headingsOf("cha"),
};

export type Field = keyof typeof HEADINGS;

const FIELDS = Object.keys(HEADINGS) as Field[];
const CHOICES = ["counter", "nothing", ...FIELDS] as const;
const ROW_NUMBER = /^(?:#|no|nr|id|row|index|)$/;

export interface RosterColumns {
  readonly fields: Partial<Record<Field, Column>>;
  readonly counters: Column[];
}

function isFor(field: Field, heading: string): boolean {
  return isHeading(heading, HEADINGS[field]);
}

export function isHeader(cells: readonly string[]): boolean {
  const known = cells.filter((cell) => FIELDS.some((field) => isFor(field, cell)));
  return known.length >= 2 || known.some((cell) => isFor("name", cell));
}

/** "Downtime days" is allowance only in a rule set that counts days. */
function isAllowance(heading: string, { unit }: Pick<Allowance, "unit">): boolean {
  const key = headingKey(heading);
  return key.includes(unit) && isFor("allowance", key.replace(new RegExp(`${unit}(?:of)?`), "") || "banked");
}

function holdsNumbers(rows: readonly GridRow[], { index }: Column): boolean {
  const filled = cellsIn(rows, index);
  return filled.filter((cell) => Number.isInteger(numberIn(cell, true))).length * 2 > filled.length;
}

/** `counters` are those that the campaign already has. */
export function columnsOf(
  header: GridRow,
  rows: readonly GridRow[],
  known: { readonly allowance: Pick<Allowance, "unit">; readonly counters: readonly string[] },
  reporter: Reporter,
): RosterColumns {
  const advice =
    'If one of them holds something that a roster reads, give it a usual heading, such as "Class" or "Gear".';
  const columns = reporter.track(
    filledColumns(header, rows),
    columnName,
    (names) => `Columns left out: ${names}. ${advice}`,
  );
  const { fields, counters }: RosterColumns = { fields: {}, counters: [] };
  const ask = (column: Column, text: string, assumed?: (typeof CHOICES)[number]): void => {
    const label = `What is the column ${quoted(column.heading)}?`;
    const answer = reporter.ask({ word: column.heading, label, text, choices: CHOICES }, assumed);
    if (answer === "counter") counters.push(column);
    else if (answer && answer !== "nothing") fields[answer] = column;
  };

  for (const column of columns.take(({ heading }) => heading && reporter.answerTo(heading, CHOICES))) ask(column, "");
  const counterKeys = new Set(known.counters.map(fold));
  counters.push(...columns.take(({ heading }) => counterKeys.has(fold(heading))));
  for (const field of FIELDS) {
    fields[field] ??= takeColumn(columns, HEADINGS[field], (column) => field !== "gear" || !holdsNumbers(rows, column));
  }
  fields.allowance ??= columns.takeFirst(({ heading }) => isAllowance(heading, known.allowance));

  const [first] = columns.left;
  if (!fields.name && first?.heading && !holdsNumbers(rows, first)) {
    columns.take((column) => column === first);
    ask(first, `The column ${quoted(first.heading)} is read as the characters' names.`, "name");
  }
  columns.take(
    (column) => ROW_NUMBER.test(headingKey(column.heading)) && column.index === 0 && holdsNumbers(rows, column),
  );
  // A second column for a field, such as another "Gold", does not become a counter.
  const isNew = (heading: string): boolean =>
    heading !== "" &&
    !FIELDS.some((field) => isFor(field, heading)) &&
    !counters.some((each) => fold(each.heading) === fold(heading));
  for (const column of columns.left) {
    if (!isNew(column.heading) || !holdsNumbers(rows, column)) continue;
    columns.take((each) => each === column);
    ask(column, `The column ${quoted(column.heading)} holds numbers, so it becomes a counter.`, "counter");
  }
  return { fields, counters };
}
