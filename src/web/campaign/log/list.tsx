import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Entry, LogPage } from "../../../campaign/contract.ts";
import { Problem } from "../../api.ts";
import { ProblemNote } from "../../form/problem.tsx";
import { useAction } from "../../hooks.ts";
import { HistoryRow } from "../../table/history.tsx";
import { timeOf } from "../../words.tsx";
import type { RequestFor } from "../connection/client.ts";
import { mergedById, newestFirst } from "../connection/snapshot.ts";
import { useSession } from "../session.ts";
import { EntryCard, marksOf } from "./entry.tsx";

const PAGE = 30;

function Row({ entry }: { entry: Entry }): ComponentChildren {
  const caption = (
    <>
      {marksOf(entry).map((mark) => (
        <span key={mark} class="badge">
          {mark}
        </span>
      ))}
      #{entry.id} · {entry.date ?? `Day ${entry.day}`} · {entry.by.name} · {timeOf(entry.at)}
    </>
  );
  return (
    <HistoryRow entry={entry} caption={caption}>
      <EntryCard entry={entry} />
    </HistoryRow>
  );
}

interface Props extends Pick<RequestFor<"GET /log">, "character" | "status"> {
  /** Only the latest few, and of those not what still waits. */
  latest?: number;
}

/** Fetched pages, overlaid with what comes in live. Key it by the filter and the log's version. */
export function Log({ character, status, latest }: Props): ComponentChildren {
  const { liveEntries, send, settingsVersion } = useSession();
  const [fetched, setFetched] = useState<LogPage>();
  const { run, busy, problem } = useAction();
  const older = (): Promise<void> =>
    run(async () => {
      const page = await send("GET /log", {
        character,
        status,
        before: fetched?.next,
        limit: latest ? 2 * latest : PAGE,
      });
      if (page instanceof Problem) return page;
      return setFetched({ entries: [...(fetched?.entries ?? []), ...page.entries], next: page.next });
    });
  useEffect(() => void (fetched ?? older()), [settingsVersion]);

  const belongs = (entry: Entry): boolean =>
    entry.order >= ((fetched?.next && fetched.entries.at(-1)?.order) || 0) &&
    (latest ? entry.status !== "pending" : !status || entry.status === status) &&
    (!character || entry.characters.some(({ id }) => id === character));
  const entries =
    fetched && newestFirst(mergedById(fetched.entries, liveEntries.values()).filter(belongs)).slice(0, latest);
  return (
    <>
      {entries?.length ? (
        <ol class="plain ledger">
          {entries.map((entry) => (
            <Row key={entry.id} entry={entry} />
          ))}
        </ol>
      ) : (
        !problem && <p class="hint">{entries ? "Nothing yet." : "Loading…"}</p>
      )}
      <ProblemNote problem={problem} />
      {(problem || (!latest && fetched?.next)) && (
        <button type="button" aria-busy={busy} onClick={older}>
          {problem ? "Try again" : "Older entries"}
        </button>
      )}
    </>
  );
}
