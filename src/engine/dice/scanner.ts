import { malformed, pastLimit } from "../refusal.ts";
import { quoted } from "../words.ts";

const UNTIDY = /[\sA-Zx×÷,]/;
const REWRITTEN: Readonly<Record<string, string>> = { x: "*", "×": "*", "÷": "/" };

/** Reads dice notation piece by piece. Spaces may stand between the pieces. */
export class Scanner {
  at = 0;

  constructor(private readonly text: string) {}

  get rest(): string {
    return this.text.slice(this.at);
  }

  get isAtSpace(): boolean {
    return this.lowerAt(this.at) === " ";
  }

  /** The next character that is not a space, in lower case, or "" at the end. */
  peek(): string {
    return this.lowerAt(this.afterSpaces());
  }

  /** `character` is in lower case, and matches either case. */
  skip(character: string): boolean {
    const next = this.afterSpaces();
    if (this.lowerAt(next) !== character) return false;
    this.at = next + 1;
    return true;
  }

  digits(): number | undefined {
    const start = this.afterSpaces();
    let end = start;
    let value = 0;
    for (; end < this.text.length; end++) {
      const digit = this.text.charCodeAt(end) - "0".charCodeAt(0);
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    if (end === start) return undefined;
    this.at = end;
    return value;
  }

  /** Takes what the sticky `pattern` matches next. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  readSince(start: number): string {
    return this.text.slice(start, this.at);
  }

  /** What has been read, without spaces and in lower case, apart from its tags. */
  tidied(): string {
    const read = this.readSince(0);
    if (!UNTIDY.test(read)) return read;
    return read.replace(/(\[[^\]]*\])|[\s,]|(.)/g, (_, tag?: string, other: string = "") => {
      const lower = other.toLowerCase();
      return tag ?? REWRITTEN[lower] ?? lower;
    });
  }

  unexpected(): never {
    const rest = this.rest.trim();
    return this.fail(`${rest ? `can't be read from ${quoted(rest)}` : "ends too soon"}. Write dice like 2d20kh1+3`);
  }

  fail(why: string): never {
    throw malformed("bad-notation", `${quoted(this.text)} ${why}.`, "notation");
  }

  tooMuch(limit: string): never {
    throw pastLimit(`${limit}: ${quoted(this.text)} is past that.`, "notation");
  }

  private lowerAt(index: number): string {
    if (index >= this.text.length) return "";
    const code = this.text.charCodeAt(index);
    return String.fromCharCode(code >= 65 && code <= 90 ? code + 32 : code);
  }

  private afterSpaces(): number {
    let next = this.at;
    while (next < this.text.length && this.text[next] === " ") next++;
    return next;
  }
}
