import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Taken } from "../../../campaign/menu/contract.ts";
import { mergedById } from "../connection/snapshot.ts";
import { type PageProps, useBoard, waitingForMe } from "../context.ts";
import { EntryCard } from "../log/entry.tsx";
import { useEntries } from "../log/result.tsx";
import { waitInWords } from "../words.ts";
import { AnswerButton, WaitingCard } from "./waiting.tsx";

/** The requests that wait. One that is answered here turns into its result, in the same place. */
export function QueuePage({ at: [answeredIds = ""] }: PageProps): ComponentChildren {
  const board = useBoard();
  const { campaign, menu, to } = board;
  const [taken, setTaken] = useState<Taken>({ entries: [], notes: [] });
  const ids = answeredIds.split("-").filter(Boolean).map(Number);
  const answered = useEntries(ids, taken.entries);
  const onTaken = (next: Taken): void => {
    setTaken({ ...next, entries: mergedById(taken.entries, next.entries) });
    location.replace(to("waiting", [...new Set([...ids, ...next.entries.map(({ id }) => id)])].join("-")));
  };

  const mine = waitingForMe(board);
  const all = mergedById(campaign.pending, answered).toSorted((a, b) => a.id - b.id);
  const others = all.filter(({ id }) => !mine.includes(id) && !ids.includes(id));
  const approveAll = menu?.offers.find(({ name }) => name === "approve-all");
  const onAllTaken = ({ entries, notes }: Taken): void => {
    const included = [approveAll?.body.entries].flat();
    const skipped = campaign.pending.filter(({ id }) => !included.includes(id));
    onTaken({
      entries,
      notes: [...notes, ...skipped.map((entry) => `Skipped: ${entry.summary} ${waitInWords(entry)}`)],
    });
  };
  return (
    <div class="stack narrow">
      <div class="row spread">
        <h3>Waiting for you</h3>
        {approveAll && <AnswerButton offer={approveAll} onTaken={onAllTaken} />}
      </div>
      {taken.notes.map((note) => (
        <p key={note} class="notice" role="status">
          {note}
        </p>
      ))}
      {all.map(
        (entry) =>
          !others.includes(entry) &&
          (entry.status === "pending" ? (
            <WaitingCard key={entry.id} entry={entry} onTaken={onTaken} />
          ) : (
            <EntryCard key={entry.id} entry={entry} fresh={entry.id === ids.at(-1) && taken.notes.length === 0} />
          )),
      )}
      {menu && mine.length === 0 && <p>Nothing {ids.length > 0 && "more"} waits for you.</p>}
      {menu && others.length > 0 && <h3>Waiting for others</h3>}
      {menu && others.map((entry) => <WaitingCard key={entry.id} entry={entry} onTaken={onTaken} />)}
      {campaign.pendingTotal > campaign.pending.length && (
        <p class="notice">
          {campaign.pendingTotal - campaign.pending.length} more are waiting. <a href={to("log")}>The log</a> has them.
        </p>
      )}
    </div>
  );
}
