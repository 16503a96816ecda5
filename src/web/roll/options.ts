import { useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import { startingOptions } from "../activity/attempt.ts";
import { fieldsOf, isTownOption } from "../form/schema.ts";
import { stored, useStored } from "../store/stored.ts";

/** What the GM says of the town, which holds from one activity there to the next. */
function townFacts({ place, options }: ActivityEntry, values: Fields): Fields {
  const facts = fieldsOf(options).filter(([, field]) => isTownOption(field));
  return place === "town" ? Object.fromEntries(facts.map(([key]) => [key, values[key]])) : {};
}

/** Each activity's form keeps what was typed in it while another is looked at. */
export function useOptions(
  ruleset: string,
  activity: ActivityEntry,
  forSample: boolean,
): [Fields, (next: Fields) => void] {
  const [drafts, setDrafts] = useState<Record<string, Fields>>({});
  const cell = stored<Fields | null>(`town:${ruleset}`, { empty: null, isValid: isRecord });
  const town = useStored(cell);
  const key = `${activity.id}:${forSample}`;
  const draft = drafts[key] ?? startingOptions(activity, forSample);
  const change = (next: Fields): void => {
    setDrafts({ ...drafts, [key]: next });
    if (activity.place === "town") cell.update((now) => ({ ...now, ...townFacts(activity, next) }));
  };
  return [{ ...draft, ...townFacts(activity, town ?? activity.example) }, change];
}
