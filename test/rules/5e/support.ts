import { orThrow } from "../../../src/engine/refusal.ts";
import { quote } from "../../../src/engine/run/quote.ts";
import { odds, resolve } from "../../../src/index.ts";
import { requestFor } from "../../../src/rules/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";

const PURSE = 200_000;

/** She lives wretchedly, which is free, so that only an activity's own costs show. */
export const ann = (sheet = {}) => ({ name: "Ann", coins: { gp: PURSE }, lifestyle: "wretched", ...sheet });

/** The gp that someone has spent of the purse that they began with. */
export const paid = (who) => PURSE - cp(who) / 100;

const requestOf = (options, who, more) => ({ [Array.isArray(who) ? "party" : "character"]: who, options, ...more });

export const run = (activity, options, who = ann(), more = {}) =>
  resolve("5e", activity, requestOf(options, who, more));
export const refusal = (...request) => refusalOf(() => run(...request));
export const oddsOf = (activity, options, who) => odds("5e", activity, requestOf(options, who));

/** The plan as a campaign would quote it, for members with these days left. */
export function plan(activity, options, who, allowances = undefined) {
  return quote({ ...orThrow(requestFor("5e", activity, requestOf(options, who))), allowances });
}
