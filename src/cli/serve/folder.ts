import { mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
// Pinned in package.json: 1.6 crashes Node 20 as it loads.
import { tryLock } from "fs-native-extensions";
import { codeOf, Failure, messageOf } from "../failure.ts";

/** Enough for SQLite to open a database and write to it. */
const ROOM_TO_START = 256 * 1024;

export function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT"].includes(codeOf(error));
}

function folderFailure(folder: string, error: unknown): Failure {
  if (isDiskFull(error)) {
    return new Failure(`The disk that holds ${folder} is full. Free some space, and start the server again.`);
  }
  return new Failure(`Campaigns can't be kept in ${folder} (${messageOf(error)}). Choose another with --data.`);
}

function openLock(folder: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, "lock"), "a");
  } catch (error) {
    throw folderFailure(folder, error);
  }
}

/** Two servers on one folder would break each other's writes. The kernel frees the lock when this process ends. */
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

/** A full disk still lets empty files be made, so only a trial write finds it. */
export function checkWritable(folder: string): void {
  const trial = join(folder, "write-check");
  try {
    writeFileSync(trial, Buffer.alloc(ROOM_TO_START));
  } catch (error) {
    throw folderFailure(folder, error);
  } finally {
    rmSync(trial, { force: true });
  }
}
