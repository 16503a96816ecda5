import { crc32 } from "node:zlib";
import type { Fields, LinkedInput } from "../engine/run/activity.ts";
import type { FreeRoll } from "../engine/run/free-roll.ts";
import type { ParsedRequest } from "../engine/run/request.ts";
import type { Played } from "../engine/run/run.ts";
import type { UsedFields } from "../engine/run/watching.ts";
import { seal } from "./envelope.ts";

/** Kept whether the rule read them or not, so that a link's sheet shows who it is. */
const ALWAYS = ["name", "level", "xp", "coins"];

function neededOfSheet(sheet: object, used: Set<string>): Fields {
  for (const field of ALWAYS) used.add(field);
  const kept: Fields = {};
  for (const field in sheet) {
    const value = (sheet as Fields)[field];
    if (used.has(field) && field !== "notes" && !(Array.isArray(value) && value.length === 0)) kept[field] = value;
  }
  return kept;
}

function neededRules(houseRules: Fields | undefined, used: ReadonlySet<string>): Fields {
  return houseRules ? Object.fromEntries(Object.entries(houseRules).filter(([key]) => used.has(key))) : {};
}

/** Covers what happened and none of the wording, which is free to change. */
export function digestOf({ report, effects }: Played): number {
  let facts = report.outcome;
  for (const { total, success } of report.rolls) facts += `,${total}${success ? "+" : ""}`;
  for (const effect of effects) {
    const value = "amount" in effect ? effect.amount : "value" in effect ? effect.value : undefined;
    facts += `;${effect.field}${typeof value === "object" || value === undefined ? "" : value}`;
  }
  return crc32(facts);
}

/** Version 1 holds [seed or faces, outcome, digest, rule set, activity, sheet or sheets, options, repeat, house rules]. */
export function activityToken(order: ParsedRequest, played: Played, used: UsedFields): string | undefined {
  const { activity, diceInput } = order;
  const sheets = order.party.map((sheet, seat) => neededOfSheet(sheet, used.sheets[seat] as Set<string>));
  const whole: LinkedInput = { options: order.typedOptions, houseRules: neededRules(order.houseRules, used.house) };
  const { options, houseRules } = activity.slim?.(whole, played.report.details) ?? whole;
  const contents = [
    "seed" in diceInput ? diceInput.seed : diceInput.faces,
    played.report.outcome,
    digestOf(played),
    order.ruleset.id,
    activity.id,
    order.alone ? sheets[0] : sheets,
    options,
  ];
  if (order.repeat || Object.keys(houseRules).length > 0) return seal([...contents, order.repeat ?? 0, houseRules]);
  return seal(contents);
}

/** Version 1 holds [seed or faces, total, notation]. */
export function rollToken({ seed, rolls, total, notation }: FreeRoll): string | undefined {
  return seal([seed ?? rolls[0]?.faces, total, notation]);
}
