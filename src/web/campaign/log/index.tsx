import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { EntryStatus } from "../../../campaign/contract.ts";
import { SchemaField } from "../../form/index.tsx";
import { EVERYONE, NamePicker, refsOf } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useSession } from "../session.ts";
import { Log } from "./list.tsx";
import { Tally } from "./tally.tsx";

const STATUS = { enum: ["all", "done", "pending", "declined", "undone"], default: "all" };

export function LogPage({ at: [asked] }: PageProps): ComponentChildren {
  const { campaign, logVersion, to } = useSession();
  const [status, setStatus] = useState<EntryStatus>();
  const character = campaign.characters.find(({ id }) => id === asked)?.id;
  return (
    <div class="columns">
      <Panel title="The log">
        <div class="row spread filters">
          <NamePicker
            label="About"
            among={[EVERYONE, ...refsOf(campaign.characters)]}
            picked={[character ?? ""]}
            onPicked={([id = ""]) => location.replace(to("log", id))}
          />
          <SchemaField
            schema={STATUS}
            label="Show"
            path="status"
            value={status}
            onChange={(next) => setStatus(next === "all" ? undefined : (next as EntryStatus))}
          />
        </div>
        <Log key={`${logVersion} ${character} ${status}`} character={character} status={status} />
      </Panel>
      <Panel title="Do the dice hate us?" hint="Every face that the server has rolled in the open.">
        <Tally />
      </Panel>
    </div>
  );
}
