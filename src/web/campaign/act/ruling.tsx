import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../../campaign/contract.ts";
import type { Attempt } from "../../activity/attempt.ts";
import { Problem } from "../../api.ts";
import { ProblemNote } from "../../form/problem.tsx";
import { useAnswer } from "../../hooks.ts";
import { changedFields } from "../../values.ts";
import { type PageProps, useBoard } from "../context.ts";
import { LatestEntry } from "../log/result.tsx";
import { CampaignActivityForm } from "./form.tsx";

function Ruling({ entry, onDone }: { entry: Entry; onDone(entry: Entry): void }): ComponentChildren {
  const { campaign, activities, send } = useBoard();
  const asked = { ...entry.options, ...entry.gmOptions };
  const activity = activities.find(({ id }) => id === entry.activity);
  if (!activity) return <p class="notice">That activity is no longer in the house rules. Decline it on the board.</p>;
  const approve = ({ options, faces, free }: Attempt): Promise<Entry | Problem> =>
    send("POST /approve", { entry: entry.id, options: changedFields(asked, options), faces, free: free === true });
  return (
    <CampaignActivityForm
      activity={activity}
      party={entry.characters.flatMap(({ id }) => campaign.characters.find((view) => view.id === id) ?? [])}
      initial={asked}
      draftName={`ruling:${entry.id}`}
      hidden={(key) => ["repeat", "open", "note"].includes(key)}
      ruling
      verb="Approve"
      submit={approve}
      onDone={onDone}
    >
      <p class="notice">
        {entry.summary} Asked by {entry.by.name}
        {entry.note ? `: ${entry.note}` : "."}
      </p>
    </CampaignActivityForm>
  );
}

/** The GM approves an action with options, or dice, of their own. */
export function RulingPage({ at: [id] }: PageProps): ComponentChildren {
  const { liveEntries, send, to } = useBoard();
  const [done, setDone] = useState<Entry>();
  const { answer } = useAnswer(id, () => send("GET /log/{entry}", { entry: Number(id) }));
  if (!answer || answer instanceof Problem) return <ProblemNote problem={answer} />;
  const entry = done?.id === answer.id ? done : (liveEntries.get(answer.id) ?? answer);
  return (
    <div class="stack narrow">
      <a class="button quiet back" href={to("waiting")}>
        ‹ Waiting
      </a>
      {entry.status === "pending" ? (
        <Ruling key={entry.id} entry={entry} onDone={setDone} />
      ) : (
        <LatestEntry key={entry.id} made={entry} />
      )}
    </div>
  );
}
