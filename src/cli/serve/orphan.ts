import { type ChildProcess, execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.ts";

/** After a SIGKILL, workerd keeps running and holds the databases open. The next server finds it by this file. */
interface PidFile {
  version: 1;
  pid: number;
  /** The command line includes a random port, so a later process with the same pid won't match. */
  command: string;
  /** The folder's identity. A copy of the folder has this file too, but must not stop the original's workerd. */
  inode: string;
}

const pidFileIn = (folder: string): string => join(folder, "workerd.json");
const inodeOf = (folder: string): string => {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev}:${ino}`;
};

function isRunning({ pid, command }: PidFile): boolean {
  try {
    const actual =
      process.platform === "linux"
        ? readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ")
        : execFileSync("ps", ["-ww", "-o", "command=", "-p", String(pid)], { encoding: "utf8", stdio: "pipe" });
    return actual.trim() === command;
  } catch {
    return false;
  }
}

function readPidFile(folder: string): PidFile | undefined {
  try {
    return JSON.parse(readFileSync(pidFileIn(folder), "utf8"));
  } catch {
    return undefined;
  }
}

export function writePidFile(folder: string, child: ChildProcess): void {
  const saved: PidFile = {
    version: 1,
    pid: Number(child.pid),
    command: child.spawnargs.join(" "),
    inode: inodeOf(folder),
  };
  writeFileSync(pidFileIn(folder), JSON.stringify(saved));
  child.once("exit", () => rmSync(pidFileIn(folder), { force: true }));
}

/** Call this only while holding the folder's lock, which proves that the workerd in the file has no server. */
export async function endOrphan(folder: string): Promise<void> {
  const orphan = readPidFile(folder);
  if (orphan?.inode !== inodeOf(folder) || !isRunning(orphan)) return;
  process.kill(orphan.pid, "SIGKILL");
  for (let waits = 0; isRunning(orphan); waits++) {
    if (waits === 500) throw new Failure(`Process ${orphan.pid}, left by an earlier server, still holds ${folder}.`);
    await sleep(20);
  }
}
