import { execFileSync } from "node:child_process";

/** Builds what the tests run. `.ci/run` builds once for all its steps, and says so with BUILT. */
export default function setup() {
  if (!process.env.BUILT) execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
}
