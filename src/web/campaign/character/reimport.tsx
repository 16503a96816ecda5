import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterAnswer, CharacterView } from "../../../campaign/contract.ts";
import { Problem } from "../../api.ts";
import { type Imported, SheetImport } from "../../sheet/import.tsx";
import { NewerFile } from "../../sheet/newer-file.tsx";
import { useSession } from "../session.ts";

/** Imports a newer file over a campaign's character, after showing the differences. */
export function Reimport({ view }: { view: CharacterView }): ComponentChildren {
  const { ruleset, send } = useSession();
  const [file, setFile] = useState<Imported>();
  const [outcome, setOutcome] = useState<string>();
  const settle = (answer: CharacterAnswer | Problem): unknown => {
    if (answer instanceof Problem) return answer;
    setFile(undefined);
    return setOutcome(answer.status === "pending" ? "Sent to the GM." : "Updated.");
  };
  const request = { characterId: view.id, character: { ...file?.character } };
  return (
    <>
      <SheetImport ruleset={ruleset} onImport={setFile} />
      {file && (
        <div class="notice stack tight">
          <NewerFile
            key={file}
            file={file}
            here={view.character}
            lastImport={view.lastImport}
            onUpdate={({ take }) => send("POST /characters/{characterId}/import", { ...request, take }).then(settle)}
            onReplace={() => send("PUT /characters/{characterId}", request).then(settle)}
          >
            <button type="button" class="quiet" onClick={() => setFile(undefined)}>
              Cancel
            </button>
          </NewerFile>
        </div>
      )}
      {!file && outcome && <p class="notice">{outcome}</p>}
    </>
  );
}
