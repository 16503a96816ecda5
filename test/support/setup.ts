import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeFolder } from "./serve.ts";

const MEMORY = "/dev/shm";

/** A container's /dev/shm is often tiny, or may hold no programs. */
function canUseMemory() {
  if (!existsSync(MEMORY)) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > 4 * 1024 ** 3 && !/ \/dev\/shm .*noexec/.test(readFileSync("/proc/mounts", "utf8"));
}

/** Builds what the tests run, and gives them a temporary folder that is removed afterwards. */
export default function setup() {
  // `.ci/run` builds once for all its steps, and says so with BUILT.
  if (!process.env.BUILT) execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });

  // A campaign waits for the disk after every write, so the folder is in memory if possible.
  const folder = mkdtempSync(join(canUseMemory() ? MEMORY : tmpdir(), "interlude-"));
  process.env.TMPDIR = folder;
  // Unlike a teardown, this also runs after Ctrl-C.
  process.once("exit", () => removeFolder(folder));
}
