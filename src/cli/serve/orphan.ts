import { type ChildProcess, execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.ts";

/** workerd outlives a server that is killed outright, and keeps the databases open. This is how the next finds it. */
interface Trace {
  version: 1;
  pid: number;
  /** It holds a port drawn at random, so a process that later got the same pid doesn't match. */
  command: string;
  /** A copy of a running server's folder holds its trace too, and must not end that server. */
  inode: string;
}

const traceFile = (folder: string): string => join(folder, "workerd.json");
const inodeOf = (folder: string): string => {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev}:${ino}`;
};

function isRunning({ pid, command }: Trace): boolean {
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

function traceIn(folder: string): Trace | undefined {
  try {
    return JSON.parse(readFileSync(traceFile(folder), "utf8"));
  } catch {
    return undefined;
  }
}

export function recordRuntime(folder: string, child: ChildProcess): void {
  const trace: Trace = {
    version: 1,
    pid: Number(child.pid),
    command: child.spawnargs.join(" "),
    inode: inodeOf(folder),
  };
  writeFileSync(traceFile(folder), JSON.stringify(trace));
  child.once("exit", () => rmSync(traceFile(folder), { force: true }));
}

/** Call it only with the folder locked: that is the proof that the recorded process has lost its server. */
export async function endOrphan(folder: string): Promise<void> {
  const trace = traceIn(folder);
  if (trace?.inode !== inodeOf(folder) || !isRunning(trace)) return;
  process.kill(trace.pid, "SIGKILL");
  for (let waits = 0; isRunning(trace); waits++) {
    if (waits === 500) throw new Failure(`Process ${trace.pid}, left by an earlier server, still holds ${folder}.`);
    await sleep(20);
  }
}
