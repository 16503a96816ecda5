import type { ComponentChildren } from "preact";
import { Disclosure } from "../../disclosure.tsx";
import { downloadSheet } from "../../download.ts";
import { SheetView } from "../../sheet/view.tsx";
import { SheetForm } from "../../table/sheet-form.tsx";
import { CharacterStatus } from "../board/card.tsx";
import { WaitingCard } from "../board/waiting.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useSession } from "../session.ts";
import { campaignTable } from "../table.ts";
import { Contacts } from "./contacts.tsx";
import { GmControls } from "./gm-controls.tsx";
import { Reimport } from "./reimport.tsx";

export function CharacterPage({ at: [id, step, field] }: PageProps): ComponentChildren {
  const session = useSession();
  const { campaign, controlled, ruleset, isGm, send, to } = session;
  const editing = step === "edit";
  const setEditing = (isOn: boolean): void => location.replace(to("character", id ?? "", ...(isOn ? ["edit"] : [])));
  const view = campaign.characters.find((each) => each.id === id);
  if (!view) return <p class="notice">That character is no longer in this campaign.</p>;
  if (editing) {
    return (
      <Panel title={`Edit ${view.character.name}`} class="narrow">
        <SheetForm table={campaignTable(session)} id={view.id} field={field} onClose={() => setEditing(false)} />
      </Panel>
    );
  }

  const { character: sheet, id: characterId } = view;
  const own = controlled.includes(view);
  const waiting = campaign.pending.filter(({ characters }) => characters.some((each) => each.id === id));
  return (
    <div class="columns">
      <div class="stack">
        {waiting.map((entry) => (
          <WaitingCard key={entry.id} entry={entry} />
        ))}
        <Panel title={sheet.name}>
          <CharacterStatus view={view} />
          <SheetView ruleset={ruleset} sheet={sheet} />
          <div class="row">
            {own && (
              <button type="button" onClick={() => setEditing(true)}>
                Edit
              </button>
            )}
            <a class="button" href={to("log", view.id)}>
              Their log
            </a>
            <button type="button" onClick={() => downloadSheet(ruleset.id, sheet)}>
              Download
            </button>
            {!own && !isGm && view.life === "active" && (
              <ActionButton work={() => send("POST /characters/{characterId}/owner", { characterId })}>
                Ask to play them
              </ActionButton>
            )}
          </div>
          {own && (
            <Disclosure label="Update from a file">
              <Reimport view={view} />
            </Disclosure>
          )}
        </Panel>
      </div>
      <div class="stack">
        {own && sheet.projects.length > 0 && (
          <Panel title="Share a project" hint="It moves to the board, where anyone can work on it.">
            <div class="row">
              {sheet.projects.map(({ name }) => (
                <ActionButton key={name} work={() => send("POST /projects", { character: characterId, name })}>
                  {`Share ${name}`}
                </ActionButton>
              ))}
            </div>
          </Panel>
        )}
        {own && <Contacts view={view} />}
        {isGm && <GmControls view={view} />}
      </div>
    </div>
  );
}
