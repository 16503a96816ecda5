import { type ChildProcess, execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.ts";

/** After a SIGKILL, workerd keeps running and holds the databases open. The next server finds it by this record. */
interface RuntimeRecord {
  version: 1;
  pid: number;
  /** The command line includes a random port, so a later process with the same pid won't match. */
  command: string;
  /** The folder's identity. A copy of the folder has this record too, but must not stop the original's workerd. */
  inode: string;
}

const recordFile = (folder: string): string => join(folder, "workerd.json");
const inodeOf = (folder: string): string => {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev}:${ino}`;
};

function isRunning({ pid, command }: RuntimeRecord): boolean {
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

function recordIn(folder: string): RuntimeRecord | undefined {
  try {
    return JSON.parse(readFileSync(recordFile(folder), "utf8"));
  } catch {
    return undefined;
  }
}

export function recordRuntime(folder: string, child: ChildProcess): void {
  const record: RuntimeRecord = {
    version: 1,
    pid: Number(child.pid),
    command: child.spawnargs.join(" "),
    inode: inodeOf(folder),
  };
  writeFileSync(recordFile(folder), JSON.stringify(record));
  child.once("exit", () => rmSync(recordFile(folder), { force: true }));
}

/** Call this only while holding the folder's lock, which proves that the recorded workerd has no server. */
export async function endOrphan(folder: string): Promise<void> {
  const record = recordIn(folder);
  if (record?.inode !== inodeOf(folder) || !isRunning(record)) return;
  process.kill(record.pid, "SIGKILL");
  for (let waits = 0; isRunning(record); waits++) {
    if (waits === 500) throw new Failure(`Process ${record.pid}, left by an earlier server, still holds ${folder}.`);
    await sleep(20);
  }
}
