import { firstPart, nextPart } from "../../../campaign/backup/file.ts";
import type { CampaignFile, Created } from "../../../campaign/contract.ts";
import { asProblem, Problem } from "../../api.ts";
import { stored } from "../../store/stored.ts";
import { CAMPAIGNS, clientOf, isTemporary, type Send } from "../connection/client.ts";
import type { PostNew } from "./create-secret.tsx";

/** A campaign whose export has only partly arrived. Only its GM's key can finish or delete it. */
export interface UnfinishedImport extends Pick<Created, "id" | "gmKey" | "inviteKey"> {
  fileName: string;
  /** Identifies the export, whatever its file is called. */
  mark: string;
}

export const unfinished = stored<UnfinishedImport[]>("imports", {
  empty: [],
  isValid: (all) => all.every(({ id, gmKey, mark }) => id && gmKey && mark),
});

const NOT_AN_EXPORT = new Problem(
  "That file is not a whole campaign export. A GM gets one under Manage, then Settings.",
  undefined,
  "bad-export",
  400,
);

function clientFor({ id, gmKey }: UnfinishedImport): Send {
  return clientOf({ campaign: id, key: gmKey });
}

function forget({ id }: UnfinishedImport): void {
  unfinished.update((all) => all.filter((other) => other.id !== id));
}

export async function abandon(begun: UnfinishedImport): Promise<void> {
  const answer = await clientFor(begun)("DELETE /").catch(asProblem);
  if (answer instanceof Problem && isTemporary(answer)) throw answer;
  forget(begun);
}

async function begin(file: CampaignFile, chosen: File, postNew: PostNew): Promise<UnfinishedImport> {
  const mark = JSON.stringify([chosen.size, file.counts, file.members?.[0]]);
  const earlier = unfinished.get().find((begun) => begun.mark === mark);
  if (earlier) return earlier;
  const created = await postNew<Created>(`${CAMPAIGNS}/import`, firstPart(file));
  const begun = { id: created.id, gmKey: created.gmKey, inviteKey: created.inviteKey, fileName: chosen.name, mark };
  unfinished.update((all) => [...all, begun]);
  return begun;
}

async function sendRest(file: CampaignFile, send: Send, onProgress: (share: number) => void): Promise<void> {
  // An empty part asks how much has arrived.
  let arrived = await send("POST /import", { more: true });
  let before = -1;
  while (!arrived.done) {
    const count = arrived.state + arrived.entries;
    // If the file has a row twice, the count stops rising, and this would never end.
    if (count === before) throw NOT_AN_EXPORT;
    before = count;
    onProgress(count / (file.state.length + file.entries.length || 1));
    arrived = await send("POST /import", nextPart(file, arrived));
  }
}

/** Imports an export in parts, going on from wherever an earlier try of the same one stopped. */
export async function importFile(
  chosen: File,
  postNew: PostNew,
  onProgress: (share: number) => void,
): Promise<UnfinishedImport> {
  const file = await new Response(chosen).json().catch(() => undefined);
  if (!Array.isArray(file?.state) || !Array.isArray(file.entries)) throw NOT_AN_EXPORT;
  const begun = await begin(file, chosen, postNew);
  try {
    await sendRest(file, clientFor(begun), onProgress);
  } catch (error) {
    const problem = asProblem(error);
    if (isTemporary(problem)) throw new Problem(problem.status ? problem.detail : "The connection dropped.");
    await abandon(begun).catch(asProblem);
    throw new Problem(`Nothing was imported. ${problem.detail}`);
  }
  forget(begun);
  return begun;
}
