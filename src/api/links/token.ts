import { crc32 } from "node:zlib";
import type { Fields, Linked } from "../../engine/activity.ts";
import type { FreeRoll } from "../../engine/free-roll.ts";
import type { Order } from "../../engine/request.ts";
import type { Played } from "../../engine/run.ts";
import { seal } from "./envelope.ts";

/** Kept whether the rule read them or not, so that a link's sheet shows who it is. */
const ALWAYS = new Set(["name", "level", "xp", "coins"]);

function needed(record: object, used: ReadonlySet<string>, always?: ReadonlySet<string>): Fields {
  const kept: Fields = {};
  for (const key in record) {
    if (used.has(key) || always?.has(key)) kept[key] = (record as Fields)[key];
  }
  return kept;
}

function neededOfSheet(sheet: object, used: ReadonlySet<string>): Fields {
  const kept = needed(sheet, used, ALWAYS);
  kept.notes = undefined;
  for (const key in kept) {
    const value = kept[key];
    if (Array.isArray(value) && value.length === 0) kept[key] = undefined;
  }
  return kept;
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
export function activityToken(order: Order, played: Played, used: ReadonlySet<string>): string | undefined {
  const { activity, chance } = order;
  const sheets = order.party.map((sheet) => neededOfSheet(sheet, used));
  const whole: Linked = { options: order.typedOptions, houseRules: needed(order.houseRules ?? {}, used) };
  const { options, houseRules } = activity.slim?.(whole, played.report.details) ?? whole;
  const contents = [
    "seed" in chance ? chance.seed : chance.faces,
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
