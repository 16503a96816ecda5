import { dequal } from "dequal/lite";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { Problem } from "../../api.ts";
import { Disclosure } from "../../disclosure.tsx";
import { downloadSheet } from "../../download.ts";
import { SheetEditor } from "../../sheet/editor.tsx";
import { withEdits } from "../../sheet/edits.ts";
import { SheetView } from "../../sheet/view.tsx";
import { CharacterStatus } from "../board/card.tsx";
import { WaitingCard } from "../board/waiting.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useSession } from "../session.ts";
import { Contacts } from "./contacts.tsx";
import { GmControls } from "./gm-controls.tsx";
import { Reimport } from "./reimport.tsx";
import { sheetDraftName } from "./reopen.tsx";

function Edit({ view, onClose }: { view: CharacterView; onClose(): void }): ComponentChildren {
  const { campaign, ruleset, send } = useSession();
  const opened = useRef(view.character).current as unknown as Fields;
  const save = async (draft: Fields): Promise<unknown> => {
    if (dequal(opened, draft)) return onClose();
    const character = withEdits(opened, draft, view.character) as Fields;
    const answer = await send("PUT /characters/{characterId}", { characterId: view.id, character });
    return answer instanceof Problem ? answer : onClose();
  };
  return (
    <Panel title={`Edit ${opened.name}`} class="narrow">
      <SheetEditor
        ruleset={ruleset}
        sheet={opened}
        draft={[campaign.id, sheetDraftName(view.id)]}
        onSave={save}
        onCancel={onClose}
      />
    </Panel>
  );
}

export function CharacterPage({ at: [id, step] }: PageProps): ComponentChildren {
  const { campaign, controlled, ruleset, isGm, send, to } = useSession();
  const editing = step === "edit";
  const setEditing = (isOn: boolean): void => location.replace(to("character", id ?? "", ...(isOn ? ["edit"] : [])));
  const view = campaign.characters.find((each) => each.id === id);
  if (!view) return <p class="notice">That character is no longer in this campaign.</p>;
  if (editing) return <Edit view={view} onClose={() => setEditing(false)} />;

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
