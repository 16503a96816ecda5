import { malformed, Refusal } from "../../engine/refusal.ts";
import { COMMAND_LIMITS, checkFileSize } from "../limits.ts";

const DISCORD_FILE = /^https:\/\/(?:cdn\.discordapp\.com|media\.discordapp\.net)\/(?:ephemeral-)?attachments\//;

function unreachable(): Refusal {
  const detail = "Discord did not hand over that file. Try again, or import it on the campaign's page.";
  return malformed("bad-attachment", detail, "file");
}

export async function download({ url, size }: { url: string; size: number }): Promise<string> {
  checkFileSize(size);
  if (!DISCORD_FILE.test(url)) throw unreachable();
  try {
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(COMMAND_LIMITS.download) });
    if (response.status !== 200) throw unreachable();
    return await response.text();
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable();
  }
}
