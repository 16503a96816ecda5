import { hexName, readHex } from "../../engine/hex/hex.ts";
import { describeValue } from "../../engine/input/describe.ts";
import { metaOf, type Schema } from "../../engine/input/schemas.ts";
import { findNamed, keyFor, lookUp } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import type { Activity, Options } from "../../engine/run/activity.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { clipped, listed, namesOf, verbFor } from "../../engine/words.ts";
import type { Ref } from "../contract.ts";
import type { EntryDraft } from "../log/write.ts";
import type { CharacterState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { knownNameOf, townAt, whereaboutsOf } from "../travel/whereabouts.ts";
import { isGmOption, splitOptions } from "./gm-options.ts";
import type { ActionTerms, GmChanges } from "./terms.ts";

const MAX_MAIN_OPTION = 120;

function optionInWords(activity: Activity, key: string, value: unknown): string {
  return value == null ? "not given" : describeOption(activity.options.shape, key, value).values.join("; ");
}

/** Options in which a goal that was given as a hex has its name, if players know it. */
export function withGoalNamed(store: Store, { journey }: Activity, options: Options): Options {
  const key = journey && keyFor(options, journey.to);
  const hex = key && readHex(`${options[key]}`);
  const label = hex && knownNameOf(store, hexName(hex));
  return key && label ? { ...options, [key]: label } : options;
}

/** For the GM alone: where a journey is to go, if players don't know that place by its name. */
export function sayHiddenGoal(
  store: Store,
  entry: Pick<EntryDraft, "activity" | "options" | "gmOptions">,
): string | undefined {
  const key = store.ruleset.activities.find(({ id }) => id === entry.activity)?.journey?.to;
  const hex = key && readHex(`${lookUp({ ...entry.options, ...entry.gmOptions }, key)}`);
  if (!hex || knownNameOf(store, hexName(hex))) return undefined;
  const name = townAt(store, hexName(hex))?.name ?? store.map?.listed.get(hex)?.label;
  return name && `The goal is ${name}, which players can't see.`;
}

/** Of things that have a name, such as items, it gives only that and how many. */
function optionInBrief(activity: Activity, key: string, value: unknown): string {
  const names = [value].flat().map((one) => {
    const [name, quantity] = isRecord(one) ? [lookUp(one, "name"), lookUp(one, "quantity") ?? 1] : [];
    return name ? describeItem({ name: `${name}`, quantity: Number(quantity) }) : optionInWords(activity, key, one);
  });
  return clipped(listed(names), MAX_MAIN_OPTION);
}

/** The summary of an action that has not been rolled. It gives only the main option: `requestedLines` has them all. */
export function waitingSummary(activity: Activity, characters: readonly Ref[], options: Options): string {
  const { title, journey, shop } = activity;
  const trades = (shop ? ["sell", "buy"] : []).flatMap((verb) => {
    const goods = optionInBrief(activity, verb, lookUp(options, verb) ?? []);
    return goods ? `${verb} ${goods}` : [];
  });
  if (trades.length > 0) return `${namesOf(characters)} ${verbFor(characters, "want")} to ${trades.join(", and to ")}.`;
  const main = journey
    ? [journey.to, journey.direction, journey.count].find((key) => lookUp(options, key) != null)
    : activity.main;
  const value = main && lookUp(options, main);
  const detail = main && value != null ? ` (${optionInBrief(activity, main, value)})` : "";
  return `${namesOf(characters)}: ${title}${detail}.`;
}

/** The defaults that a form shows for the options that a request leaves out, such as how a party travels. */
function describedDefaults(activity: Activity, options: Options): Options {
  const defaults = Object.entries<Schema>(activity.options.shape).map(
    ([key, schema]) => [key, metaOf(schema)] as const,
  );
  const shown = defaults.filter(
    ([key, meta]) => meta.default !== undefined && !meta.advanced && lookUp(options, key) == null,
  );
  // In a campaign a journey halts by default.
  return Object.fromEntries(shown.map(([key, meta]) => [key, key === activity.journey?.halt || meta.default]));
}

/** Every member can read these lines, so they leave out the options that only the GM may give. */
export function requestedLines(
  store: Store,
  activity: Activity,
  [leader]: readonly CharacterState[],
  { options = {}, repeat = 1, fromStash }: ActionTerms,
): string[] {
  const setsOut = activity.journey !== undefined && leader?.where.kind !== "journey";
  const shown = {
    ...(setsOut && describedDefaults(activity, options)),
    ...withGoalNamed(store, activity, splitOptions(activity, options).options),
  };
  const lines = Object.entries(shown).flatMap(([key, value]) => {
    const { title, values } = describeOption(activity.options.shape, key, value);
    return values.map((words) => `${title}: ${words}`);
  });
  const where = activity.journey && leader && whereaboutsOf(store, leader);
  if (where) lines.unshift(`${setsOut ? "Sets out" : "Goes on"}: now ${where}`);
  if (fromStash) lines.push("Paid from the stash");
  return repeat > 1 ? [...lines, `Repeat: up to ${repeat} times, at the full cost each time`] : lines;
}

/** Lists the player's options that the GM replaced or removed on approval. */
export function amendedLines(activity: Activity, asked: Options = {}, { options = {} }: GmChanges = {}): string[] {
  return Object.entries(options).flatMap(([key, value]) => {
    const [from, to] = [optionInWords(activity, key, lookUp(asked, key)), optionInWords(activity, key, value)];
    if (from === to || isGmOption(activity, key)) return [];
    return `${describeOption(activity.options.shape, key, value).title}: ${from} → ${to}`;
  });
}

/** Returns the title and the value of an option in words. The option's name may be typed in any spelling. */
function describeOption(
  shape: Readonly<Record<string, Schema>>,
  key: string,
  value: unknown,
): { title: string; values: string[] } {
  const schema = shape[findNamed(Object.keys(shape), key) ?? key];
  const values = Array.isArray(value) && value.some(isRecord) ? value.map((entry) => [entry]) : [value];
  return { title: (schema && metaOf(schema).title) ?? key, values: values.map((each) => describeValue(schema, each)) };
}
