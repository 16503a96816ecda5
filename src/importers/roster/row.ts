import { name as nameField } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { fold } from "../../engine/names.ts";
import { withoutUndefined } from "../../engine/records.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { ABILITIES, type Abilities } from "../../engine/sheet/character.ts";
import { readItem, type TypedItem } from "../../engine/sheet/item-text.ts";
import { type Copper, readMoney } from "../../engine/sheet/money.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { modifierOf } from "../../rules/5e/checks.ts";
import { type Column, cellAt, type GridRow, numberIn } from "../documents/cells.ts";
import type { Reporter } from "../report.ts";
import type { RosterColumns } from "./columns.ts";

type Status = "active" | "retired" | "dead";

const STATUSES: readonly (readonly [Status, RegExp])[] = [
  ["active", /^(?:active|alive|living|playing|current|ok|available|inplay)$/],
  ["retired", /^(?:retired|inactive|left|gone|benched|hiatus|onhiatus)$/],
  ["dead", /^(?:dead|deceased|died|killed|slain|rip|kia|†)$/],
];

/** One character. A field is absent if the roster has no such column, or if its cell is empty. */
export interface RosterRow {
  /** The row's number in the spreadsheet. */
  readonly row: number;
  readonly name: string;
  readonly player?: string;
  readonly party?: string;
  readonly status?: Status;
  readonly class?: string;
  readonly ancestry?: string;
  readonly level?: number;
  readonly xp?: number;
  /** All the columns of coins together. */
  readonly coins?: Copper;
  /** A lone "HP" column gives only `current`. */
  readonly hp?: { readonly current?: number; readonly max?: number };
  readonly rations?: number;
  readonly gear?: readonly TypedItem[];
  /** Whichever of these two the rule set's sheet has. */
  readonly stats?: Partial<Abilities>;
  readonly modifiers?: Partial<Abilities>;
  /** Banked, in the rule set's unit. */
  readonly allowance?: number;
  /** For the GM only, unlike the `notes` on a sheet. */
  readonly secretNote?: string;
  readonly counters: Record<string, number>;
}

/** A cell that can't be read. */
export interface Fault {
  readonly row: number;
  readonly column: Column;
  readonly problem: string;
}

/** Reads the cells of one row, and notes each that can't be read. */
export class RowReader {
  constructor(
    private readonly row: GridRow,
    private readonly faults: Fault[],
  ) {}

  fault(column: Column, problem: string): undefined {
    this.faults.push({ row: this.row.number, column, problem });
  }

  /** `parse` gives nothing for a cell that is not `expected`. */
  read<T>(column: Column | undefined, expected: string, parse: (cell: string) => T | undefined): T | undefined {
    const cell = cellAt(this.row, column?.index);
    if (!column || !cell || /^n\/a$/i.test(cell)) return undefined;
    return parse(cell) ?? this.fault(column, `${quoted(cell)} is not ${expected}`);
  }

  text(column: Column | undefined): string | undefined {
    const fits = (cell: string): boolean => cell.length <= LIMITS.name && !/^__proto__$|^#[A-Z/0]+[!?]$/.test(cell);
    return this.read(column, `a name of at most ${LIMITS.name} characters`, (cell) =>
      fits(cell) ? textIn(cell) : undefined,
    );
  }

  /** The cell may repeat its `unit`, as in "400 XP". */
  whole(column: Column | undefined, min: number, max: number = LIMITS.amount, unit?: RegExp): number | undefined {
    const range = max < LIMITS.amount ? ` from ${min} to ${max}` : min === 0 ? " of 0 or more" : "";
    return this.read(column, `a whole number${range}`, (cell) =>
      wholeIn(unit ? cell.replace(unit, "").trim() : cell, min, max),
    );
  }
}

function wholeIn(cell: string, min: number, max: number = LIMITS.amount): number | undefined {
  const number = numberIn(cell, true);
  return number !== undefined && Number.isInteger(number) && number >= min && number <= max ? number : undefined;
}

/** Our own download writes "=Ace" as "'=Ace", so that a spreadsheet doesn't run it as a formula. */
export function textIn(cell: string): string {
  return cell.replace(/^'(?=[-+=@])/, "");
}

function statusIn(cell: string): Status | undefined {
  return STATUSES.find(([, words]) => words.test(fold(cell.slice(0, 40)).replace(/[.!]/g, "")))?.[0];
}

/** The fields that have a value, or nothing if none has. */
function ifAny<T extends object>(fields: T): Partial<T> | undefined {
  const given = withoutUndefined(fields);
  return Object.keys(given).length > 0 ? given : undefined;
}

function rationsIn(cell: string): number | undefined {
  const rations = numberIn(cell, false) ?? -1;
  return rations >= 0 && rations <= LIMITS.amount && Number.isInteger(rations * 2) ? rations : undefined;
}

function coinsIn(cells: RowReader, { fields }: RosterColumns, ruleset: Ruleset): Copper | undefined {
  const sums = (["coins", "sp", "cp", "pp", "ep"] as const).flatMap((field) => {
    const coin = field === "coins" ? "gp" : field;
    const expected = !(readMoney(`1 ${coin}`, ruleset.otherCoins) instanceof Refusal)
      ? 'a clear sum of money, such as 1204.5 or "3 gp 5 sp"'
      : `a coin of ${ruleset.title}`;
    const read = (cell: string): Copper | undefined => {
      const number = numberIn(cell, false);
      const sum = readMoney(number === undefined ? cell : `${number.toFixed(2)} ${coin}`, ruleset.otherCoins);
      return sum instanceof Refusal || sum < 0 ? undefined : sum;
    };
    return cells.read(fields[field], expected, read) ?? [];
  });
  return sums.length > 0 ? sums.reduce((total, sum) => total + sum) : undefined;
}

function hpIn(cells: RowReader, { fields }: RosterColumns): RosterRow["hp"] {
  const both = cells.read(fields.hp, "a number of HP, such as 12 or 7/12", (cell) => {
    const [current, max, ...others] = cell
      .split(/\/| of /)
      .map((part) => wholeIn(part.replace(/hp$/i, "").trim(), -LIMITS.amount) ?? Number.NaN);
    return Number.isNaN(current) || others.length > 0 || !((max ?? 0) >= 0) ? undefined : { current, max };
  });
  return ifAny({ current: both?.current, max: cells.whole(fields["max HP"], 0) ?? both?.max });
}

/** A comma in brackets, or in a number such as 1,200, doesn't separate items. */
function gearIn(cell: string, ruleset: Ruleset): TypedItem[] | undefined {
  const lines = cell.split(/[;\n]|,(?!\d{3}|[^()]{0,80}\))/).filter((line) => line.trim());
  const items = lines.map((line) => readItem(line, ruleset));
  return items.every((item): item is TypedItem => !(item instanceof Refusal)) ? items : undefined;
}

/** "Rogue 3" is a class and a level, and "Fighter 3 / Wizard 2" is level 5. */
function classAndLevel(typed: string | undefined, stated: number | undefined): Pick<RosterRow, "class" | "level"> {
  const levels = typed?.split("/").map((part) => Number(/\D (\d{1,2})$/.exec(part.trim())?.[1])) ?? [Number.NaN];
  const implied = levels.reduce((sum, each) => sum + each);
  const level = stated ?? (implied <= 100 ? implied : undefined);
  const withoutLevel = nameField.safeParse(typed?.replace(/ \d+$/, "")).data;
  return { class: (levels.length === 1 && implied === level && withoutLevel) || typed, level };
}

/** How the ability columns become what a sheet holds, which is scores in some rule sets and modifiers in others. */
interface AbilityScale {
  readonly field: "stats" | "modifiers";
  /** The lowest number that a cell may hold. */
  readonly min: number;
  readonly convert?: (typed: number) => number;
}

const SCORES: AbilityScale = { field: "stats", min: 0 };
const MODIFIERS: AbilityScale = { field: "modifiers", min: -100 };
const SCORES_TO_MODIFIERS: AbilityScale = { field: "modifiers", min: 0, convert: modifierOf };
const MODIFIERS_TO_SCORES: AbilityScale = {
  field: "stats",
  min: -5,
  convert: (typed) => Math.min(10 + 2 * typed, 100),
};

function abilitiesIn(cells: RowReader, { fields }: RosterColumns, { min, convert }: AbilityScale): Partial<Abilities> {
  const abilities: Partial<Abilities> = {};
  for (const ability of ABILITIES) {
    // A score is often followed by its modifier, as in "16 (+3)".
    const typed = cells.whole(fields[ability], min, 100, /(?<=\d) ?\([-+−–]?\d+\)$/);
    if (typed !== undefined) abilities[ability] = convert?.(typed) ?? typed;
  }
  return abilities;
}

export function abilityScaleOf(
  rows: readonly GridRow[],
  columns: RosterColumns,
  ruleset: Ruleset,
  reporter: Reporter,
): AbilityScale {
  const numbers = rows.flatMap((row) => Object.values(abilitiesIn(new RowReader(row, []), columns, MODIFIERS)));
  const areScores = numbers.filter((number) => number > 6).length * 2 > numbers.length;
  const holdsScores = "stats" in ruleset.fields;
  const [asTyped, converted] = holdsScores ? [SCORES, MODIFIERS_TO_SCORES] : [MODIFIERS, SCORES_TO_MODIFIERS];
  if (numbers.length === 0 || areScores === holdsScores) return asTyped;
  const [seen, held] = areScores ? ["scores", "modifiers"] : ["modifiers", "scores"];
  const question = {
    word: "abilities",
    label: "Are the abilities scores or modifiers?",
    text: `The abilities look like ${seen}, and a ${ruleset.title} sheet holds ${held}, so they were converted: a score of 14 is +2.`,
    choices: ["scores", "modifiers"],
  };
  return reporter.ask(question, seen) === seen ? converted : asTyped;
}

/** All that a row says of its character, apart from the name. */
export function fieldsIn(
  cells: RowReader,
  columns: RosterColumns,
  ruleset: Ruleset,
  scale: AbilityScale,
): Omit<RosterRow, "row" | "name"> {
  const { fields } = columns;
  const { unit, unitSingular } = ruleset.allowance;
  const given = withoutUndefined({
    player: cells.text(fields.player),
    party: cells.text(fields.party),
    status: cells.read(fields.status, "active, retired or dead", statusIn),
    ...classAndLevel(
      cells.text(fields.class),
      cells.whole(fields.level, 0, 100, /^l(?:vl?|evel)\.?|(?:st|nd|rd|th)$/i),
    ),
    ancestry: cells.text(fields.ancestry),
    xp: cells.whole(fields.xp, 0, LIMITS.amount, /xp$/i),
    coins: coinsIn(cells, columns, ruleset),
    hp: hpIn(cells, columns),
    rations: cells.read(fields.rations, "a number of rations", rationsIn),
    gear: cells.read(fields.gear, 'a list of items, such as "Rope, 3 torches"', (cell) => gearIn(cell, ruleset)),
    [scale.field]: ifAny(abilitiesIn(cells, columns, scale)),
    allowance: cells.whole(fields.allowance, 0, LIMITS.amount, new RegExp(`(?:${unit}|${unitSingular})$`, "i")),
    secretNote: cells.read(fields.notes, `a note of at most ${grouped(LIMITS.notes)} characters`, (cell) =>
      cell.length <= LIMITS.notes ? textIn(cell) : undefined,
    ),
  });
  const counts = columns.counters.flatMap((column) => {
    const count = cells.whole(column, -LIMITS.amount);
    return count === undefined ? [] : [[textIn(column.heading), count] as const];
  });
  return { ...given, counters: Object.fromEntries(counts) };
}
