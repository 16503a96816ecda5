import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../api.ts";
import { download } from "../download.ts";
import { ChooseFile } from "../form/file.tsx";
import { ProblemNote } from "../form/problem.tsx";
import { useAction } from "../hooks.ts";
import { createBackup, readBackup, restoreBackup } from "./file.ts";

const WARNING =
  "The backup's characters, history, house rules and map will replace those in this browser. Your campaigns stay. Restore it?";

function downloadBackup(): void {
  download(`Interlude backup ${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify(createBackup()));
}

export function BackupView(): ComponentChildren {
  const { run, busy, problem } = useAction();
  const [restored, setRestored] = useState(false);
  const restore = ([file]: [File, ...File[]]): unknown =>
    run(async () => {
      setRestored(false);
      const backup = await readBackup(file);
      if (backup instanceof Problem) return backup;
      return confirm(WARNING) && (restoreBackup(backup) ?? setRestored(true));
    });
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
        <ChooseFile onFiles={restore}>Restore a backup</ChooseFile>
      </div>
      <ProblemNote problem={problem} />
      {restored && (
        <p class="notice" role="status">
          The backup is restored.
        </p>
      )}
    </section>
  );
}
