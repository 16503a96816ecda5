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
