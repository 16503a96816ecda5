import type { ComponentChildren } from "preact";
import type { Entry } from "../../../campaign/contract.ts";
import { asProblem, Problem } from "../../api.ts";
import { ignoreSecondClick, useAnswer } from "../../hooks.ts";
import { type PageProps, useBoard } from "../context.ts";
import { EntryCard } from "./entry.tsx";

/** The latest version of each entry, so that a request turns into its result. `known` is used until they are fetched. */
export function useEntries(ids: readonly number[], known: readonly Entry[] = []): Entry[] {
  const { liveEntries, logVersion, send } = useBoard();
  const missing = ids.filter((id) => !liveEntries.has(id));
  const { answer } = useAnswer(missing.length > 0 ? `${missing} ${logVersion}` : undefined, () =>
    Promise.all(missing.map((entry) => send("GET /log/{entry}", { entry }).catch(asProblem))),
  );
  const fetched = answer?.flatMap((entry) => (entry instanceof Problem ? [] : entry)) ?? [];
  return ids.flatMap((id) => {
    const versions = [liveEntries.get(id), ...fetched, ...known].flatMap((entry) => (entry?.id === id ? entry : []));
    // An answer can arrive before the live feed does, and an entry never goes back to waiting.
    return versions.find(({ status }) => status !== "pending") ?? versions[0] ?? [];
  });
}

/** The last screen that was neither a form nor a result. */
export const lastScreen: { address?: string } = {};

/** The entries that the address names, and the way back to where the member was. */
export function ResultPage({ at: [ids = ""] }: PageProps): ComponentChildren {
  const { to } = useBoard();
  const entries = useEntries(ids.split("-").filter(Boolean).map(Number));
  const notes: string[] = history.state?.notes ?? [];
  return (
    <div class="stack narrow">
      {notes.map((note) => (
        <p key={note} class="notice">
          {note}
        </p>
      ))}
      {entries.map((entry, index) => (
        <EntryCard key={entry.id} entry={entry} fresh={index === 0} />
      ))}
      <div class="pinned on-paper">
        <a
          class="button primary go"
          href={lastScreen.address?.startsWith(to()) ? lastScreen.address : to()}
          onClick={ignoreSecondClick}
        >
          Done
        </a>
      </div>
    </div>
  );
}
