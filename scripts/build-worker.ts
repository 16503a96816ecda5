import { build } from "esbuild";
import { buildTimeData } from "./build-time-data.ts";

// Tests, `interlude serve` and `wrangler deploy` all run this one file.
await build({
  entryPoints: ["src/worker.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  conditions: ["workerd"],
  external: ["node:*", "cloudflare:*"],
  // Names stay, so that stack traces can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [buildTimeData],
  logLevel: "warning",
});
