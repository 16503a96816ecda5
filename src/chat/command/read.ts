import { withFullNames } from "../../campaign/chat-links/full-names.ts";
import { overlaid } from "../../engine/input/overlay.ts";
import { isRecord } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import {
  activitiesOf,
  diceFields,
  houseOf,
  type ParsedRequest,
  parseRequest,
  readHouseRules,
} from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { quote } from "../../engine/run/turn.ts";
import { listed } from "../../engine/words.ts";
import type { Message } from "../../present/messages/message.ts";
import { RULESETS } from "../../rules/index.ts";
import { fill } from "./fill.ts";
import { helpFor, ROLL_HELP } from "./help.ts";
import { withPhrasesRead } from "./phrases.ts";
import { DICE_FIELDS, type Form, formOf } from "./slots.ts";
import {
  onlyHelp,
  openingOf,
  type Subject,
  subjectsOf,
  takeImplied,
  takeSubjects,
  takeWord,
  unknownSubject,
} from "./subject.ts";
import { leadingWords, type Term } from "./terms.ts";
import { pairsFor, wordsAndPairs } from "./words.ts";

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
  | { readonly kind: "roll"; readonly request: Fields }
  | { readonly kind: "activity" | "odds"; readonly parsed: ParsedRequest };

const ROLL: Form = { title: "roll", options: { notation: diceFields.seed }, main: "notation", request: diceFields };

/** Dice need no "roll" before them. */
export function isNotation(terms: readonly Term[]): boolean {
  return /^(?:\d+[x#] ?)?\d*d(?:\d|%)/i.test(leadingWords(terms).join(" "));
}

/** Dice and their comment are one value, whatever words the comment has. */
export function withNotation(terms: readonly Term[]): Term[] {
  const [words, pairs] = wordsAndPairs(terms);
  return [...pairsFor({ notation: words.takeText() }), ...pairs];
}

function over(base: unknown, typed: Fields | undefined): unknown {
  if (!typed || Object.keys(typed).length === 0) return base;
  return base == null || isRecord(base) ? overlaid(base, typed) : base;
}

function withSeed(request: Fields, seed: string | undefined): Fields {
  return seed === undefined || "faces" in request ? request : { seed, ...request };
}

function requestOf({ ruleset, activity }: Subject, terms: readonly Term[], given: Given): ParsedRequest {
  const form = { ...formOf(activity), request: DICE_FIELDS, inline: ruleset };
  const { options, request, houseRules, sheets } = fill(form, withPhrasesRead(activity, terms));
  const bases = given.party ?? [given.character ?? { name: given.name ?? "Adventurer" }];
  const party = Array.from({ length: Math.max(bases.length, sheets.length) }, (_, index) =>
    over(bases[index], sheets[index]),
  );
  const who = given.party || party.length > 1 ? { party } : { character: party[0] };
  const whole = { ...who, options, ...withSeed(request, given.seed), houseRules: over(given.houseRules, houseRules) };
  const parsed = orThrow(parseRequest(ruleset, activity.id, whole));
  const full = withFullNames(parsed, options);
  if (JSON.stringify(full) === JSON.stringify(options)) return parsed;
  return orThrow(parseRequest(ruleset, activity.id, { ...whole, options: full }));
}

/** Of activities that share a name, the only one that these options and fields fit. */
function onlyRequest(subjects: readonly Subject[], terms: readonly Term[], given: Given): ParsedRequest {
  if (subjects.length === 1) return requestOf(subjects[0] as Subject, terms, given);
  const firm = subjects.filter(({ activity }) => !activity.replaceable);
  if (firm.length > 0 && firm.length < subjects.length) {
    const preferred = orRefusal(() => onlyRequest(firm, terms, given));
    if (!(preferred instanceof Refusal) || preferred.code !== "unknown-key") return orThrow(preferred);
  }
  const readings = subjects.map((subject) => orRefusal(() => requestOf(subject, terms, given)));
  const fitting = readings.filter((reading): reading is ParsedRequest => !(reading instanceof Refusal));
  const allowed = fitting.length > 1 ? fitting.filter((parsed) => !(quote(parsed) instanceof Refusal)) : fitting;
  if (allowed.length === 1) return allowed[0] as ParsedRequest;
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
export function readCommand(terms: readonly Term[], given: Given = {}, others: readonly string[] = []): Command {
  const [isRoll, notation] = takeWord(terms, "roll");
  if (isRoll && onlyHelp(notation)) return { kind: "help", help: ROLL_HELP };
  if (isRoll || isNotation(terms)) {
    const { options, request } = fill(ROLL, withNotation(notation));
    return { kind: "roll", request: { ...options, ...withSeed(request, given.seed) } };
  }
  const [isHelp, topic] = takeWord(terms, "help");
  const { odds, ruleset = given.ruleset, rest } = openingOf(topic);
  const known = knownSubjects(ruleset ? [ruleset] : RULESETS, given.houseRules);
  const named = takeSubjects(rest, known);
  const [subjects, pairs] = named[0].length > 0 ? named : takeImplied(rest, known);
  if (isHelp || onlyHelp(pairs) || (rest.length === 0 && !odds)) {
    return { kind: "help", help: helpFor(onlyHelp(rest) ? [] : rest, known, { prefix: given.prefix ?? "" }) };
  }
  if (subjects.length === 0) {
    throw unknownSubject(rest, known, ["help", "odds", "roll", ...RULESETS.map(({ id }) => id), ...others]);
  }
  return { kind: odds ? "odds" : "activity", parsed: onlyRequest(subjects, pairs, given) };
}
