import { LIMITS } from "../limits.ts";
import { malformed, pastLimit, type Refusal } from "../refusal.ts";
import { grouped } from "../words.ts";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN = 0x7b;
const CLOSE = 0x7d;
/** Turns a square bracket's code into a curly one's. */
const CURLED = 0x20;

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

/** Measures JSON unparsed: building one huge object costs many times what a request may. */
function excessOf(text: string, maxValues: number): string | undefined {
  const outer: number[] = [];
  let [values, keys] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COLON) {
      if (++keys > LIMITS.keys) return `has at most ${grouped(LIMITS.keys)} keys in one object`;
    } else if ((code | CURLED) === CLOSE) keys = outer.pop() ?? 0;
    else if (code === COMMA || (code | CURLED) === OPEN) {
      if (++values > maxValues) return `holds at most ${grouped(maxValues)} values`;
      if (code === COMMA) continue;
      if (outer.push(keys) > LIMITS.nesting) return `nests at most ${LIMITS.nesting} deep`;
      keys = 0;
    }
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
