import * as z from "zod";
import { mapField } from "../../engine/hex/schema.ts";
import { integer } from "../../engine/input/fields.ts";
import { bare, metaOf, type Schema } from "../../engine/input/schemas.ts";
import { findNamed, namedTwice } from "../../engine/names.ts";
import { malformed, orThrow, pastLimit } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { readHouseRules } from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { listed, quoted } from "../../engine/words.ts";
import { importPrices } from "../../importers/index.ts";
import { save } from "../characters/find.ts";
import { nextGroup, recordGroup } from "../characters/groups.ts";
import type { Town } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { record } from "../log/ledger.ts";
import { type Call, operation } from "../operation.ts";
import { stop } from "../refusals.ts";
import { fields, type Policy, policy, towns } from "../state.ts";
import type { Unfinished } from "../steps.ts";
import { merged } from "../storage/patch.ts";
import { readStanding } from "../travel/places.ts";

const TITLES: Readonly<Record<string, string>> = {
  timeZone: "time zone",
  houseRules: "house rules",
  standing: "standing values",
  showMap: "who sees the map",
};

/** The GM's tables and the workings of custom activities hold surprises. */
function isHidden(schema: Schema): boolean {
  const { def } = bare(schema)._zod;
  const { control } = metaOf(schema);
  return (
    control === "table" ||
    control === "activities" ||
    (def.type === "object" && Object.values(def.shape).some(isHidden))
  );
}

function openRules({ rulings }: Ruleset, houseRules: Fields): Fields {
  return Object.fromEntries(Object.entries(houseRules).filter(([key]) => !isHidden(rulings[key]?.schema as Schema)));
}

export const settings = operation({
  who: "member",
  route: "GET /settings",
  summary: "Read the settings",
  answer: "The settings. Players get no tables, standing values or hidden map.",
  input: z.strictObject({}),
  reads: true,
  run({ store: { state, ruleset }, seesSecrets }) {
    const held = state.get("policy");
    return {
      ...held,
      day: state.get("calendar").day,
      towns: state.get("towns"),
      houseRules: seesSecrets ? state.get("houseRules") : openRules(ruleset, state.get("houseRules")),
      standing: seesSecrets ? state.get("standing") : {},
      map: seesSecrets || held.showMap ? state.get("map") : null,
    };
  },
});

/** For the Worker, which makes catalogue entries of the custom activities. */
export const rulesInForce = operation({
  who: "member",
  summary: "Read the house rules in full",
  input: z.strictObject({}),
  reads: true,
  run: ({ store }) => ({ ruleset: store.ruleset.id, houseRules: store.state.get("houseRules") }),
});

/** What has accrued under the old clock is kept, and the new one starts from now. */
function settleAccrual(call: Call, after: Policy): Unfinished | undefined {
  const clock = ({ accrual, timeZone }: Policy): string => JSON.stringify(accrual && [accrual, timeZone]);
  if (clock(call.store.state.get("policy")) === clock(after)) return undefined;
  const group = nextGroup(call, undefined);
  // The other changes have been checked by now, and are made with the last group.
  if (group.next !== undefined) call.store.state.unstage();
  for (const character of group.characters) save(call, { ...character, accruedAt: call.now });
  if (group.next === undefined) return undefined;
  const summary = `What has accrued so far is kept for ${group.names}.`;
  return recordGroup(call, group, { kind: "settings", title: "Accrual", summary }) as Unfinished;
}

function changeHouseRules({ store: { state, ruleset } }: Call, changes: Fields): void {
  const known = Object.keys(ruleset.rulings);
  const respelt = Object.entries(changes).map(([key, value]) => [findNamed(known, key) ?? key, value]);
  const houseRules = orThrow(readHouseRules(ruleset, merged(state.get("houseRules"), Object.fromEntries(respelt))));
  if (JSON.stringify(houseRules).length > CAMPAIGN_LIMITS.houseRules) {
    stop(pastLimit(`A campaign's house rules come to at most ${CAMPAIGN_LIMITS.houseRules / 1024} KB.`, "houseRules"));
  }
  state.set("houseRules", houseRules);
}

function checkTowns(list: Town[]): Town[] {
  const twice = namedTwice(list);
  return twice ? stop(malformed("invalid-value", `The town ${quoted(twice.name)} is listed twice.`, "towns")) : list;
}

export const changeSettings = operation({
  who: "gm",
  route: "PATCH /settings",
  summary: "Change settings: approval, accrual, the day, towns, house rules, standing values, the map",
  answer: "Its entry.",
  input: policy.partial().extend({
    day: integer(0, 10_000_000).optional(),
    towns: towns.optional().meta({ description: "Replaces the list." }),
    houseRules: fields.optional().meta({ description: "Changed key by key. null restores a default." }),
    standing: fields.optional().meta({ description: "GM-owned options that hold for everyone. null removes one." }),
    map: mapField.nullable().optional(),
    prices: z.string().optional().meta({ description: "A pasted price list, which replaces the house rule `prices`." }),
  }),
  example: { houseRules: { learnLowestDc: 12 }, accrual: { every: "week", cap: 2 } },
  run(call, input) {
    const { store } = call;
    const { state } = store;
    const { day, towns: list, houseRules, standing, map, prices, ...rest } = input;
    const changed = Object.keys(input).map((key) => TITLES[key] ?? key);
    if (changed.length === 0) stop(malformed("missing-field", "Give a setting to change."));
    if (day !== undefined) state.set("calendar", { day, start: day });
    if (list) state.set("towns", checkTowns(list));
    if (houseRules) changeHouseRules(call, houseRules);
    const pasted = prices === undefined ? undefined : orThrow(importPrices(prices, { ruleset: store.ruleset.id }));
    if (pasted) changeHouseRules(call, { prices: pasted.rows });
    if (standing) state.set("standing", merged(state.get("standing"), readStanding(store, standing, "standing")));
    if (map !== undefined) state.set("map", map);
    const after = { ...state.get("policy"), ...rest };
    const unfinished = settleAccrual(call, after);
    if (unfinished) return unfinished;
    if (Object.keys(rest).length > 0) state.set("policy", after);
    const summary = `${call.member.name} changes the settings: ${listed(changed)}.`;
    return record(call, { kind: "settings", title: "Settings", summary, story: pasted?.warnings });
  },
});
