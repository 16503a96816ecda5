import { read } from "../../engine/input/input.ts";
import { didYouMean, hasNamed, sameName } from "../../engine/names.ts";
import { malformed, Refusal } from "../../engine/refusal.ts";
import type { Options } from "../../engine/run/activity.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import { quoted } from "../../engine/words.ts";
import { type GmOption, gmOptionsOf } from "../actions/gm-options.ts";
import type { Store } from "../storage/store.ts";

const OF_A_PLACE = ["town", "townLevel", "hex", "at"];

function optionsWithDefaults({ ruleset, house }: Store): GmOption[] {
  return activitiesOf(ruleset, house)
    .filter((activity) => !activity.gm)
    .flatMap(gmOptionsOf)
    .filter((option) => !option.ofJourney && !hasNamed(OF_A_PLACE, option));
}

/** Checks roll defaults. Each must suit an option that the GM owns. null is let through, for whoever merges them. */
export function readRollDefaults(store: Store, typed: Options, root: string): Options {
  const options = optionsWithDefaults(store);
  const values = Object.entries(typed).map(([key, value]) => {
    const namesakes = options.filter((option) => sameName(option, key));
    const field = `${root}.${namesakes[0]?.name ?? key.slice(0, 60)}`;
    if (!namesakes[0] && value !== null) {
      const advice = didYouMean(key, root === "place" ? [...OF_A_PLACE, ...options] : options);
      throw malformed("unknown-key", `${root} has no field ${quoted(key)}.${advice}`, field);
    }
    const readings = value === null ? [null] : namesakes.map(({ schema }) => read(schema, value, field));
    if (readings.every((reading) => reading instanceof Refusal)) throw readings[0];
    return [namesakes[0]?.name ?? key, value];
  });
  return Object.fromEntries(values);
}
