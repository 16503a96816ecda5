import { activityGrammar } from "../../src/chat/command/activities.ts";
import { BLANKS, blank } from "../../src/chat/command/blanks.ts";
import { type Grammar, readLine } from "../../src/chat/command/line.ts";
import { type Blank, firstWordsOf, type Vocabulary } from "../../src/chat/command/patterns.ts";
import { badCommand, termsOf, withoutEnding } from "../../src/chat/command/terms.ts";
import { spelt } from "../../src/chat/command/tokens.ts";
import { activitySlots } from "../../src/chat/linked/activities.ts";
import { VERBS } from "../../src/chat/linked/verbs/index.ts";
import { shadowdark } from "../../src/rules/shadowdark/index.ts";
import { LINES } from "../../test/chat/lines.ts";
import type { Target } from "./target.ts";

function oneOf(...names: string[]): Blank {
  return blank(2, (tokens) => names.find((name) => name === spelt(tokens)));
}

const anyone = oneOf("Mira", "Torvald", "Wren", "Wolves", "stash");
const vocabulary: Vocabulary = {
  ruleset: shadowdark,
  amounts: shadowdark.amounts,
  blanks: { character: anyone, party: anyone, who: anyone, stash: anyone, holder: anyone, place: BLANKS.name },
};

const verbs = VERBS.map(
  ({ id, patterns, blanks, options, takes }): Grammar => ({
    patterns,
    blanks,
    slots: { title: id, options: options.shape, inline: takes && shadowdark },
  }),
);
const openings = shadowdark.activities.map((activity) => activityGrammar(activity, activitySlots(activity), false));
const SAMPLES = [...VERBS.map(({ example }) => example), ...LINES.map(([, line]) => `${line}`)];

/** The patterns of a linked channel, with a fixed list of names in place of a campaign. */
export const grammar: Target = {
  next: (mutator) => mutator.text(mutator.pick(SAMPLES), SAMPLES),
  check(text) {
    const [terms] = withoutEnding(termsOf(text));
    const named = shadowdark.activities.find(({ id }) => id === terms[0]?.value);
    const mayFit = ({ patterns }: Grammar): boolean =>
      patterns.flatMap(firstWordsOf).some((word) => word === "" || word === terms[0]?.value.toLowerCase());
    const line = named
      ? readLine(activityGrammar(named, activitySlots(named), true), terms.slice(1), vocabulary)
      : [...verbs, ...openings]
          .filter(mayFit)
          .map((each) => readLine(each, terms, vocabulary))
          .find(Boolean);
    if (!line) throw badCommand("No pattern fits the line.");
    line.fill();
  },
};
