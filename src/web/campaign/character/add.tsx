import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../../api.ts";
import { type Imported, SheetImport } from "../../sheet/import.tsx";
import { rosterOf } from "../../store/roster.ts";
import { NEW_SHEET, SheetForm } from "../../table/sheet-form.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { NamePicker } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import type { PageProps } from "../session.ts";
import { useSession } from "../session.ts";
import { campaignTable } from "../table.ts";

export function AddPage({ at: [step] }: PageProps): ComponentChildren {
  const session = useSession();
  const { campaign, ruleset, isGm, send, openBoard, to } = session;
  const kept = rosterOf(ruleset).get().characters;
  const [[owner], setOwner] = useState<string[]>([campaign.you.id]);
  const [[party], setParty] = useState<string[]>(
    campaign.parties.length === 1 ? campaign.parties.map(({ id }) => id) : [],
  );
  const typing = step === NEW_SHEET;
  const setTyping = (isOn: boolean): void => location.replace(isOn ? to("add", NEW_SHEET) : to("add"));
  const [notes, setNotes] = useState<string[]>([]);

  const add = (character: object): Promise<unknown> =>
    send("POST /characters", {
      character: { ...character },
      owner: isGm ? owner : undefined,
      party: party || undefined,
    });
  const addAndGo = async (character: object): Promise<unknown> => {
    const answer = await add(character);
    return answer instanceof Problem ? answer : openBoard();
  };
  // Several files may be on their way, and each may have something to say, so this stays on the page.
  const addFile = async ({ character, warnings }: Imported): Promise<unknown> => {
    const answer = await add(character);
    if (answer instanceof Problem) return answer;
    return setNotes((old) => [...old, `${character.name} is sent to the board.`, ...warnings]);
  };

  const waits = !isGm && campaign.approval !== "none";
  return (
    <Panel title="Add a character" class="narrow" hint={waits && "The GM sees the sheet and approves it."}>
      {isGm && campaign.members.length > 1 && (
        <NamePicker label="Played by" among={campaign.members} picked={owner ? [owner] : []} onPicked={setOwner} />
      )}
      {campaign.parties.length > 0 && (
        <NamePicker
          label="Party"
          among={[{ id: "", name: "None" }, ...campaign.parties]}
          picked={[party ?? ""]}
          onPicked={setParty}
        />
      )}
      {typing ? (
        <SheetForm
          table={campaignTable(session, { owner: isGm ? owner : undefined, party: party || undefined })}
          id={NEW_SHEET}
          onClose={openBoard}
        />
      ) : (
        <>
          <SheetImport ruleset={ruleset} onImport={addFile} />
          {notes.length > 0 && (
            <div class="notice stack tight">
              {notes.map((note, at) => (
                <p key={at}>{note}</p>
              ))}
              <a href={to()}>Go to the board</a>
            </div>
          )}
          <div class="row">
            <button type="button" onClick={() => setTyping(true)}>
              Type one in
            </button>
          </div>
          {kept.length > 0 && (
            <div class="stack tight parted">
              <h4 class="eyebrow">Kept in this browser</h4>
              <div class="row">
                {kept.map(({ id, sheet }) => (
                  <ActionButton key={id} work={() => addAndGo(sheet)}>{`Add ${sheet.name}`}</ActionButton>
                ))}
              </div>
              <p class="hint">The campaign takes a copy, which then goes its own way.</p>
            </div>
          )}
        </>
      )}
    </Panel>
  );
}
