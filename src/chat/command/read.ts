import { dequal } from "dequal";
import * as z from "zod";
import { overlaid } from "../../engine/input/overlay.ts";
import { isRecord } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import { quote } from "../../engine/run/quote.ts";
import {
  activitiesOf,
  diceFields,
  houseOf,
  type ParsedRequest,
  parseRequest,
  readHouseRules,
} from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { listed, quoted } from "../../engine/words.ts";
import type { Message } from "../../present/messages/message.ts";
import { RULESETS } from "../../rules/index.ts";
import { activityGrammar } from "./activities.ts";
import { BLANKS } from "./blanks.ts";
import { exampleOf } from "./examples.ts";
import { withFullNames } from "./full-names.ts";
import { helpFor, ROLL_HELP } from "./help.ts";
import { type Grammar, inPlainWords, type MatchedLine, readLine } from "./line.ts";
import type { Values, Vocabulary } from "./patterns.ts";
import { DICE_FIELDS, slotsOf } from "./slots.ts";
import {
  type ActivitiesFound,
  findActivities,
  onlyHelp,
  openingOf,
  type RulesetActivity,
  takeWord,
  unknownActivity,
  withRuleset,
} from "./subject.ts";
import { badCommand, leadingWords, type Term, withoutEnding } from "./terms.ts";

/** What comes with a command besides its text. */
export interface Given {
  readonly character?: unknown;
  readonly party?: readonly unknown[];
  readonly houseRules?: unknown;
  /** The rule set, if the command names none. */
  readonly ruleset?: Ruleset;
  /** The character's name, if the command gives none. */
  readonly name?: string;
  /** The seed, if the command gives neither seed nor faces. */
  readonly seed?: string;
  /** What is typed before a command, for the examples in help. */
  readonly prefix?: string;
}

export type Command =
  | { readonly kind: "help"; readonly help: Message }
  | { readonly kind: "roll"; readonly request: Values; readonly isSecret: boolean }
  | { readonly kind: "activity" | "odds"; readonly parsed: ParsedRequest };

/** How dice are rolled in secret. The dice reader takes any other words after the dice as a comment. */
export const SECRET_ROLLS = [
  "roll <secret> <dice:notation>",
  "roll <dice:notation> <secret> [for <text:note>]",
  "roll <dice:notation> <secretly:secret> <text:note>",
];

const ROLL: Grammar = {
  patterns: [...SECRET_ROLLS, "[roll] <dice:notation>", "roll [<text:notation>]"],
  slots: {
    title: "roll",
    options: { notation: diceFields.seed, secret: z.boolean(), note: diceFields.seed },
    request: diceFields,
  },
};

/** With no campaign, no name is known, and a place is any name. */
export const NO_NAMES: Vocabulary = { amounts: [], ruleset: { kinds: [] }, blanks: { place: BLANKS.name } };

/** Dice need no "roll" before them. */
function isNotation(terms: readonly Term[]): boolean {
  return /^(?:\d+[x#] ?)?\d*d(?:\d|%)/i.test(leadingWords(terms).join(" "));
}

function readOrRefuse(grammar: Grammar, terms: readonly Term[], vocabulary: Vocabulary): MatchedLine {
  const line = readLine(grammar, terms, vocabulary);
  if (line) return line;
  const words = terms.flatMap(({ key, value }) => (key === undefined ? value : []));
  const { title } = grammar.slots;
  throw badCommand(`${quoted(words.join(" "))} does not fit ${title}. "help ${title}" shows how to type it.`);
}

function rollOf(terms: readonly Term[], seed: string | undefined): Command {
  const { options, request } = readOrRefuse(ROLL, terms, NO_NAMES).fill();
  const { notation, note, secret } = options;
  if (notation === undefined) throw badCommand("Say which dice to roll, as in: roll 1d20+5");
  const line = note === undefined ? notation : `${notation} # ${note}`;
  return { kind: "roll", request: { notation: line, ...withSeed(request, seed) }, isSecret: secret === true };
}

/** Lays typed fields over a sheet or over house rules. A `base` that is not an object is left for its schema to refuse. */
function withTypedFields(base: unknown, typed: Values | undefined): unknown {
  if (!typed || Object.keys(typed).length === 0) return base;
  return base == null || isRecord(base) ? overlaid(base, typed) : base;
}

function withSeed(request: Values, seed: string | undefined): Values {
  return seed === undefined || "faces" in request ? request : { seed, ...request };
}

function requestOf(
  { ruleset, activity }: RulesetActivity,
  { terms, isNamed }: ActivitiesFound,
  given: Given,
): ParsedRequest {
  const slots = { ...slotsOf(activity), request: DICE_FIELDS, inline: ruleset };
  const line = readOrRefuse(activityGrammar(activity, slots, isNamed), terms, {
    ...NO_NAMES,
    ruleset,
    amounts: ruleset.amounts,
  });
  const { options, request, houseRules, sheets } = line.fill();
  const bases = given.party ?? [given.character ?? { name: given.name ?? "Adventurer" }];
  const party = Array.from({ length: Math.max(bases.length, sheets.length) }, (_, index) =>
    withTypedFields(bases[index], sheets[index]),
  );
  const who = given.party || party.length > 1 ? { party } : { character: party[0] };
  const whole = {
    ...who,
    options,
    ...withSeed(request, given.seed),
    houseRules: withTypedFields(given.houseRules, houseRules),
  };
  const parsed = parseRequest(ruleset, activity.id, whole);
  if (parsed instanceof Refusal) throw inPlainWords(parsed, slots, `${ruleset.id} ${exampleOf(activity)}`);
  const full = withFullNames(parsed, options);
  if (dequal(full, options)) return parsed;
  return orThrow(parseRequest(ruleset, activity.id, { ...whole, options: full }));
}

/** Several rule sets may have an activity of this name. The line must fit only one of them. */
function onlyRequest(line: ActivitiesFound, given: Given): ParsedRequest {
  const { matches } = line;
  if (matches[0] && matches.length === 1) return requestOf(matches[0], line, given);
  const builtIn = matches.filter(({ activity }) => !activity.replaceable);
  if (builtIn.length > 0 && builtIn.length < matches.length) {
    const preferred = orRefusal(() => onlyRequest({ ...line, matches: builtIn }, given));
    if (!(preferred instanceof Refusal) || preferred.code !== "unknown-key") return orThrow(preferred);
  }
  const readings = matches.map((match) => orRefusal(() => requestOf(match, line, given)));
  const fitting = readings.filter((reading): reading is ParsedRequest => !(reading instanceof Refusal));
  const allowed = fitting.length > 1 ? fitting.filter((parsed) => !(quote(parsed) instanceof Refusal)) : fitting;
  if (allowed[0] && allowed.length === 1) return allowed[0];
  const ways = (fitting.length > 0 ? fitting : matches).map(
    ({ ruleset, activity }) => `"${ruleset.id} ${activity.id}"`,
  );
  throw malformed("which-ruleset", `Name the rule set: ${listed(ways, "or")}.`, "text");
}

/** House rules belong to one rule set, so they also rule the others out. */
function knownActivities(rulesets: readonly Ruleset[], houseRules: unknown): RulesetActivity[] {
  if (houseRules == null) return rulesets.flatMap((ruleset) => withRuleset(ruleset));
  const readings = rulesets.map((ruleset) => [ruleset, readHouseRules(ruleset, houseRules)] as const);
  const matches = readings.flatMap(([ruleset, rules]) =>
    rules instanceof Refusal ? [] : withRuleset(ruleset, activitiesOf(ruleset, houseOf(ruleset, rules))),
  );
  if (matches.length === 0) orThrow(readings[0]?.[1]);
  return matches;
}

/** Reads a command that needs no campaign. Throws a `Refusal`. `others` are further words worth suggesting. */
export function readCommand(typed: readonly Term[], given: Given = {}, others: readonly string[] = []): Command {
  // Nothing is kept here, so a question is answered like any other line.
  const [terms] = withoutEnding(typed);
  const [isRoll, notation] = takeWord(terms, "roll");
  if (isRoll && onlyHelp(notation)) return { kind: "help", help: ROLL_HELP };
  if (isRoll || isNotation(terms)) return rollOf(terms, given.seed);
  const [isHelp, topic] = takeWord(terms, "help");
  const { odds, ruleset = given.ruleset, rest } = openingOf(topic);
  const known = knownActivities(ruleset ? [ruleset] : RULESETS, given.houseRules);
  const found = findActivities(rest, known);
  if (isHelp || onlyHelp(found.terms) || (rest.length === 0 && !odds)) {
    return { kind: "help", help: helpFor(onlyHelp(rest) ? [] : rest, known, { prefix: given.prefix ?? "" }) };
  }
  if (found.matches.length === 0) {
    throw unknownActivity(rest, known, ["help", "odds", "roll", ...RULESETS.map(({ id }) => id), ...others]);
  }
  return { kind: odds ? "odds" : "activity", parsed: onlyRequest(found, given) };
}
