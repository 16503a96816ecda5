import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView } from "../../../campaign/contract.ts";
import type { CharacterImport } from "../../../importers/characters/import.ts";
import type { Take } from "../../../importers/characters/merge.ts";
import { SheetImport } from "../../sheet/import.tsx";
import { NewerFile } from "../../sheet/newer-file.tsx";
import { useBoard } from "../context.ts";

/** Imports a newer file over a campaign's character, after showing the differences. */
export function Reimport({ view }: { view: CharacterView }): ComponentChildren {
  const { ruleset, send } = useBoard();
  const [file, setFile] = useState<CharacterImport>();
  const [outcome, setOutcome] = useState<string>();
  const [held, setHeld] = useState(view);
  const receive = async (imported: CharacterImport): Promise<void> => {
    setHeld(await send("GET /characters/{characterId}", { characterId: view.id }));
    setFile(imported);
  };
  const save = async (take: Take): Promise<void> => {
    const answer = await send("POST /characters/{characterId}/import", {
      characterId: view.id,
      character: { ...file?.character },
      take,
    });
    setFile(undefined);
    setOutcome(answer.status === "pending" ? "Sent to the GM." : "Updated.");
  };
  return (
    <>
      <SheetImport ruleset={ruleset} onImport={receive} />
      {file && (
        <div class="notice stack tight">
          <NewerFile
            key={file}
            file={file}
            here={view.character}
            lastImport={held.lastImport}
            onSave={({ take }) => save(take)}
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
