import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ActionButton } from "../../form/action-button.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { ChooseFile } from "../../form/widgets.tsx";
import { useAction } from "../../hooks.ts";
import { useCreateSecret } from "./create-secret.tsx";
import { abandon, importFile, type UnfinishedImport, unfinished } from "./imports.ts";

export function Restore({ onCreated }: { onCreated(created: UnfinishedImport): void }): ComponentChildren {
  const { run, busy, problem } = useAction();
  const [share, setShare] = useState(0);
  const stopped = unfinished.get();
  const { postNew, secretField } = useCreateSecret();
  const choose = ([chosen]: [File, ...File[]]): unknown =>
    run(() => importFile(chosen, postNew, setShare).then(onCreated));
  return (
    <div class="stack tight dropzone" aria-busy={busy}>
      {secretField}
      <div class="row">
        <ChooseFile onFiles={choose}>Choose an export</ChooseFile>
      </div>
      {busy && (
        <label class="project">
          <span class="hint">Importing. Keep this page open.</span>
          <progress value={share} />
        </label>
      )}
      <ProblemNote problem={problem} />
      {!busy &&
        stopped.map((begun) => (
          <div key={begun.id} class="notice stack tight">
            <p>
              The import of <b>{begun.fileName}</b> is unfinished. Choose that export again to go on with it.
            </p>
            <div class="row">
              <ActionButton work={() => abandon(begun)}>Delete what arrived</ActionButton>
            </div>
          </div>
        ))}
    </div>
  );
}
