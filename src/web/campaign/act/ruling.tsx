import type { ComponentChildren } from "preact";
import type { Entry } from "../../../campaign/contract.ts";
import { changedFields } from "../../form/values.ts";
import type { Attempt } from "../../table/table.ts";
import { type PageProps, useBoard } from "../context.ts";
import { EntryCard } from "../log/entry.tsx";
import { useEntries } from "../log/result.tsx";
import { CampaignActivityForm } from "./form.tsx";

function Ruling({ entry }: { entry: Entry }): ComponentChildren {
  const { campaign, activities, send } = useBoard();
  const asked = { ...entry.options, ...entry.gmOptions };
  const activity = activities.find(({ id }) => id === entry.activity);
  if (!activity) return <p class="notice">That activity is no longer in the house rules. Decline it on the board.</p>;
  const approve = ({ options, faces, free }: Attempt): Promise<Entry> =>
    send("POST /approve", { entry: entry.id, options: changedFields(asked, options), faces, free });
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
  const [entry] = useEntries([Number(id)]);
  return (
    <div class="narrow">
      {entry?.status === "pending" ? <Ruling key={id} entry={entry} /> : entry && <EntryCard entry={entry} fresh />}
    </div>
  );
}
