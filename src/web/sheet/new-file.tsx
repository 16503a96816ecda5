import type { ComponentChildren } from "preact";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { CharacterImport } from "../../importers/characters/import.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { ActionButton } from "../form/action-button.tsx";
import { ImportReport } from "./import-report.tsx";
import { SheetView } from "./view.tsx";

interface Props {
  ruleset: RulesetEntry;
  houseRules: HouseRules;
  file: CharacterImport;
  /** A `Problem` that it throws is shown. */
  onAdd(): unknown;
  onCancel(): void;
}

/** Shows what was read from another tool's file, before the character is added. */
export function NewFile({ ruleset, houseRules, file, onAdd, onCancel }: Props): ComponentChildren {
  return (
    <>
      <b>{file.character.name}</b>
      <ImportReport report={file} />
      <div class="row">
        <ActionButton class="primary" work={onAdd}>{`Add ${file.character.name}`}</ActionButton>
        <button type="button" class="quiet" onClick={onCancel}>
          Cancel
        </button>
      </div>
      <SheetView houseRules={houseRules} ruleset={ruleset} sheet={file.character} />
    </>
  );
}
