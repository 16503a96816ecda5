/** A flat-topped hex. Its column and row are packed into one number, so that hexes work as keys and with `===`. */
export type Hex = number;

/** Which columns sit half a hex lower. */
export type Lower = "even" | "odd";

/** In the order that a d6 picks them. A direction is an index into this list. */
export const DIRECTIONS = ["north", "northeast", "southeast", "south", "southwest", "northwest"] as const;

/** The largest column or row, positive or negative, that a hex's name may have. */
const MAX_COORDINATE = 5_000;
/** Added to a column or row before packing, to make it positive. */
const OFFSET = 10_000;
const SPAN = 2 * OFFSET;

type Step = readonly [columns: number, rows: number];
// biome-ignore format: one line for each list of six
const STEPS: Record<"high" | "low", readonly Step[]> = {
  high: [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 0], [-1, -1]],
  low: [[0, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]],
};

const HEX_NAME = /^(\d{1,2})(\d\d)$|^(\d{3})(\d{3})$|^(-?\d{1,4}) ?[,.] ?(-?\d{1,4})$/;

export function hexAt(column: number, row: number): Hex {
  return (column + OFFSET) * SPAN + row + OFFSET;
}

export function columnOf(hex: Hex): number {
  return Math.floor(hex / SPAN) - OFFSET;
}

export function rowOf(hex: Hex): number {
  return (hex % SPAN) - OFFSET;
}

/** "0305", as on printed maps, or "-1,104" when the column or row does not fit in two digits. */
export function hexName(hex: Hex): string {
  const parts = [columnOf(hex), rowOf(hex)];
  const fits = parts.every((part) => part >= 0 && part < 100);
  return fits ? parts.map((part) => String(part).padStart(2, "0")).join("") : parts.join(",");
}

/** Reads what `hexName` writes, and also "305", "03.05" and "003005". */
export function readHex(name: string): Hex | undefined {
  const parts = HEX_NAME.exec(name);
  if (!parts) return undefined;
  const column = Number(parts[1] ?? parts[3] ?? parts[5]);
  const row = Number(parts[2] ?? parts[4] ?? parts[6]);
  return Math.max(Math.abs(column), Math.abs(row)) > MAX_COORDINATE ? undefined : hexAt(column, row);
}

/** Reads a name that a schema has already checked. */
export function hexOf(name: string): Hex {
  return readHex(name) as Hex;
}

function isLow(hex: Hex, lower: Lower): boolean {
  return (columnOf(hex) % 2 === 0) === (lower === "even");
}

/** The six neighbours, in the order of `DIRECTIONS`. */
export function neighbours(hex: Hex, lower: Lower): Hex[] {
  const steps = isLow(hex, lower) ? STEPS.low : STEPS.high;
  return steps.map(([columns, rows]) => hexAt(columnOf(hex) + columns, rowOf(hex) + rows));
}

export function neighbour(hex: Hex, direction: number, lower: Lower): Hex {
  return neighbours(hex, lower)[direction] as Hex;
}

/** How far south a hex's centre lies, in hexes. */
export function southOf(hex: Hex, lower: Lower): number {
  return rowOf(hex) + (isLow(hex, lower) ? 0.5 : 0);
}

/** The square of the straight distance between the centres of two hexes. */
export function squaredDistance(from: Hex, to: Hex, lower: Lower): number {
  const across = columnOf(to) - columnOf(from);
  const down = southOf(to, lower) - southOf(from, lower);
  return 0.75 * across * across + down * down;
}

/** A rectangle of columns and rows. */
export class Box {
  constructor(
    readonly left: number,
    readonly top: number,
    readonly columns: number,
    readonly rows: number,
  ) {}

  static around(hexes: readonly Hex[], margin = 0): Box {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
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

  has(hex: Hex): boolean {
    const column = columnOf(hex) - this.left;
    const row = rowOf(hex) - this.top;
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows;
  }

  /** Hexes are numbered from 0, row by row. */
  hexAt(index: number): Hex {
    return hexAt(this.left + (index % this.columns), this.top + Math.floor(index / this.columns));
  }

  hexes(): Hex[] {
    return Array.from({ length: this.size }, (_, index) => this.hexAt(index));
  }
}
