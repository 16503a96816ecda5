import type { ComponentChildren } from "preact";
import { LIMITS } from "../../engine/limits.ts";
import { sameName } from "../../engine/names.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { lastImportOf } from "../../importers/characters/gains.ts";
import type { CharacterImport } from "../../importers/characters/import.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { announce } from "../hooks.ts";
import { ImportReport } from "../sheet/import-report.tsx";
import { NewFile } from "../sheet/new-file.tsx";
import { NewerFile } from "../sheet/newer-file.tsx";
import { changeSheets } from "../store/history.ts";
import { isSample, newId, rosterOf, type SavedCharacter } from "../store/roster.ts";
import { houseRulesOf } from "../store/settings.ts";

export interface ImportedFile extends Omit<CharacterImport, "ruleset"> {
  id: string;
  ruleset: RulesetEntry;
  /** What was done with the file. It is absent until the user has chosen. */
  summary?: string;
}

function namesakeOf(ruleset: RulesetEntry, name: string): SavedCharacter | undefined {
  const { characters } = rosterOf(ruleset).get();
  return characters.find((saved) => !isSample(saved) && sameName(saved.sheet, name));
}

/** Returns "Mira", or "Mira 2" if that is taken, and so on. */
function unusedName(ruleset: RulesetEntry, wanted: string): string {
  let name = wanted;
  for (let number = 2; namesakeOf(ruleset, name); number++) {
    name = `${wanted.slice(0, LIMITS.name - ` ${number}`.length)} ${number}`;
  }
  return name;
}

function save(file: ImportedFile, sheet: Character, summary: string, existing?: SavedCharacter): ImportedFile {
  const imports = { before: existing?.lastImport, after: lastImportOf(file.character) };
  changeSheets(file.ruleset, {
    summary,
    steps: [{ id: existing?.id ?? file.id, before: existing?.sheet, after: sheet, imports }],
  });
  announce(summary);
  return { ...file, summary };
}

function saveAsNew(file: ImportedFile): ImportedFile {
  const name = unusedName(file.ruleset, file.character.name);
  return save(file, { ...file.character, name }, `${name} joins, from a file.`);
}

/** Interlude's own file is saved at once, unless its name is taken. Any other is shown first. */
export function receiveFile(ruleset: RulesetEntry, imported: CharacterImport): ImportedFile {
  const file = { ...imported, ruleset, id: newId() };
  const { name } = imported.character;
  const isTaken = namesakeOf(ruleset, name) !== undefined;
  if (!isTaken && imported.format === "interlude") return saveAsNew(file);
  announce(
    isTaken
      ? `You already have a character named ${name}. Choose what to do with the file.`
      : `${name} is read, and ready to add.`,
  );
  return file;
}

interface Props {
  file: ImportedFile;
  /** Called with no file when the note is dismissed. */
  onChange(file?: ImportedFile): void;
}

function Choices({ file, onChange }: Props): ComponentChildren {
  const { ruleset, character } = file;
  const existing = namesakeOf(ruleset, character.name);
  // The warnings have been seen by the time that the file is used.
  const seen = { ...file, warnings: [] };
  const imported = { ...file, ruleset: ruleset.id };
  if (!existing)
    return (
      <NewFile
        houseRules={houseRulesOf(ruleset.id).get()}
        ruleset={ruleset}
        file={imported}
        onAdd={() => onChange(saveAsNew(seen))}
        onCancel={() => onChange()}
      />
    );
  const summary = `${existing.sheet.name} is updated from a file.`;
  return (
    <>
      <b>You already have a character named {character.name}.</b>
      <NewerFile
        file={imported}
        here={existing.sheet}
        lastImport={existing.lastImport}
        onSave={(update) => onChange(save(seen, update.character, summary, existing))}
      >
        <button type="button" onClick={() => onChange(saveAsNew(seen))}>
          Keep both
        </button>
        <button type="button" class="quiet" onClick={() => onChange()}>
          Cancel
        </button>
      </NewerFile>
    </>
  );
}

export function ImportNote({ file, onChange }: Props): ComponentChildren {
  return (
    <div class="notice stack tight import-note">
      {file.summary ? (
        <>
          <b>{file.summary}</b>
          <ImportReport report={file} />
          <div class="row">
            <button type="button" class="quiet" onClick={() => onChange()}>
              Dismiss
            </button>
          </div>
        </>
      ) : (
        <Choices file={file} onChange={onChange} />
      )}
    </div>
  );
}
