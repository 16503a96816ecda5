import type { ComponentChildren } from "preact";
import { sameName } from "../../engine/names.ts";
import type { RulesetEntry } from "../../http/catalogue.ts";
import { mergeImport } from "../../importers/characters/merge.ts";
import { announce } from "../hooks.ts";
import type { Imported } from "../sheet/import.tsx";
import { replaceSheets } from "../store/history.ts";
import { isSample, newId, rosterOf, type SavedCharacter } from "../store/roster.ts";

/** An imported file. It waits, with no `summary`, while its name is already taken. */
export interface ImportedFile extends Omit<Imported, "ruleset"> {
  id: string;
  ruleset: RulesetEntry;
  summary?: string;
}

function namesakeOf({ ruleset, character }: ImportedFile): SavedCharacter | undefined {
  const { characters } = rosterOf(ruleset).get();
  return characters.find((kept) => !isSample(kept) && sameName(kept.sheet, character));
}

/** Keeps the file as a new character or, given one, brings that character up to date with it. */
function saveFile(file: ImportedFile, existing?: SavedCharacter): ImportedFile {
  const { character, warnings } = existing ? mergeImport(existing.sheet, file.character) : { ...file, warnings: [] };
  const summary = existing ? `${character.name} is updated from a file.` : `${character.name} joins, from a file.`;
  replaceSheets(file.ruleset, summary, { [existing?.id ?? file.id]: character });
  announce(summary);
  return { ...file, summary, warnings: [...file.warnings, ...warnings] };
}

export function receiveFile(ruleset: RulesetEntry, imported: Imported): ImportedFile {
  const file = { ...imported, ruleset, id: newId() };
  if (!namesakeOf(file)) return saveFile(file);
  announce(`You already keep a ${imported.character.name}. Choose what to do with the file.`);
  return file;
}

interface Props {
  file: ImportedFile;
  /** With nothing, the note is dismissed. */
  onChange(file?: ImportedFile): void;
}

export function ImportNote({ file, onChange }: Props): ComponentChildren {
  const { summary, warnings, character } = file;
  return (
    <div class="notice stack tight arrival">
      <b>{summary ?? `You already keep a ${character.name}.`}</b>
      {summary ? (
        warnings.map((warning) => <p key={warning}>{warning}</p>)
      ) : (
        <p>Updating takes the file's level, scores and gear, and keeps the coins, contacts and projects held here.</p>
      )}
      <div class="row">
        {!summary && (
          <>
            <button type="button" class="primary" onClick={() => onChange(saveFile(file, namesakeOf(file)))}>
              Update
            </button>
            <button type="button" onClick={() => onChange(saveFile(file))}>
              Keep both
            </button>
          </>
        )}
        <button type="button" class="quiet" onClick={() => onChange()}>
          {summary ? "Dismiss" : "Cancel"}
        </button>
      </div>
    </div>
  );
}
