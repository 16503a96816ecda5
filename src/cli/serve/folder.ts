import { mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
// Pinned in package.json: 1.6 crashes Node 20 as it loads.
import { tryLock } from "fs-native-extensions";
import { Failure } from "../failure.ts";

function openLock(folder: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, "lock"), "a");
  } catch (error) {
    throw new Failure(
      `Campaigns can't be kept in ${folder} (${(error as Error).message}). Choose another with --data.`,
    );
  }
}

/** Two servers on one folder fail each other's writes. The kernel frees the lock however this process ends. */
export async function lockFolder(folder: string): Promise<void> {
  const lock = openLock(folder);
  // In a restart, the last server may still be on its way out.
  for (let waits = 0; !tryLock(lock); waits++) {
    if (waits === 20) {
      throw new Failure(`Another Interlude server is using ${folder}. Stop it, or choose another folder with --data.`);
    }
    await sleep(50);
  }
}
