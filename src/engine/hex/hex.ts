import { remembering } from "../remembering.ts";

/** A flat-topped hex's column and row, packed into one small integer so that a step is an addition. */
export type Hex = number;

/** Which columns sit half a hex lower. */
export type Lower = "even" | "odd";

/** Clockwise, as a d6 reads them. A direction is an index into these. */
export const DIRECTIONS = ["north", "northeast", "southeast", "south", "southwest", "northwest"] as const;

const SPAN = 2 ** 14;
const ZERO = SPAN / 2;
const FURTHEST = 5_000;

interface Step {
  readonly columns: number;
  readonly rows: number;
  /** Added to a hex, it gives that neighbour. */
  readonly offset: number;
}

/** The six neighbours. `side` is how many rows down the northeast and northwest ones lie. */
function stepsWith(side: number): readonly Step[] {
  const moves = [
    [0, -1],
    [1, side],
    [1, side + 1],
    [0, 1],
    [-1, side + 1],
    [-1, side],
  ] as const;
  return moves.map(([columns, rows]) => ({ columns, rows, offset: columns * SPAN + rows }));
}

const [FROM_HIGH, FROM_LOW] = [stepsWith(-1), stepsWith(0)];
const FOUR_DIGITS = /^\d{4}$/;
const OTHER_NAMES = /^(\d)(\d\d)$|^(\d{3})(\d{3})$|^(-?\d{1,4}) ?[,.] ?(-?\d{1,4})$/;

export function hexAt(column: number, row: number): Hex {
  return (column + ZERO) * SPAN + row + ZERO;
}

export function columnOf(hex: Hex): number {
  return (hex >> 14) - ZERO;
}

export function rowOf(hex: Hex): number {
  return (hex & (SPAN - 1)) - ZERO;
}

/** "0305", as on printed maps, or "-1,104" where two digits each won't do. */
export const hexName = remembering((hex: Hex): string => {
  const column = columnOf(hex);
  const row = rowOf(hex);
  const printed = column >= 0 && column < 100 && row >= 0 && row < 100;
  return printed ? `${10_000 + column * 100 + row}`.slice(1) : `${column},${row}`;
});

/** Reads what `hexName` writes, and "305", "03.05" and "003005". */
export function readHex(name: string): Hex | undefined {
  // A map has thousands of these, nearly all of four digits.
  if (FOUR_DIGITS.test(name)) {
    const digit = (place: number): number => name.charCodeAt(place) - 48;
    return hexAt(digit(0) * 10 + digit(1), digit(2) * 10 + digit(3));
  }
  const parts = OTHER_NAMES.exec(name);
  if (!parts) return undefined;
  const column = Number(parts[1] ?? parts[3] ?? parts[5]);
  const row = Number(parts[2] ?? parts[4] ?? parts[6]);
  return Math.max(Math.abs(column), Math.abs(row)) > FURTHEST ? undefined : hexAt(column, row);
}

/** For a name that a schema has already checked. */
export function hexOf(name: string): Hex {
  return readHex(name) as Hex;
}

function isLow(hex: Hex, lower: Lower): boolean {
  return (columnOf(hex) & 1) === (lower === "odd" ? 1 : 0);
}

export function stepsFrom(hex: Hex, lower: Lower): readonly Step[] {
  return isLow(hex, lower) ? FROM_LOW : FROM_HIGH;
}

export function neighbour(hex: Hex, direction: number, lower: Lower): Hex {
  return hex + (stepsFrom(hex, lower)[direction] as Step).offset;
}

export function neighbours(hex: Hex, lower: Lower): Hex[] {
  return stepsFrom(hex, lower).map(({ offset }) => hex + offset);
}

/** How far south a hex's centre lies, in hexes. */
export function southOf(hex: Hex, lower: Lower): number {
  return rowOf(hex) + (isLow(hex, lower) ? 0.5 : 0);
}

/** The square of the distance between two centres, as the crow flies. */
export function crowFlight(from: Hex, to: Hex, lower: Lower): number {
  const across = columnOf(to) - columnOf(from);
  const down = southOf(to, lower) - southOf(from, lower);
  return 0.75 * across * across + down * down;
}

/** A rectangle of columns and rows, whose hexes are numbered from 0. */
export class Box {
  constructor(
    readonly left: number,
    readonly top: number,
    readonly columns: number,
    readonly rows: number,
  ) {}

  static around(hexes: readonly Hex[], margin = 0): Box {
    let [left, top, right, bottom] = [ZERO, ZERO, -ZERO, -ZERO];
    for (const hex of hexes) {
      left = Math.min(left, columnOf(hex));
      right = Math.max(right, columnOf(hex));
      top = Math.min(top, rowOf(hex));
      bottom = Math.max(bottom, rowOf(hex));
    }
    if (right < left) return new Box(1, 1, 0, 0);
    return new Box(left - margin, top - margin, right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin);
  }

  get size(): number {
    return this.columns * this.rows;
  }

  /** The first hex and the last, if it has any. */
  get corners(): Hex[] {
    return this.size === 0 ? [] : [this.hexAt(0), this.hexAt(this.size - 1)];
  }

  /** -1 outside the box. */
  indexOf(hex: Hex): number {
    const column = columnOf(hex) - this.left;
    const row = rowOf(hex) - this.top;
    return column < 0 || row < 0 || column >= this.columns || row >= this.rows ? -1 : row * this.columns + column;
  }

  has(hex: Hex): boolean {
    return this.indexOf(hex) >= 0;
  }

  hexAt(index: number): Hex {
    return hexAt(this.left + (index % this.columns), this.top + Math.floor(index / this.columns));
  }

  hexes(): Hex[] {
    return Array.from({ length: this.size }, (_, index) => this.hexAt(index));
  }
}
