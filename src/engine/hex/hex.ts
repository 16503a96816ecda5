/** A hex's column and row, packed into one number so that hexes work as keys and with `===`. */
export type Hex = number;

export type Orientation = "flat" | "pointy";
/** Which columns of flat-topped hexes sit half a hex lower, or which rows of pointy ones sit half a hex to the right. */
export type Shifted = "even" | "odd";

/** How hexes lie against each other. */
export interface Layout {
  readonly orientation: Orientation;
  readonly shifted: Shifted;
}

/** In the order that a d6 picks them. A direction is an index into one of these lists. */
export const DIRECTIONS = {
  flat: ["north", "northeast", "southeast", "south", "southwest", "northwest"],
  pointy: ["northeast", "east", "southeast", "southwest", "west", "northwest"],
} as const;

/** The largest column or row, positive or negative, that a hex's name may have. */
const MAX_COORDINATE = 5_000;
/** Added to a column or row before packing, to make it positive. */
const OFFSET = 10_000;
const SPAN = 2 * OFFSET;

/** How far a neighbour is from a hex. */
type Displacement = readonly [columns: number, rows: number];
// biome-ignore format: one line for each list of six
const NEIGHBOURS: Record<Orientation, Record<"unshifted" | "shifted", readonly Displacement[]>> = {
  flat: {
    unshifted: [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 0], [-1, -1]],
    shifted: [[0, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]],
  },
  pointy: {
    unshifted: [[0, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [-1, -1]],
    shifted: [[1, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [0, -1]],
  },
};

const LETTERED_NAME = /^([a-z]{1,2})(\d{1,3})$/i;
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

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

function padded(number: number, digits: number): string {
  return String(number).padStart(digits, "0");
}

/** "0305", as on printed maps, or "-1,104" when the column or row does not fit in two digits. */
export function hexName(hex: Hex): string {
  const [column, row] = [columnOf(hex), rowOf(hex)];
  const fits = Math.min(column, row) >= 0 && Math.max(column, row) < 100;
  return fits ? padded(column, 2) + padded(row, 2) : `${column},${row}`;
}

/** A column's letters, as in a spreadsheet: 1 is A, and 27 is AA. */
export function columnLetters(column: number): string {
  return ALPHABET.charAt(Math.floor((column - 1) / 26) - 1) + ALPHABET.charAt((column - 1) % 26);
}

/** The reverse of `columnLetters`. */
export function columnNumber(letters: string): number {
  let column = 0;
  for (const letter of letters.toUpperCase()) column = column * 26 + ALPHABET.indexOf(letter) + 1;
  return column;
}

/** Whether a map prints its hexes as 0305 or as C05. */
export type Naming = "numbers" | "letters";

/** A hex's name as a map prints it. Hexes before the first column or row have none. */
export function printedName(hex: Hex, naming: Naming = "numbers"): string | undefined {
  const [column, row] = [columnOf(hex), rowOf(hex)];
  if (column < 0 || row < 0) return undefined;
  if (naming === "letters" && column > 0) return columnLetters(column) + padded(row, 2);
  const digits = Math.max(column, row) < 100 ? 2 : 3;
  return padded(column, digits) + padded(row, digits);
}

/** Reads what `hexName` and `printedName` write, and also "305" and "03.05". */
export function readHex(name: string): Hex | undefined {
  const [, letters, number] = LETTERED_NAME.exec(name) ?? [];
  if (letters) return hexAt(columnNumber(letters), Number(number));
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

function isShifted(hex: Hex, { orientation, shifted }: Layout): boolean {
  return ((orientation === "flat" ? columnOf(hex) : rowOf(hex)) % 2 === 0) === (shifted === "even");
}

/** The six neighbours, in the order of `DIRECTIONS`. */
export function neighbours(hex: Hex, layout: Layout): Hex[] {
  const around = NEIGHBOURS[layout.orientation][isShifted(hex, layout) ? "shifted" : "unshifted"];
  return around.map(([columns, rows]) => hexAt(columnOf(hex) + columns, rowOf(hex) + rows));
}

export function neighbour(hex: Hex, direction: number, layout: Layout): Hex {
  return neighbours(hex, layout)[direction] as Hex;
}

/** The hexes and all of their neighbours. */
export function withNeighbours(hexes: Iterable<Hex>, layout: Layout): Set<Hex> {
  return new Set([...hexes].flatMap((hex) => [hex, ...neighbours(hex, layout)]));
}

/** A hex's column and row, with a half added to the one that is shifted. */
export function positionOf(hex: Hex, layout: Layout): [across: number, down: number] {
  const half = isShifted(hex, layout) ? 0.5 : 0;
  return layout.orientation === "flat" ? [columnOf(hex), rowOf(hex) + half] : [columnOf(hex) + half, rowOf(hex)];
}

/** The square of the straight distance between the centres of two hexes. */
export function squaredDistance(from: Hex, to: Hex, layout: Layout): number {
  const [[x1, y1], [x2, y2]] = [positionOf(from, layout), positionOf(to, layout)];
  const [across, down] = [(x2 - x1) ** 2, (y2 - y1) ** 2];
  return layout.orientation === "flat" ? 0.75 * across + down : across + 0.75 * down;
}

/** The hexes on a straight line, both ends included. */
export function lineBetween(from: Hex, to: Hex, layout: Layout): Hex[] {
  const line = [from];
  for (let hex = from; hex !== to; line.push(hex)) {
    const detour = (next: Hex): number => squaredDistance(next, to, layout);
    hex = neighbours(hex, layout).reduce((best, next) => (detour(next) < detour(best) ? next : best));
  }
  return line;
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
