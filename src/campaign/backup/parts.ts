import type { CampaignFile, ImportPart, ImportProgress } from "../contract.ts";

/** Small enough for the CPU time of Cloudflare's free plan. */
const PART_SIZE = 64 * 1024;

/** The body for `POST /v1/campaigns/import` that begins an import in parts. */
export function firstPart(file: CampaignFile): CampaignFile & ImportPart {
  return { ...file, state: [], entries: [], more: true };
}

/** The body for `POST /v1/campaigns/{id}/import`, given its last answer. It needs no server code. */
export function nextPart(
  file: CampaignFile,
  arrived: Omit<ImportProgress, "done"> = { state: 0, entries: 0 },
): ImportPart {
  const part = { state: [] as unknown[], entries: [] as unknown[] };
  let room = PART_SIZE;
  for (const kind of ["state", "entries"] as const) {
    for (let at = arrived[kind]; at < file[kind].length; at++) {
      if (room <= 0) return { ...part, more: true };
      part[kind].push(file[kind][at]);
      room -= JSON.stringify(file[kind][at]).length;
    }
  }
  return part;
}
