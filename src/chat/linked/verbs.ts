import { takeNamed } from "../command/subject.ts";
import type { Term } from "../command/terms.ts";
import { close, give, open, roll } from "./doing.ts";
import { log, party, sheet, show, waiting } from "./looking.ts";
import { claim, create, edit, join, unlink } from "./people.ts";
import { approve, decline, start, undo } from "./settling.ts";
import type { Verb } from "./verb.ts";

export const VERBS: readonly Verb[] = [
  ...[roll, join, create, claim, edit, sheet, party, log, show, give, start, approve, decline],
  ...[open, close, waiting, undo, unlink],
];

export const VERB_IDS = VERBS.map(({ id }) => id);

export function takeVerb(terms: readonly Term[]): [Verb | undefined, readonly Term[]] {
  const [[found], rest] = takeNamed(terms, VERBS, (each) => each);
  return [found, rest];
}
