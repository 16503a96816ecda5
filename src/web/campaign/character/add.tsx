import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterImport } from "../../../importers/characters/import.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { SheetImport } from "../../sheet/import.tsx";
import { NewFile } from "../../sheet/new-file.tsx";
import { isSample, rosterOf } from "../../store/roster.ts";
import { NEW_SHEET, SheetForm } from "../../table/sheet-form.tsx";
import { NamePicker } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { type PageProps, useBoard } from "../context.ts";
import { campaignTable } from "../table.ts";

/** Brings a whole sheet into the campaign: from a file, from this browser, or typed in. */
export function AddPage({ at: [step] }: PageProps): ComponentChildren {
  const board = useBoard();
  const { campaign, ruleset, isGm, to } = board;
  const { parties, members, you } = campaign;
  const [[owner], setOwner] = useState<string[]>([you.id]);
  const [[party], setParty] = useState(parties.length === 1 ? parties.map(({ id }) => id) : []);
  const [notes, setNotes] = useState<string[]>([]);
  const [files, setFiles] = useState<CharacterImport[]>([]);
  const table = campaignTable(board, { owner: isGm ? owner : undefined, party });
  const leave = (): void => location.assign(to());

  // The page stays open, because more files may follow and each may have warnings.
  const addFile = async ({ character }: CharacterImport, warnings: readonly string[] = []): Promise<void> => {
    await table.saveSheet(undefined, { ...character });
    setNotes((old) => [...old, `${character.name} is sent to the campaign.`, ...warnings]);
  };
  const receive = (file: CharacterImport): unknown =>
    file.format === "interlude" ? addFile(file, file.warnings) : setFiles((old) => [...old, file]);
  const close = (file: CharacterImport): void => setFiles((old) => old.filter((each) => each !== file));
  const kept = rosterOf(ruleset)
    .get()
    .characters.filter((saved) => !isSample(saved));
  const ways =
    step === NEW_SHEET ? (
      <SheetForm table={table} id={NEW_SHEET} onClose={leave} />
    ) : (
      <>
        <div class="row">
          <a class="button primary" href={to("add", NEW_SHEET)}>
            Type one in
          </a>
        </div>
        <SheetImport ruleset={ruleset} onImport={receive} />
        {files.map((file) => (
          <div key={file} class="notice stack tight">
            <NewFile
              houseRules={table.houseRules}
              ruleset={ruleset}
              file={file}
              onAdd={() => addFile(file).then(() => close(file))}
              onCancel={() => close(file)}
            />
          </div>
        ))}
        {notes.length > 0 && (
          <div class="notice stack tight">
            {notes.map((note, at) => (
              <p key={at}>{note}</p>
            ))}
            <a href={to()}>Done</a>
          </div>
        )}
        {kept.length > 0 && (
          <div class="stack tight ruled-off">
            <h4 class="eyebrow">Kept in this browser</h4>
            <div class="row">
              {kept.map(({ id, sheet }) => (
                <ActionButton key={id} work={() => table.saveSheet(undefined, { ...sheet }).then(leave)}>
                  {`Add ${sheet.name}`}
                </ActionButton>
              ))}
            </div>
            <p class="hint">The campaign takes a copy. Later changes to one don't reach the other.</p>
          </div>
        )}
      </>
    );
  const waits = !isGm && campaign.approval !== "none";
  return (
    <Panel title="Add a character" class="narrow" hint={waits && "The GM sees the sheet and approves it."}>
      {isGm && members.length > 1 && (
        <NamePicker label="Played by" among={members} picked={owner ? [owner] : []} onPicked={setOwner} />
      )}
      {parties.length > 1 && (
        <NamePicker
          label="Which party do they join?"
          among={parties}
          picked={party ? [party] : []}
          onPicked={setParty}
        />
      )}
      {(party !== undefined || parties.length === 0) && ways}
    </Panel>
  );
}
