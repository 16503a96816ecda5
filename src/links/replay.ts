import * as z from "zod";
import { type Line, parseLine } from "../engine/dice/line.ts";
import { parseNotation } from "../engine/dice/notation.ts";
import { read } from "../engine/input/input.ts";
import { LIMITS } from "../engine/limits.ts";
import { malformed, Refusal } from "../engine/refusal.ts";
import { takingPart } from "../engine/run/activity.ts";
import { type FreeRoll, rollLine } from "../engine/run/free-roll.ts";
import { diceFields, findActivity, type ParsedRequest, readDiceInput } from "../engine/run/request.ts";
import type { House, HouseRules } from "../engine/run/ruleset.ts";
import { type Played, play, type Result, resultOf } from "../engine/run/run.ts";
import { namesOf } from "../engine/words.ts";
import { requestFor } from "../rules/index.ts";
import { canonicalJson, digestOf } from "./digest.ts";
import { unseal, versionOf } from "./envelope.ts";
import { VERSION_1_DEFAULTS, version1Digest } from "./version-1.ts";

export interface AppliedHouseRule {
  readonly id: string;
  readonly title: string;
  readonly value: unknown;
}

export interface Replay {
  readonly title: string;
  /** The rule set's title, or "Dice". */
  readonly kicker: string;
  readonly result: Result | FreeRoll;
  /** The house rules in the link that differ from the defaults. */
  readonly houseRules: readonly AppliedHouseRule[];
  /** The result is not the one that the link recorded. Either a rule has changed, or the link was made by hand. */
  readonly differs: boolean;
  /** The outcome that such a link recorded. Anyone can write a link, so this is only ever one of Interlude's words. */
  readonly firstOutcome?: string;
}

const BROKEN = malformed(
  "broken-link",
  "This link was cut off or altered, so its roll can't be shown. Ask for the whole link.",
);
const UNPLAYABLE = new Refusal(
  409,
  "rules-changed",
  "Today's rules can't replay this link. Either a rule has changed since it was made, or the link was edited.",
);

/** Links of versions 1 and 2 were rolled under these rules, which have since become house rules. */
const RULES_BEFORE_VERSION_3 = {
  routesLeaveMap: true,
  checkSales: false,
  timeIsDowntime: false,
  enchantsAnything: true,
  keepSurplusXp: true,
  highestLevel: 100,
};

const diceInput = z.union([
  z.string().transform((seed) => ({ seed })),
  z.array(z.number()).transform((faces) => ({ faces })),
]);
const rollContents = z.tuple([diceInput, z.int(), z.string(), z.string().max(LIMITS.notation).optional()]);
const activityContents = z.tuple(
  [diceInput, z.string(), z.number(), z.string(), z.string(), z.unknown(), z.unknown()],
  z.unknown(),
);

/** A refusal's own words may quote the link, so they are not passed on. */
function orUnplayable<T>(value: T | Refusal): T {
  if (value instanceof Refusal) throw UNPLAYABLE;
  return value;
}

/** Version 1 knew only formulas, in which "d66" has 66 sides and "-d20" is a negative d20. */
function lineOf(notation: string, version1: boolean): Line {
  if (!version1) return orUnplayable(parseLine(notation));
  const formula = orUnplayable(parseNotation(notation));
  return { times: 1, shown: formula.notation, formula };
}

function replayRoll([dice, total, notation, comment]: z.output<typeof rollContents>, version1: boolean): Replay {
  const checked = orUnplayable(readDiceInput(orUnplayable(read(z.object(diceFields), dice))));
  const result = orUnplayable(rollLine({ ...lineOf(notation, version1), comment }, checked));
  const differs = result.total !== total;
  const firstOutcome = differs ? String(total) : undefined;
  return {
    title: `${result.notation} = ${result.total}`,
    kicker: "Dice",
    result,
    houseRules: [],
    differs,
    firstOutcome,
  };
}

function differencesFrom(defaults: House, values: HouseRules = {}): [id: string, value: unknown][] {
  return Object.entries(values).filter(([id, value]) => canonicalJson(value) !== canonicalJson(defaults[id]));
}

/** Whether the result is still what the defaults of version 1 give. */
function matchesVersion1Defaults(request: ParsedRequest, played: Played): boolean {
  const changed = differencesFrom(request.ruleset.defaultHouse, VERSION_1_DEFAULTS[request.ruleset.id]);
  if (changed.length === 0) return true;
  const house = { ...request.house, ...Object.fromEntries(changed), ...request.houseRules };
  const original = play({ ...request, house }, request.diceInput);
  return !(original instanceof Refusal) && digestOf(original) === digestOf(played);
}

function underEarlierRules(request: ParsedRequest): ParsedRequest {
  const house = { ...request.house, ...RULES_BEFORE_VERSION_3 };
  // A custom activity is built from the house rules.
  return { ...request, house, activity: orUnplayable(findActivity(request.ruleset, house, request.activity.id)) };
}

function replayActivity(contents: z.output<typeof activityContents>, version: number): Replay {
  const [dice, outcome, digest, rulesetId, activityId, sheets, options, repeat, houseRules] = contents;
  const sheetField = Array.isArray(sheets) ? "party" : "character";
  const body = { [sheetField]: sheets, options, houseRules, repeat: repeat || undefined, ...dice };
  const asked = orUnplayable(requestFor(rulesetId, activityId, body));
  const request = version < 3 ? underEarlierRules(asked) : asked;
  const played = orUnplayable(play(request, request.diceInput));
  const { activity, ruleset, party } = request;

  const matches =
    version === 1
      ? version1Digest(played) === digest && matchesVersion1Defaults(request, played)
      : digestOf(played) === digest;
  const differs = !matches || played.report.outcome !== outcome;
  const isBuiltInOutcome = ruleset.activities.includes(activity) && activity.outcomes.includes(outcome);
  return {
    title: `${namesOf(takingPart(activity, party))}: ${activity.title}`,
    kicker: ruleset.title,
    result: resultOf(request, played),
    houseRules: differencesFrom(ruleset.defaultHouse, request.houseRules).map(([id, value]) => ({
      id,
      title: ruleset.rulings[id]?.title ?? id,
      value,
    })),
    differs,
    firstOutcome: differs && isBuiltInOutcome ? outcome : undefined,
  };
}

/** Rolls a link's dice again. Throws a `Refusal` if the link is broken or today's rules refuse it. */
export function replay(token: string): Replay {
  const contents = unseal(token);
  const activity = activityContents.safeParse(contents);
  if (activity.success) return replayActivity(activity.data, versionOf(token));
  const roll = rollContents.safeParse(contents);
  if (roll.success) return replayRoll(roll.data, versionOf(token) === 1);
  throw BROKEN;
}
