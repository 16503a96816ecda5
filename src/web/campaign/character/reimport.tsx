import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract.ts";
import { Problem } from "../../api.ts";
import { type ImportMode, importModesFor, SheetComparison } from "../../sheet/comparison.tsx";
import { type Imported, SheetImport } from "../../sheet/import.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { useSession } from "../session.ts";

const ROUTES = {
  Replace: "PUT /characters/{characterId}",
  Update: "POST /characters/{characterId}/import",
} as const;

/** Imports a newer file over a campaign's character, after showing the differences. */
export function Reimport({ view }: { view: CharacterView }): ComponentChildren {
  const { ruleset, send } = useSession();
  const [file, setFile] = useState<Imported>();
  const [outcome, setOutcome] = useState<{ pending: boolean; warnings: string[] }>();
  const save = async ({ character, warnings }: Imported, mode: ImportMode): Promise<unknown> => {
    const answer = await send(ROUTES[mode], { characterId: view.id, character: { ...character } });
    if (answer instanceof Problem) return answer;
    setFile(undefined);
    return setOutcome({ pending: answer.status === "pending", warnings: [...warnings, ...(answer.warnings ?? [])] });
  };
  return (
    <>
      <SheetImport ruleset={ruleset} onImport={setFile} />
      {file && (
        <div class="notice stack tight">
          <SheetComparison ruleset={ruleset} here={view.character} inFile={file.character} />
          <div class="row">
            {importModesFor(file.format).map((mode, index) => (
              <ActionButton key={mode} class={index === 0 ? "primary" : undefined} work={() => save(file, mode)}>
                {mode}
              </ActionButton>
            ))}
            <button type="button" class="quiet" onClick={() => setFile(undefined)}>
              Cancel
            </button>
          </div>
        </div>
      )}
      {!file && outcome && (
        <div class="notice stack tight">
          <b>{outcome.pending ? "Sent to the GM." : "Updated."}</b>
          {outcome.warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      )}
    </>
  );
}
