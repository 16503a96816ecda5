import { isRecord } from "../../engine/records.ts";
import { stored } from "./stored.ts";

type Draft<T> = [draft: T | undefined, setDraft: (draft: T | undefined) => void];

/** What has been typed into a form and not sent yet. It outlasts a reload. `scope` is the id of a table. */
export function useDraft<T>(scope: string, name: string): Draft<T> {
  const cell = stored<Record<string, T | undefined>>(`drafts:${scope}`, { empty: {}, isValid: isRecord });
  return [cell.get()[name], (draft) => cell.update((all) => ({ ...all, [name]: draft }))];
}

/** A draft that belongs to one subject, such as the characters who take part. Any other subject finds it empty. */
export function useDraftFor<T>(scope: string, name: string, subject: string): Draft<T> {
  const [kept, keep] = useDraft<{ subject: string; draft: T }>(scope, name);
  return [
    kept?.subject === subject ? kept.draft : undefined,
    (draft) => keep(draft === undefined ? undefined : { subject, draft }),
  ];
}
