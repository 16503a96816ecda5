import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract.ts";
import { capitalised } from "../../../engine/words.ts";
import { Disclosure } from "../../disclosure.tsx";
import { downloadSheet } from "../../download.ts";
import { SheetView } from "../../sheet/view.tsx";
import { goBack } from "../../shell/route.ts";
import { SheetForm } from "../../table/sheet-form.tsx";
import { unitExplained } from "../../words.tsx";
import { WaitingCard } from "../board/waiting.tsx";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useBoard, waitingForMe } from "../context.ts";
import { GmNotes, Upkeep } from "../ledger/notes.tsx";
import { Offers, useMenu } from "../menu/offers.tsx";
import { campaignTable } from "../table.ts";
import { amountsInWords, statusInWords } from "../words.ts";
import { Reimport } from "./reimport.tsx";

function Heading({ view }: { view: CharacterView }): ComponentChildren {
  const board = useBoard();
  const { campaign } = board;
  const owner = campaign.members.find(({ id }) => id === view.owner && id !== campaign.you.id);
  const party = campaign.parties.find(({ id }) => id === view.party);
  const about = [party?.name, capitalised(view.whereabouts), owner && `played by ${owner.name}`].filter(Boolean);
  // The line of amounts already has the counters and the supplies.
  const status = statusInWords(view, { ...board, amounts: [] });
  return (
    <section class="card stack tight" aria-label={view.character.name}>
      <div class="row spread">
        <h3>{view.character.name}</h3>
        {about.length > 0 && <p class="hint">{about.join(" · ")}</p>}
      </div>
      <p class="amounts">{amountsInWords(view.character, board).join(" · ")}</p>
      {status && <p class="status">{capitalised(status)}</p>}
      <Upkeep payer={view.id} />
    </section>
  );
}

/** One character's state, what they can do now, and their sheet. `children` go under the heading. */
export function CharacterScreen(props: { view: CharacterView; children?: ComponentChildren }): ComponentChildren {
  const { view, children } = props;
  const board = useBoard();
  const { campaign, controlled, ruleset, isGm, to } = board;
  const isDefault = board.menu?.about?.id === view.id;
  const fetched = useMenu(board.menu && !isDefault ? { character: view.id } : undefined);
  const menu = isDefault ? board.menu : fetched;
  const isOwn = controlled.includes(view);
  const mine = waitingForMe(board);
  const offered = menu?.offers ?? [];
  const waiting = campaign.pending.filter(
    ({ id, characters }) => characters.some((each) => each.id === view.id) || offered.some(({ entry }) => entry === id),
  );
  const cards = (isMine: boolean): ComponentChildren =>
    waiting.map((entry) => mine.includes(entry.id) === isMine && <WaitingCard key={entry.id} entry={entry} />);
  return (
    <div class="columns">
      <div class="stack">
        <Heading view={view} />
        {cards(true)}
        {children}
        <section class="stack tight" aria-label="You can">
          <h3 class="eyebrow">You can</h3>
          <Offers menu={menu} />
          {view.allowance.left > 0 && campaign.unit !== "days" && <p class="hint">{unitExplained(campaign.unit)}</p>}
          {isOwn && !isGm && view.allowance.left === 0 && !view.travelling && (
            <p class="hint">There is more to do once the GM opens downtime, the free time between adventures.</p>
          )}
        </section>
        {cards(false)}
        <GmNotes character={view.id} />
      </div>
      <Panel title="Sheet">
        <SheetView ruleset={ruleset} sheet={view.character} houseRules={board.settings.houseRules} />
        <div class="row">
          {isOwn && (
            <a class="button" href={to("character", view.id, "edit")}>
              Edit
            </a>
          )}
          <a class="button" href={to("statement", view.id)}>
            Statement
          </a>
          <a class="button" href={to("log", view.id)}>
            Log
          </a>
          <button type="button" onClick={() => downloadSheet(ruleset.id, view.character)}>
            Download
          </button>
        </div>
        {isOwn && (
          <Disclosure label="Update from a file">
            <Reimport view={view} />
          </Disclosure>
        )}
      </Panel>
    </div>
  );
}

export function CharacterPage({ at: [id, step, field] }: PageProps): ComponentChildren {
  const board = useBoard();
  const view = board.campaign.characters.find((each) => each.id === id);
  if (!view) return <p class="notice">That character is no longer in this campaign.</p>;
  if (step !== "edit") return <CharacterScreen key={view.id} view={view} />;
  const close = (): void => goBack(board.to("character", view.id));
  return (
    <Panel title={`Edit ${view.character.name}`} class="narrow">
      <SheetForm table={campaignTable(board)} id={view.id} field={field} onClose={close} />
    </Panel>
  );
}
