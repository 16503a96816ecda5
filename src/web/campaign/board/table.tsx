import type { ComponentChildren } from "preact";
import type { CharacterView, Stash } from "../../../campaign/contract.ts";
import { formatMoney, worth } from "../../../engine/sheet/money.ts";
import { capitalised, counted, grouped, listed } from "../../../engine/words.ts";
import { Projects } from "../../sheet/view.tsx";
import { Invite } from "../components/access-links.tsx";
import { useSearch } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { type Board, type PageProps, useBoard } from "../context.ts";
import { GmNotes, Upkeep } from "../ledger/notes.tsx";
import { Offers, useMenu } from "../menu/offers.tsx";
import { stashInWords, statusInWords, whereaboutsInWords } from "../words.ts";
import { AnswerButton } from "./waiting.tsx";

/** One party: where it is, its stash, its members and what can be done with it. */
export function PartyPage({ at: [asked] }: PageProps): ComponentChildren {
  const board = useBoard();
  const group = groupsOf(board).find(({ id = "" }) => id === (asked ?? ""));
  const menu = useMenu(group?.id === undefined ? undefined : { party: group.id });
  if (!group) return <p class="notice">That party is no longer in this campaign.</p>;
  return (
    <Panel title={group.name} class="narrow" hint={capitalised(whereaboutsInWords(group.members))}>
      <Offers menu={group.id === undefined && board.isGm ? board.menu : menu} />
      <p>
        <b>Stash:</b> {stashInWords(group.stash, board)}.{" "}
        <a href={board.to("statement", group.id ?? "purse")}>Statement</a>
      </p>
      <p class="hint">The stash is what the members own together.</p>
      {group.id && <Upkeep payer={group.id} />}
      <CharacterRows views={group.members} />
    </Panel>
  );
}

/** A larger table is searched, and not shown whole. */
const MAX_ROWS = 40;

/** A party or, with no id, those who are in none. */
interface Group {
  id?: string;
  name: string;
  stash: Stash;
  owes?: number;
  members: CharacterView[];
}

function groupsOf({ campaign: { parties, stash }, active }: Board): Group[] {
  const loose = { id: undefined, name: parties.length > 0 ? "In no party" : "The party", stash };
  return [...parties, loose].map((group) => ({ ...group, members: active.filter(({ party }) => party === group.id) }));
}

export function CharacterRows({ views }: { views: readonly CharacterView[] }): ComponentChildren {
  const board = useBoard();
  return (
    <ul class="plain roster">
      {views.map((view) => {
        const { name, level, xp, coins, hp } = view.character;
        const owner = board.campaign.members.find(({ id, role }) => id === view.owner && role === "player");
        const forGm = board.isGm ? [owner?.name ?? view.player, `${grouped(xp)} XP`] : [];
        return (
          <li key={view.id}>
            <a href={board.to("character", view.id)}>
              <b>{name}</b> <span>Lv {level}</span> <span class="coins">{formatMoney(worth(coins))}</span>{" "}
              <span class={hp.current < hp.max ? "hurt" : undefined}>{hp.max > 0 && `${hp.current}/${hp.max} HP`}</span>{" "}
              <small>{[...forGm, statusInWords(view, board)].filter(Boolean).join(" · ")}</small>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

function SharedProjects(): ComponentChildren {
  const { projects } = useBoard().campaign;
  return (
    projects.length > 0 && (
      <Panel title="Shared projects">
        {projects
          .toSorted((a, b) => +a.finished - +b.finished)
          .map((project) => (
            <div key={project.name}>
              <Projects projects={[project]} />
              <p class="hint">
                {project.finished && "Finished. "}
                {project.hidden && "Hidden from players. "}
                {listed(project.contributors.map(({ name, amount }) => `${name} ${amount}`))}
              </p>
            </div>
          ))}
      </Panel>
    )
  );
}

/** The state of the table: a row for each character, grouped by party. It is the GM's first screen. */
export function TablePage(): ComponentChildren {
  const board = useBoard();
  const { campaign, menu, isGm, to } = board;
  const [found, search] = useSearch(
    campaign.characters.map(({ id, character }) => ({ id, name: character.name })),
    MAX_ROWS,
  );
  const isFound = (view: CharacterView): boolean => found.some(({ id }) => id === view.id);
  const groups = groupsOf(board).filter(
    ({ id, members, stash }) =>
      members.some(isFound) || (!search && (id !== undefined || worth(stash.coins) + stash.items.length > 0)),
  );
  const departed = campaign.characters.filter((view) => view.life !== "active" && isFound(view));
  return (
    <div class="stack narrow">
      {isGm && campaign.characters.length === 0 && (
        <Panel title="Nobody is here yet">
          <p>Send your players the invite link, and each brings a character. Or add them all from your spreadsheet.</p>
          <div class="row">
            <Invite class="primary" />
            <a class="button" href={to("roster")}>
              Paste your roster
            </a>
          </div>
        </Panel>
      )}
      {campaign.reminders.map(({ id, text }) => (
        <div key={id} class="notice row spread">
          <span>
            <b>Reminder:</b> {text}
          </span>
          {menu?.offers.map(
            (offer) =>
              offer.entry === id &&
              offer.name === "drop-note" && <AnswerButton key={offer.id} offer={offer} onTaken={() => undefined} />,
          )}
        </div>
      ))}
      {search}
      {groups.map(({ id, name, stash, owes, members }) => (
        <section key={name} class="card group-rows" aria-label={name}>
          <a class="group-row" href={to("party", id ?? "")}>
            <b>{name}</b>{" "}
            <span>
              {[
                whereaboutsInWords(members),
                `stash ${formatMoney(worth(stash.coins))}${stash.items.length > 0 ? ` and ${counted(stash.items.length, "item")}` : ""}`,
                owes && `owes ${formatMoney(owes)}`,
              ]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </a>
          <CharacterRows views={members.filter(isFound)} />
        </section>
      ))}
      {isGm ? (
        <Offers menu={menu} />
      ) : (
        <div class="row">
          <a class="button" href={to("add")}>
            Add a character
          </a>
        </div>
      )}
      <SharedProjects />
      <GmNotes />
      {departed.length > 0 && (
        <details>
          <summary>The dead and the retired</summary>
          <CharacterRows views={departed} />
        </details>
      )}
    </div>
  );
}
