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
import { type Grammar, inPlainWords, readLine, type Understood } from "./line.ts";
import type { Values, Vocabulary } from "./patterns.ts";
import { DICE_FIELDS, slotsOf } from "./slots.ts";
import {
  type Found,
  findSubjects,
  onlyHelp,
  openingOf,
  type Subject,
  subjectsOf,
  takeWord,
  unknownSubject,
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

function understood(grammar: Grammar, terms: readonly Term[], vocabulary: Vocabulary): Understood {
  const line = readLine(grammar, terms, vocabulary);
  if (line) return line;
  const words = terms.flatMap(({ key, value }) => (key === undefined ? value : []));
  const { title } = grammar.slots;
  throw badCommand(`${quoted(words.join(" "))} does not fit ${title}. "help ${title}" shows how to type it.`);
}

function rollOf(terms: readonly Term[], seed: string | undefined): Command {
  const { options, request } = understood(ROLL, terms, NO_NAMES).fill();
  const { notation, note, secret } = options;
  if (notation === undefined) throw badCommand("Say which dice to roll, as in: roll 1d20+5");
  const line = note === undefined ? notation : `${notation} # ${note}`;
  return { kind: "roll", request: { notation: line, ...withSeed(request, seed) }, isSecret: secret === true };
}

/** Lays typed fields over a sheet or over house rules. A `base` that is no object is left for its schema to refuse. */
function over(base: unknown, typed: Values | undefined): unknown {
  if (!typed || Object.keys(typed).length === 0) return base;
  return base == null || isRecord(base) ? overlaid(base, typed) : base;
}

function withSeed(request: Values, seed: string | undefined): Values {
  return seed === undefined || "faces" in request ? request : { seed, ...request };
}

function requestOf({ ruleset, activity }: Subject, { terms, isNamed }: Found, given: Given): ParsedRequest {
  const slots = { ...slotsOf(activity), request: DICE_FIELDS, inline: ruleset };
  const line = understood(activityGrammar(activity, slots, isNamed), terms, {
    ...NO_NAMES,
    ruleset,
    amounts: ruleset.amounts,
  });
  const { options, request, houseRules, sheets } = line.fill();
  const bases = given.party ?? [given.character ?? { name: given.name ?? "Adventurer" }];
  const party = Array.from({ length: Math.max(bases.length, sheets.length) }, (_, index) =>
    over(bases[index], sheets[index]),
  );
  const who = given.party || party.length > 1 ? { party } : { character: party[0] };
  const whole = { ...who, options, ...withSeed(request, given.seed), houseRules: over(given.houseRules, houseRules) };
  const parsed = parseRequest(ruleset, activity.id, whole);
  if (parsed instanceof Refusal) throw inPlainWords(parsed, slots, `${ruleset.id} ${exampleOf(activity)}`);
  const full = withFullNames(parsed, options);
  if (dequal(full, options)) return parsed;
  return orThrow(parseRequest(ruleset, activity.id, { ...whole, options: full }));
}

/** Several rule sets may have an activity of this name. The line must fit only one of them. */
function onlyRequest(line: Found, given: Given): ParsedRequest {
  const { subjects } = line;
  if (subjects[0] && subjects.length === 1) return requestOf(subjects[0], line, given);
  const firm = subjects.filter(({ activity }) => !activity.replaceable);
  if (firm.length > 0 && firm.length < subjects.length) {
    const preferred = orRefusal(() => onlyRequest({ ...line, subjects: firm }, given));
    if (!(preferred instanceof Refusal) || preferred.code !== "unknown-key") return orThrow(preferred);
  }
  const readings = subjects.map((subject) => orRefusal(() => requestOf(subject, line, given)));
  const fitting = readings.filter((reading): reading is ParsedRequest => !(reading instanceof Refusal));
  const allowed = fitting.length > 1 ? fitting.filter((parsed) => !(quote(parsed) instanceof Refusal)) : fitting;
  if (allowed[0] && allowed.length === 1) return allowed[0];
  const ways = (fitting.length > 0 ? fitting : subjects).map(
    ({ ruleset, activity }) => `"${ruleset.id} ${activity.id}"`,
  );
  throw malformed("which-ruleset", `Name the rule set: ${listed(ways, "or")}.`, "text");
}

/** House rules belong to one rule set, so they also rule the others out. */
function knownSubjects(rulesets: readonly Ruleset[], houseRules: unknown): Subject[] {
  if (houseRules == null) return rulesets.flatMap((ruleset) => subjectsOf(ruleset));
  const readings = rulesets.map((ruleset) => [ruleset, readHouseRules(ruleset, houseRules)] as const);
  const subjects = readings.flatMap(([ruleset, rules]) =>
    rules instanceof Refusal ? [] : subjectsOf(ruleset, activitiesOf(ruleset, houseOf(ruleset, rules))),
  );
  if (subjects.length === 0) orThrow(readings[0]?.[1]);
  return subjects;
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
  const known = knownSubjects(ruleset ? [ruleset] : RULESETS, given.houseRules);
  const found = findSubjects(rest, known);
  if (isHelp || onlyHelp(found.terms) || (rest.length === 0 && !odds)) {
    return { kind: "help", help: helpFor(onlyHelp(rest) ? [] : rest, known, { prefix: given.prefix ?? "" }) };
  }
  if (found.subjects.length === 0) {
    throw unknownSubject(rest, known, ["help", "odds", "roll", ...RULESETS.map(({ id }) => id), ...others]);
  }
  return { kind: odds ? "odds" : "activity", parsed: onlyRequest(found, given) };
}
