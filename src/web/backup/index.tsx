import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download } from "../download.ts";
import { ProblemNote } from "../form/problem.tsx";
import { ChooseFile } from "../form/widgets.tsx";
import { announce, useAction } from "../hooks.ts";
import { canUndoRestore, createBackup, type ReadBackup, readBackup, restoreBackup, undoRestore } from "./file.ts";

function downloadBackup(): void {
  download(`Interlude backup ${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify(createBackup()));
}

export function BackupView(): ComponentChildren {
  const { run, busy, problem } = useAction();
  const [chosen, setChosen] = useState<ReadBackup>();
  const choose = ([file]: [File, ...File[]]): unknown =>
    run(async () => {
      setChosen(undefined);
      setChosen(await readBackup(file));
    });
  const restore = (backup: ReadBackup): unknown =>
    run(() => {
      setChosen(undefined);
      restoreBackup(backup);
    });
  const undo = (): void => {
    undoRestore();
    announce("The restore is undone.");
  };
  return (
    <section class="card stack slim" aria-busy={busy}>
      <h2>Back up this browser</h2>
      <p>
        Your characters, history, house rules, tables, activities and map are saved only in this browser. A backup holds
        them all in one file, which you can restore here or on another device.
      </p>
      <p class="hint">
        The file also holds your secret links to campaigns, so keep it to yourself. A campaign's own data is on the
        server, and its GM can export that under Manage.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={downloadBackup}>
          Download a backup
        </button>
        <ChooseFile onFiles={choose}>Restore a backup</ChooseFile>
      </div>
      <ProblemNote problem={problem} />
      {chosen && (
        <div class="notice stack tight" role="status">
          <b>Restoring makes this browser the same as the backup. Your campaigns stay.</b>
          {chosen.changes.map((change) => (
            <p key={change}>{change}</p>
          ))}
          <div class="row">
            <button type="button" class="primary" onClick={() => restore(chosen)}>
              Restore it
            </button>
            <button type="button" onClick={() => setChosen(undefined)}>
              Cancel
            </button>
          </div>
        </div>
      )}
      {!chosen && canUndoRestore() && (
        <p class="notice row spread" role="status">
          The backup is restored. You can undo that until you close this tab.
          <button type="button" onClick={() => run(undo)}>
            Undo
          </button>
        </p>
      )}
    </section>
  );
}
