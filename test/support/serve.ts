import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clientOf } from "./client.ts";

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), "interlude-"));
export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

/**
 * Starts `interlude serve` on a free loopback port. If it exits instead, this rejects with what it said.
 * `stop()` also removes the data, unless the caller named the folder. After `kill("SIGKILL")`, start
 * another on the same `data`: that is what ends the workerd left behind.
 */
export async function startServe({
  data = undefined,
  port = 0,
  args = [],
  env = {},
  command = [process.execPath, "dist/cli.js", "serve"],
  cwd = undefined,
} = {}) {
  const folder = data ?? temporaryFolder();
  const [program, ...words] = [...command, "--port", String(port), "--data", folder, ...args];
  const child = spawn(program, words, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit").then(([code, signal]) => code ?? signal);
  const tidy = () => data ?? removeFolder(folder);
  let output = "";
  const origin = await new Promise((resolve, reject) => {
    const hear = (chunk) => {
      output += chunk;
      const address = /Interlude is at (\S+)\n/.exec(output);
      if (address) resolve(address[1]);
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    child.once("close", (code) => reject(new Error(`Exit code ${code}: ${output}`)));
  }).catch((error) => {
    tidy();
    throw error;
  });
  /** Gives the exit code, or the signal if that ended it. */
  const kill = (signal = "SIGTERM") => {
    child.kill(signal);
    return exited;
  };
  return {
    ...clientOf(origin),
    port: Number(new URL(origin).port),
    pid: child.pid,
    data: folder,
    output: () => output,
    exited,
    kill,
    stop: () => kill().finally(tidy),
  };
}

/** The record of a server's workerd, with its `pid`. */
export const runtimeOf = ({ data }) => JSON.parse(readFileSync(join(data, "workerd.json"), "utf8"));

export function isAlive(pid) {
  try {
    // In a container, an orphan that has ended may stay listed as a zombie.
    return process.platform === "linux"
      ? !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ")
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}
