import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { EntryStatus } from "../../../campaign/contract.ts";
import { Disclosure } from "../../disclosure.tsx";
import { SchemaField } from "../../form/index.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { EVERYONE, NamePicker, refsOf } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { saveFile } from "../connection/client.ts";
import { type PageProps, useSession } from "../session.ts";
import { Log } from "./list.tsx";
import { Tally } from "./tally.tsx";

const STATUS = {
  enum: ["all", "done", "pending", "declined", "undone"],
  labels: { pending: "Waiting" },
  default: "all",
};

export function LogPage({ at: [asked] }: PageProps): ComponentChildren {
  const { campaign, membership, logVersion, to } = useSession();
  const [status, setStatus] = useState<EntryStatus>();
  const [search, setSearch] = useState("");
  const view = campaign.characters.find(({ id }) => id === asked);
  const character = view?.id;
  return (
    <div class="columns">
      <Panel
        title={view ? `The log of ${view.character.name}` : "The log"}
        aside={
          <a class="button" href={to("recap")}>
            Recap
          </a>
        }
      >
        <div class="stack tight">
          <input
            type="search"
            aria-label="Search the log"
            placeholder="Search the log"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <Disclosure label={status ? `Filter or download (only ${status} entries)` : "Filter or download"}>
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
            <div class="row">
              <ActionButton
                work={() => saveFile(membership, `log.csv?character=${character ?? ""}`, `${campaign.name} log.csv`)}
              >
                Download as a spreadsheet
              </ActionButton>
            </div>
          </Disclosure>
        </div>
        <Log key={logVersion} character={character} status={status} q={search.trim() || undefined} />
      </Panel>
      <Panel title="Do the dice hate us?" hint="Every face that the server has rolled in the open.">
        <Tally />
      </Panel>
    </div>
  );
}
