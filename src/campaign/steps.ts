/**
 * Work on a whole campaign goes in steps, each a call of its own to the object, so that none takes long.
 * A step reads or writes characters until it has this many, or this much JSON. Of the log it reads so many entries.
 */
export const STEP = {
  reading: { count: 300, size: 256 * 1024 },
  writing: { count: 150, size: 160 * 1024 },
  entries: 200,
} as const;

export interface Portion {
  readonly count: number;
  readonly size: number;
}

/** Where a step starts. The first has no numbers. */
export type Cursor = readonly number[];

/** No answer starts with it. */
const MARK = "\x1e";

/** An answer of which `text` is the start. Asking again from `next` gives the rest. */
export type Unfinished = `${typeof MARK}${string}`;

export function goOn(text: string, next: Cursor): Unfinished {
  return `${MARK}${next.join(".")}\n${text}`;
}

export function readCursor(typed: string): Cursor | undefined {
  return /^\d{1,15}(?:\.\d{1,15}){0,9}$/.test(typed) ? typed.split(".").map(Number) : undefined;
}

export interface Piece {
  readonly text: string;
  /** Absent after the last. */
  readonly next?: Cursor;
}

export function pieceOf(answer: string): Piece {
  if (!answer.startsWith(MARK)) return { text: answer };
  const end = answer.indexOf("\n");
  return { text: answer.slice(end + 1), next: readCursor(answer.slice(MARK.length, end)) };
}
