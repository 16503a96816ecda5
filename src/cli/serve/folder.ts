import { mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { Failure } from "./failure.ts";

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
export function lockFolder(folder: string): void {
  if (!tryLock(openLock(folder))) {
    throw new Failure(`Another Interlude server is using ${folder}. Stop it, or choose another folder with --data.`);
  }
}
