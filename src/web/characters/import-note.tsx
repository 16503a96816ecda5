import type { ComponentChildren } from "preact";
import { LIMITS } from "../../engine/limits.ts";
import { sameName } from "../../engine/names.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { lastImportOf } from "../../importers/characters/gains.ts";
import { mergeImport } from "../../importers/characters/merge.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { announce } from "../hooks.ts";
import { type ImportMode, importModesFor, SheetComparison } from "../sheet/comparison.tsx";
import type { Imported } from "../sheet/import.tsx";
import { record } from "../store/history.ts";
import { isSample, newId, rosterOf, type SavedCharacter } from "../store/roster.ts";

export interface ImportedFile extends Omit<Imported, "ruleset"> {
  id: string;
  ruleset: RulesetEntry;
  /** What was done with the file. It is absent while the user has to choose, because the name is taken. */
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
  record(file.ruleset, {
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

function saveOver(file: ImportedFile, existing: SavedCharacter, mode: ImportMode): ImportedFile {
  const { sheet, lastImport } = existing;
  if (mode === "Replace") return save(file, file.character, `${sheet.name} is replaced from a file.`, existing);
  const merged = mergeImport(file.ruleset, sheet, file.character, { lastImport });
  const warnings = [...file.warnings, ...merged.warnings];
  return save({ ...file, warnings }, merged.character, `${sheet.name} is updated from a file.`, existing);
}

/** Saves the character, unless their name is taken. */
export function receiveFile(ruleset: RulesetEntry, imported: Imported): ImportedFile {
  const file = { ...imported, ruleset, id: newId() };
  if (!namesakeOf(ruleset, imported.character.name)) return saveAsNew(file);
  announce(`You already have a character named ${imported.character.name}. Choose what to do with the file.`);
  return file;
}

interface Props {
  file: ImportedFile;
  /** Called with no file when the note is dismissed. */
  onChange(file?: ImportedFile): void;
}

function Choices({ file, onChange }: Props): ComponentChildren {
  const { ruleset, character, format } = file;
  const existing = namesakeOf(ruleset, character.name);
  return (
    <>
      <b>You already have a character named {character.name}.</b>
      {existing && <SheetComparison ruleset={ruleset} here={existing.sheet} inFile={character} />}
      <div class="row">
        {existing &&
          importModesFor(format).map((mode, index) => (
            <button
              key={mode}
              type="button"
              class={index === 0 ? "primary" : undefined}
              onClick={() => onChange(saveOver(file, existing, mode))}
            >
              {mode}
            </button>
          ))}
        <button type="button" onClick={() => onChange(saveAsNew(file))}>
          Keep both
        </button>
        <button type="button" class="quiet" onClick={() => onChange()}>
          Cancel
        </button>
      </div>
    </>
  );
}

function Outcome({ file: { summary, warnings }, onChange }: Props): ComponentChildren {
  return (
    <>
      <b>{summary}</b>
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      <div class="row">
        <button type="button" class="quiet" onClick={() => onChange()}>
          Dismiss
        </button>
      </div>
    </>
  );
}

export function ImportNote(props: Props): ComponentChildren {
  return (
    <div class="notice stack tight import-note">
      {props.file.summary ? <Outcome {...props} /> : <Choices {...props} />}
    </div>
  );
}
