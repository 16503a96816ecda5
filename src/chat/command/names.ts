import type { Ref } from "../../campaign/contract/entries.ts";
import { beginningWith, fold } from "../../engine/names.ts";
import type { Words } from "./words.ts";

const EVERYONE = ["everyone", "everybody", "all"];

/** Recognises the characters and parties of a campaign among the words of a line. The campaign looks them up. */
export class Names {
  private readonly all: ReadonlySet<string>;
  private readonly words: ReadonlySet<string>;

  /** `ownGroup` is what "the party" and "us" stand for. */
  constructor(
    private readonly known: readonly Ref[],
    private readonly ownGroup = "everyone",
  ) {
    this.all = new Set([...EVERYONE, ...known.flatMap(({ id, name }) => [id, name])].map(fold));
    this.words = new Set(
      known
        .flatMap(({ name }) => name.split(/\s+/))
        .filter((word) => /^\p{Lu}./u.test(word) && word !== "The")
        .map(fold),
    );
  }

  /** A whole name, with or without "the". */
  readonly isWhole = (text: string): boolean => this.all.has(fold(this.plain(text)));

  /** A whole name, or one word of a name. */
  readonly isName = (text: string): boolean => this.isWhole(text) || this.words.has(fold(this.plain(text)));

  /** Also the start of a name. Use it only where the line must name someone. */
  readonly mayBeName = (text: string): boolean =>
    this.isName(text) || (text.length > 1 && beginningWith(text, this.known).length > 0);

  readonly startWithName = (words: Words): boolean => words.copy().takeName(this.isName) !== undefined;

  /** A name as the campaign takes it. */
  plain(text: string): string {
    if (this.all.has(fold(text))) return text;
    const name = text.replace(/^(?:the |@)/i, "");
    return /^(?:(?:my |our |whole )?(?:party|group)|us)$/i.test(name) ? this.ownGroup : name;
  }

  /** Takes all the words as names, such as "Ann, Brim and Mira" or "Ann Brim Mira". */
  takeAll(words: Words | undefined): string[] | undefined {
    if (!words || words.isEmpty) return undefined;
    if (this.isWhole(words.text)) return [this.plain(words.takeText() as string)];
    const entries = words.takeList().flatMap((entry) => {
      const [rest, found]: [Words, string[]] = [entry.copy(), []];
      for (let name = rest.takeName(this.isName); name; name = rest.takeName(this.isName)) found.push(name);
      return rest.isEmpty ? found : entry.text.split(",").filter(Boolean);
    });
    return entries.filter((name) => !/^(?:me|myself)$/i.test(name)).map((name) => this.plain(name));
  }

  /** Takes the names that the words start or end with, and leaves the rest. */
  takeAtEitherEnd(words: Words): string[] | undefined {
    for (const side of ["start", "end"] as const) {
      const found: string[] = [];
      for (let name = words.takeName(this.isWhole, side); name; name = words.takeName(this.isWhole, side)) {
        found.push(this.plain(name));
        const rest = words.copy();
        const goesOn = side === "start" ? rest.takeFirst("and") : rest.takeLast("and");
        if (goesOn && rest.copy().takeName(this.isWhole, side)) words.terms = rest.terms;
      }
      if (found.length > 0) return side === "start" ? found : found.reverse();
    }
    return undefined;
  }
}
