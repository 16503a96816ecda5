import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract.ts";
import { listed } from "../../../engine/words.ts";
import { Projects } from "../../sheet/view.tsx";
import { timeOf } from "../../words.tsx";
import { offered } from "../act/available.ts";
import { Invite } from "../components/access-links.tsx";
import { useSearch } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { Log } from "../log/list.tsx";
import { useSession } from "../session.ts";
import { CharacterCard } from "./card.tsx";
import { Parties } from "./parties.tsx";
import { Queue } from "./queue.tsx";

const LATEST = 6;

function GmTools(): ComponentChildren {
  const { to, activities, ruleset } = useSession();
  return (
    <div class="row">
      <a class="button primary" href={to("session")}>
        End session
      </a>
      <a class="button" href={to("downtime")}>
        Downtime
      </a>
      {offered(activities, true, ruleset.opening).map(
        ({ id, title, gm }) =>
          gm && (
            <a key={id} class="button" href={to("act", id)}>
              {title}
            </a>
          ),
      )}
      <a class="button" href={to("move")}>
        Move
      </a>
      <a class="button" href={to("party")}>
        New party
      </a>
      <Invite />
    </div>
  );
}

function Characters(): ComponentChildren {
  const { campaign, isGm, to } = useSession();
  const { you, pending } = campaign;
  const rank = ({ owner, life }: CharacterView): number => (life !== "active" ? 2 : owner === you.id ? 0 : 1);
  const all = campaign.characters.toSorted((a, b) => rank(a) - rank(b));
  const [shown, box] = useSearch(
    all.map((view) => ({ ...view, name: view.character.name })),
    "Characters",
  );
  const expected = pending.some(({ kind, by }) => kind === "character" && by.id === you.id);
  const wanting = isGm ? all.length === 0 : !expected && !all.some((view) => rank(view) === 0);
  const add = (
    <a class={wanting ? (isGm ? "button" : "button primary") : "button quiet back"} href={to("add")}>
      Add a character
    </a>
  );
  return (
    <>
      {wanting && (
        <Panel title={isGm ? "Nobody is here yet" : "Bring a character"}>
          <p>
            {isGm
              ? "Send your players the invite link, and each brings a character. Or add them yourself."
              : "Type one in, use a file, or pick one that this browser keeps."}
            {!isGm && all.length > 0 && " To take over one that is already here, open its sheet."}
          </p>
          <div class="row">
            {isGm && <Invite class="primary" />}
            {add}
          </div>
        </Panel>
      )}
      {box}
      {all.length > 0 && (
        <div class="party">
          {shown.map((view) => (
            <CharacterCard key={view.id} view={view} />
          ))}
        </div>
      )}
      {!wanting && add}
    </>
  );
}

function SharedProjects(): ComponentChildren {
  const { campaign } = useSession();
  const projects = campaign.projects.toSorted((a, b) => +a.finished - +b.finished);
  return (
    <>
      {projects.length > 0 && (
        <Panel title="Shared projects" hint="To add to one, name it in the activity that works on it.">
          {projects.map((project) => (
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
      )}
      {campaign.accrual && <p class="hint">More downtime comes on {timeOf(campaign.accrual.next)}.</p>}
    </>
  );
}

export function Board(): ComponentChildren {
  const { campaign, isGm, to, logVersion } = useSession();
  return (
    <div class="columns">
      <div class="stack">
        {isGm && campaign.characters.length > 0 && <GmTools />}
        <Queue />
        <Parties />
        <Characters />
      </div>
      <div class="stack">
        <SharedProjects />
        <Panel
          title="Lately"
          aside={
            <a class="button quiet" href={to("log")}>
              Whole log
            </a>
          }
        >
          <Log key={logVersion} latest={LATEST} />
        </Panel>
      </div>
    </div>
  );
}
