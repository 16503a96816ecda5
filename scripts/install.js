// Lets `npm start` and `npm test` work on a fresh clone, so it uses nothing but Node.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const stale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);

// NODE_ENV=production would leave out the build tools. No dependency needs its install script.
if (stale) execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
