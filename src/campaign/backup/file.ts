// The export's format, and how a client sends one in parts. The page uses this too, so it imports nothing.

export interface CampaignFile {
  format: "interlude-campaign";
  version: 1 | 2 | 3;
  /** The id of the GM who made it. */
  exportedBy?: string;
  ruleset: string;
  counts: { state: number; entries: number };
  members: unknown[];
  tally: unknown;
  state: unknown[];
  entries: unknown[];
}

export interface ImportPart extends Partial<Pick<CampaignFile, "state" | "entries">> {
  /** Further parts follow. */
  more?: boolean;
}

/** How many rows of each kind have arrived. */
export interface ImportProgress {
  state: number;
  entries: number;
  done: boolean;
}

/** Begins the last line of a download that failed on its way. */
export const CUT_SHORT = "\n\nThis download was cut short.";

/** In characters of JSON. A part this small takes little memory, and is quick to send again. */
const PART_SIZE = 256 * 1024;

/** The body for `POST /v1/campaigns/import` that begins an import in parts. */
export function firstPart(file: CampaignFile): CampaignFile & ImportPart {
  return { ...file, state: [], entries: [], more: true };
}

/** The body for `POST /v1/campaigns/{id}/import`, given its last answer. */
export function nextPart(
  file: CampaignFile,
  arrived: Omit<ImportProgress, "done"> = { state: 0, entries: 0 },
): ImportPart {
  const part: Pick<CampaignFile, "state" | "entries"> = { state: [], entries: [] };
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
