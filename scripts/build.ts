import "./build-page.ts";
import { writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { unstable_getMiniflareWorkerOptions } from "wrangler";

const { main, workerOptions } = unstable_getMiniflareWorkerOptions("wrangler.toml");

await build({
  entryPoints: [main as string],
  outfile: "dist/worker.js",
  bundle: true,
  format: "esm",
  conditions: ["workerd"],
  external: ["node:*", "cloudflare:*"],
  logLevel: "warning",
});

// wrangler.toml is the one place for bindings. This copy serves whatever runs the Worker without wrangler.
const { compatibilityDate, compatibilityFlags, durableObjects, ratelimits, bindings } = workerOptions;
await writeFile(
  "dist/bindings.json",
  JSON.stringify({ compatibilityDate, compatibilityFlags, durableObjects, ratelimits, bindings }),
);
