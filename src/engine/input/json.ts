import { LIMITS } from "../limits.ts";
import { malformed, pastLimit, type Refusal } from "../refusal.ts";
import { grouped } from "../words.ts";

/** The index of the quote that closes the string that opens at `start`. */
function endOfString(text: string, start: number): number {
  let index = start + 1;
  while (index < text.length && text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
  return index;
}

/** Names the limit that JSON text is past, if any. It is measured first because parsing it could use up the memory. */
function excessOf(text: string, maxValues: number): string | undefined {
  /** The keys so far in each enclosing list or object. */
  const enclosing: number[] = [];
  let keys = 0;
  let values = 0;
  for (let index = 0; index < text.length; index++) {
    switch (text[index]) {
      case '"':
        index = endOfString(text, index);
        break;
      case ":":
        keys++;
        break;
      case ",":
        values++;
        break;
      case "{":
      case "[":
        values++;
        enclosing.push(keys);
        keys = 0;
        break;
      case "}":
      case "]":
        keys = enclosing.pop() ?? 0;
    }
    if (keys > LIMITS.keys) return `has at most ${grouped(LIMITS.keys)} keys in one object`;
    if (values > maxValues) return `holds at most ${grouped(maxValues)} values`;
    if (enclosing.length > LIMITS.nesting) return `nests at most ${LIMITS.nesting} deep`;
  }
  return undefined;
}

/** The one way that outside text becomes values. Gives a `Refusal` if it can't. `subject` starts its sentence. */
export function readJson(text: string, subject = "The body", maxValues: number = LIMITS.values): unknown | Refusal {
  const excess = excessOf(text, maxValues);
  if (excess) return pastLimit(`${subject} ${excess}.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    return malformed("bad-json", `${subject} is not JSON: ${(error as Error).message}.`);
  }
}
