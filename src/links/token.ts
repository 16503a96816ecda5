import type { LinkedInput } from "../engine/run/activity.ts";
import type { FreeRoll } from "../engine/run/free-roll.ts";
import type { ParsedRequest } from "../engine/run/request.ts";
import type { SheetInput } from "../engine/run/ruleset.ts";
import type { Played } from "../engine/run/run.ts";
import type { UsedFields } from "../engine/run/watching.ts";
import { digestOf } from "./digest.ts";
import { seal } from "./envelope.ts";
import { withoutUnreadRows } from "./tables.ts";

/** These are kept whether the rule read them or not, so that a link's sheet shows who the character is. */
const ALWAYS_KEPT = ["name", "level", "xp", "coins"];

function neededOfSheet(sheet: object, used: ReadonlySet<string> | undefined): SheetInput {
  const isNeeded = ([field, value]: [string, unknown]): boolean => {
    if (field === "notes" || (Array.isArray(value) && value.length === 0)) return false;
    return ALWAYS_KEPT.includes(field) || Boolean(used?.has(field));
  };
  return Object.fromEntries(Object.entries(sheet).filter(isNeeded));
}

function neededInput(request: ParsedRequest, played: Played, used: UsedFields): LinkedInput {
  const readRules = Object.entries(request.houseRules ?? {}).filter(([id]) => used.house.has(id));
  const input = { options: request.typedOptions, houseRules: Object.fromEntries(readRules) };
  const { options, houseRules } = request.activity.slim?.(input, played.report.details) ?? input;
  return { options, houseRules: withoutUnreadRows(request, houseRules) };
}

/** Holds [seed or faces, outcome, digest, rule set, activity, sheet or sheets, options, repeat, house rules]. */
export function activityToken(request: ParsedRequest, played: Played, used: UsedFields): string | undefined {
  const { diceInput } = request;
  const sheets = request.party.map((sheet, index) => neededOfSheet(sheet, used.sheets[index]));
  const { options, houseRules } = neededInput(request, played, used);
  return seal([
    "seed" in diceInput ? diceInput.seed : diceInput.faces,
    played.report.outcome,
    digestOf(played),
    request.ruleset.id,
    request.activity.id,
    request.alone ? sheets[0] : sheets,
    options,
    request.repeat ?? 0,
    houseRules,
  ]);
}

/** Holds [seed or faces, total, notation], and the comment if there is one. */
export function rollToken({ seed, rolls, total, notation, comment }: FreeRoll): string | undefined {
  return seal([seed ?? rolls.flatMap(({ faces }) => faces), total, notation, ...(comment ? [comment] : [])]);
}
