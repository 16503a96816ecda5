import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CampaignFile, Created, ImportProgress } from "../../../campaign/contract.ts";
import { firstPart, nextPart } from "../../../campaign/files/parts.ts";
import { Problem, post } from "../../api.ts";
import { ProblemNote } from "../../form/problem.tsx";
import { useAction } from "../../hooks.ts";
import { CAMPAIGNS, clientOf } from "../link/client.ts";

const NOT_AN_EXPORT = new Problem("That file is not a whole campaign export. A GM gets one under Manage, then Files.");

async function readExport(file: File): Promise<CampaignFile | Problem> {
  const read = await new Response(file).json().catch(() => undefined);
  return Array.isArray(read?.state) && Array.isArray(read.entries) ? read : NOT_AN_EXPORT;
}

async function sendInParts(file: CampaignFile, onProgress: (share: number) => void): Promise<Created | Problem> {
  const created = await post<Created>(`${CAMPAIGNS}/import`, firstPart(file));
  if (created instanceof Problem) return created;
  const send = clientOf({ campaign: created.id, key: created.gmKey });
  let arrived: ImportProgress = { state: 0, entries: 0, done: false };
  while (!arrived.done) {
    const count = arrived.state + arrived.entries;
    onProgress(count / (file.state.length + file.entries.length || 1));
    const answer = await send("POST /import", nextPart(file, arrived));
    // A row that is there twice would be sent for ever.
    if (answer instanceof Problem || (!answer.done && answer.state + answer.entries === count)) {
      await send("DELETE /");
      const cause = answer instanceof Problem ? answer : NOT_AN_EXPORT;
      return new Problem(
        `Nothing was imported. ${cause.status || cause === NOT_AN_EXPORT ? cause.detail : "The connection dropped."}`,
      );
    }
    arrived = answer;
  }
  return created;
}

export function Restore({ onCreated }: { onCreated(created: Created): void }): ComponentChildren {
  const { run, busy, problem } = useAction();
  const [share, setShare] = useState(0);
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const [chosen] = input.files ?? [];
    input.value = "";
    if (!chosen) return;
    run(async () => {
      const file = await readExport(chosen);
      const created = file instanceof Problem ? file : await sendInParts(file, setShare);
      return created instanceof Problem ? created : onCreated(created);
    });
  };
  return (
    <div class="stack tight dropzone" aria-busy={busy}>
      <div class="row">
        <label class="button">
          Choose an export
          <input class="unseen" type="file" onChange={choose} />
        </label>
      </div>
      {busy && (
        <label class="project">
          <span class="hint">Importing. Keep this page open.</span>
          <progress value={share} />
        </label>
      )}
      <ProblemNote problem={problem} />
    </div>
  );
}
