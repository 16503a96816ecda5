import { useState } from "preact/hooks";
import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { withKey } from "../values.ts";
import { stored } from "./stored.ts";

/**
 * What has been typed into a form and not sent yet. It outlasts a change of view and a reload.
 * `scope` is a rule set's or a campaign's id. With no `name`, it is kept only while the form is shown.
 */
export function useDraft<T>(
  scope: string,
  name: string | undefined,
): [draft: T | undefined, setDraft: (draft: T | undefined) => void] {
  const cell = stored<Fields>(`drafts:${scope}`, { empty: {}, isValid: isRecord });
  const [unnamed, setUnnamed] = useState<T>();
  if (name === undefined) return [unnamed, setUnnamed];
  return [cell.get()[name] as T | undefined, (draft) => cell.update((all) => withKey(all, name, draft))];
}

/** A draft that belongs to one subject, such as the characters who take part. Any other subject finds it empty. */
export function useDraftFor<T>(
  scope: string,
  name: string,
  subject: string,
): [draft: T | undefined, setDraft: (draft: T | undefined) => void] {
  const [kept, keep] = useDraft<{ subject: string; draft: T }>(scope, name);
  return [
    kept?.subject === subject ? kept.draft : undefined,
    (draft) => keep(draft === undefined ? undefined : { subject, draft }),
  ];
}
