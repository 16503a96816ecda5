import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Entry, EntryStatus, LogPage as FetchedPage } from "../../../campaign/contract.ts";
import { Disclosure } from "../../disclosure.tsx";
import { ActionButton } from "../../form/action-button.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { SearchBox, Select } from "../../form/widgets.tsx";
import { TYPING_DELAY_MS, useAnswer } from "../../hooks.ts";
import { Loading } from "../../shell/lazy.tsx";
import { LedgerRow } from "../../table/ledger-row.tsx";
import { timeOf } from "../../words.tsx";
import { EVERYONE, NamePicker, refsOf } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { type RequestFor, saveFile } from "../connection/client.ts";
import { mergedById, newestFirst } from "../connection/snapshot.ts";
import { type PageProps, useBoard } from "../context.ts";
import { EntryCard, marksOf } from "./entry.tsx";
import { Tally } from "./tally.tsx";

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
    <LedgerRow summary={entry.summary} status={entry.status} caption={caption}>
      <EntryCard entry={entry} />
    </LedgerRow>
  );
}

type Filter = Pick<RequestFor<"GET /log">, "character" | "status" | "q">;

interface PagesProps {
  first: FetchedPage;
  filter: Filter;
}

function Pages({ first, filter }: PagesProps): ComponentChildren {
  const { liveEntries, send } = useBoard();
  const { character, status, q } = filter;
  const [fetched, setFetched] = useState(first);
  const older = async (): Promise<void> => {
    const page = await send("GET /log", { ...filter, before: fetched.next, limit: PAGE });
    setFetched({ ...page, entries: [...fetched.entries, ...page.entries] });
  };
  // Only the server can tell whether a new entry matches a search.
  const isNew = (entry: Entry): boolean =>
    q === undefined &&
    entry.order >= ((fetched.next && fetched.entries.at(-1)?.order) || 0) &&
    (!character || entry.characters.some(({ id }) => id === character));
  const live = [...liveEntries.values()].filter(
    (entry) => isNew(entry) || fetched.entries.some(({ id }) => id === entry.id),
  );
  const entries = newestFirst(mergedById(fetched.entries, live)).filter((entry) => !status || entry.status === status);
  return (
    <>
      {entries.length === 0 && <p class="hint">{q ? "No entry has those words." : "Nothing yet."}</p>}
      <ol class="plain ledger">
        {entries.map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </ol>
      {fetched.next && <ActionButton work={older}>{q ? "Search further back" : "Older entries"}</ActionButton>}
    </>
  );
}

/** Fetched pages, overlaid with what comes in live. Key it by the log's version. */
function Log(filter: Filter): ComponentChildren {
  const { send } = useBoard();
  const fetchFirst = async (): Promise<PagesProps> => ({
    filter,
    first: await send("GET /log", { ...filter, limit: PAGE }),
  });
  const { answer, problem, askAgain } = useAnswer(JSON.stringify(filter), fetchFirst, filter.q ? TYPING_DELAY_MS : 0);
  if (!problem) return answer ? <Pages key={answer} {...answer} /> : <Loading />;
  return (
    <div class="row">
      <ProblemNote problem={problem} />
      <ActionButton work={askAgain}>Try again</ActionButton>
    </div>
  );
}

const STATUSES = [
  ["all", "All"],
  ["done", "Done"],
  ["pending", "Waiting"],
  ["declined", "Declined"],
  ["undone", "Undone"],
] as const;

export function LogPage({ at: [asked] }: PageProps): ComponentChildren {
  const { campaign, membership, logVersion, to } = useBoard();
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
          <SearchBox label="Search the log" value={search} onChange={setSearch} />
          <Disclosure label={status ? `Filter or download (only ${status} entries)` : "Filter or download"}>
            <NamePicker
              label="About"
              among={[EVERYONE, ...refsOf(campaign.characters)]}
              picked={[character ?? ""]}
              onPicked={([id = ""]) => location.replace(to("log", id))}
            />
            <Select
              label="Show"
              options={STATUSES}
              value={status ?? "all"}
              onChange={(next) => setStatus(next === "all" ? undefined : next)}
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
