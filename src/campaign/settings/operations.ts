import * as z from "zod";
import { hexName } from "../../engine/hex/hex.ts";
import { mapField } from "../../engine/hex/schema.ts";
import { count, integer, name } from "../../engine/input/fields.ts";
import { hasNamed } from "../../engine/names.ts";
import { merged } from "../../engine/records.ts";
import { malformed, orThrow, refuse } from "../../engine/refusal.ts";
import { listed } from "../../engine/words.ts";
import { importPrices } from "../../importers/index.ts";
import { type ActivityEntry, activityEntry } from "../../present/catalogue.ts";
import { dateOf } from "../../present/date.ts";
import { activeCharacters } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import type { Settings } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { visibleTo } from "../overview/visible.ts";
import { fields, type Policy, policy } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { checkKeepsDates, dayOfDate } from "../time/dates.ts";
import { withSchedule } from "../time/schedule.ts";
import { revealedHexes } from "../travel/fog.ts";
import { saveMap } from "../travel/map.ts";
import { readRollDefaults } from "../travel/roll-defaults.ts";
import { replaceTowns, townsField } from "../travel/towns.ts";
import { changeHouseRules } from "./house-rules.ts";

const TITLES: Readonly<Record<string, string>> = {
  timeZone: "time zone",
  houseRules: "house rules",
  standing: "roll defaults",
  showMap: "who sees the map",
};

export const settings = operation({
  who: "member",
  route: "GET /settings",
  summary: "Read the settings",
  answer: "The settings. Players get no tables, roll defaults or hidden map.",
  input: z.strictObject({}),
  reads: true,
  run(call): Settings {
    const { store } = call;
    const { state } = store;
    const visible = visibleTo(call);
    const { name, approval, timeZone, accrual, showMap, calendar = null } = state.get("policy");
    return {
      name,
      approval,
      timeZone,
      accrual,
      showMap,
      calendar,
      day: state.get("clock").day,
      towns: visible.towns(),
      houseRules: visible.houseRules(),
      standing: visible.rollDefaults(),
      map: visible.map(),
      hasMap: store.map !== undefined,
      mapEntry: state.lastEntryOf("map"),
      revealed: revealedHexes(store).map(hexName),
    };
  },
});

export const customActivities = operation({
  who: "member",
  route: "GET /activities",
  summary: "List the campaign's custom activities",
  answer: "`activities`, as the catalogue would list them.",
  input: z.strictObject({}),
  reads: true,
  run(call): { activities: ActivityEntry[] } {
    const builtIn = call.store.ruleset.activities;
    const custom = visibleTo(call)
      .activities()
      .filter((activity) => !builtIn.includes(activity));
    return { activities: custom.map(activityEntry) };
  },
});

/** When the schedule changes, characters keep what they have accrued, and the new schedule starts now. */
function restartAccrual(call: Call, after: Policy): void {
  const schedule = ({ accrual, timeZone }: Policy): string => JSON.stringify(accrual && [accrual, timeZone]);
  if (schedule(call.store.state.get("policy")) === schedule(after)) return;
  for (const character of activeCharacters(call))
    stageCharacter(call, withSchedule(character, { accruedAt: call.now }));
}

function changeDay(store: Store, day: number): void {
  const today = store.state.get("clock").day;
  if (day < today)
    throw refuse("day-runs-backward", `It is already day ${today}. To go back, undo the entries that moved it on.`);
  store.state.set("clock", { day, downtimeFrom: day });
}

const settingsChange = policy.partial().extend({
  day: integer(0, CAMPAIGN_LIMITS.lastDay).optional().meta({ title: "Day" }),
  date: name.optional().meta({ title: "Date", description: 'Sets the day by its date, such as "14 Thaw 1204".' }),
  renameDays: z.boolean().optional().meta({ description: "Accepts a calendar that renames days that have passed." }),
  towns: townsField.optional().meta({
    title: "Towns",
    description: "Replaces the list. A town keeps a hex or roll defaults that are left out.",
  }),
  houseRules: fields.optional().meta({ description: "Changed key by key, and part by part. null restores a default." }),
  standing: fields
    .optional()
    .meta({ description: "The roll defaults: values for the GM's options, such as danger. null removes one." }),
  map: mapField.nullable().optional(),
  mapEntry: count.optional().meta({
    description: "The `mapEntry` of the map that you edited. If the map has changed since, this is refused.",
  }),
  mapEdited: z.boolean().optional().meta({
    description: "It is the saved map with changes, so hexes stay revealed even where their land or name changed.",
  }),
  prices: z.string().optional().meta({ description: "A pasted price list, which replaces the house rule `prices`." }),
});

/** Refuses fields that contradict each other, or that mean nothing without another. */
function checkFieldsAgree(input: z.output<typeof settingsChange>): void {
  if (input.date !== undefined && input.day !== undefined)
    throw malformed("invalid-value", "Give a day or a date, but not both.", "date");
  if ((input.mapEdited ?? input.mapEntry) !== undefined && input.map === undefined)
    throw malformed("missing-field", "Give the edited map.", "map");
  if (input.renameDays && input.calendar === undefined)
    throw malformed("missing-field", "Give the calendar that renames days.", "calendar");
  if (input.prices !== undefined && hasNamed(Object.keys(input.houseRules ?? {}), "prices"))
    throw malformed("invalid-value", "Give the price list as text or as a house rule, but not both.", "prices");
}

export const changeSettings = operation({
  who: "gm",
  route: "PATCH /settings",
  summary: "Change settings: approval, accrual, the day, the calendar, towns, house rules, roll defaults, the map",
  answer: "Its entry.",
  input: settingsChange,
  example: { houseRules: { learnLowestDc: 12 }, accrual: { every: "week", cap: 2 } },
  run(call, input) {
    const { store } = call;
    const { state } = store;
    const { mapEntry, mapEdited, renameDays, ...changes } = input;
    const { day: number, date, towns, houseRules, standing, map, prices, ...ofPolicy } = changes;
    const changed = Object.keys(changes).map((key) => TITLES[key] ?? key);
    if (changed.length === 0) throw malformed("missing-field", "Give a setting to change.");
    checkFieldsAgree(input);
    const after = { ...state.get("policy"), ...ofPolicy };
    if (!renameDays) checkKeepsDates(store, ofPolicy.calendar);
    const day = date === undefined ? number : dayOfDate(store, date, after.calendar);
    if (day !== undefined) changeDay(store, day);
    const aboutMap = map === undefined ? [] : saveMap(store, map, { basedOn: mapEntry, isEdit: mapEdited });
    const aboutTowns = towns ? replaceTowns(call, towns) : [];
    if (houseRules) changeHouseRules(call, houseRules);
    const pasted = prices === undefined ? undefined : orThrow(importPrices(prices, { ruleset: store.ruleset.id }));
    if (pasted) changeHouseRules(call, { prices: pasted.rows });
    if (standing) state.set("standing", merged(state.get("standing"), readRollDefaults(store, standing, "standing")));

    restartAccrual(call, after);
    if (Object.keys(ofPolicy).length > 0) state.set("policy", after);
    const aboutDay = day === undefined ? [] : [`It is now ${dateOf(day, after.calendar)}.`];
    const summary = [
      `${call.member.name} changes the settings: ${listed(changed)}.`,
      ...aboutMap,
      ...aboutTowns,
      ...aboutDay,
    ].join(" ");
    return writeEntry(call, { kind: "settings", title: "Settings", summary, story: pasted?.warnings });
  },
});
