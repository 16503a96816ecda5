import { lookUp } from "../../engine/names.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";
import { clipped, namesOf } from "../../engine/words.ts";
import type { GmChanges } from "../approvals/proposals.ts";
import { describeOption } from "../approvals/wording.ts";
import type { Ref } from "../contract.ts";
import { isGmOption, splitOptions } from "./owned-options.ts";
import type { ActionTerms } from "./prepare.ts";

const MAX_MAIN_OPTION = 120;

function optionInWords(activity: Activity, key: string, value: unknown): string {
  return value == null ? "not given" : describeOption(activity.options.shape, key, value).values.join("; ");
}

/** The summary of an action that has not been rolled. It gives only the main option: `requestedLines` has them all. */
export function waitingSummary(activity: Activity, characters: readonly Ref[], options: Fields): string {
  const { main, title } = activity;
  const value = main && lookUp(options, main);
  const detail = main && value != null ? ` (${clipped(optionInWords(activity, main, value), MAX_MAIN_OPTION)})` : "";
  return `${namesOf(characters)}: ${title}${detail}.`;
}

/** Every member can read these lines, so they leave out the options that only the GM may give. */
export function requestedLines(activity: Activity, { options = {}, repeat = 1 }: ActionTerms): string[] {
  const lines = Object.entries(splitOptions(activity, options).options).flatMap(([key, value]) => {
    const { title, values } = describeOption(activity.options.shape, key, value);
    return values.map((words) => `${title}: ${words}`);
  });
  return repeat > 1 ? [...lines, `Repeat: up to ${repeat} times, at the full cost each time`] : lines;
}

/** Lists the player's options that the GM replaced or removed on approval. */
export function amendedLines(activity: Activity, asked: Fields = {}, { options = {} }: GmChanges = {}): string[] {
  return Object.entries(options).flatMap(([key, value]) => {
    const [from, to] = [optionInWords(activity, key, lookUp(asked, key)), optionInWords(activity, key, value)];
    if (from === to || isGmOption(activity, key)) return [];
    return `${describeOption(activity.options.shape, key, value).title}: ${from} → ${to}`;
  });
}
