import { copyFile } from "node:fs/promises";
import { build } from "esbuild";
import { buildTimeData } from "./build-time-data.ts";

// Tests, `interlude serve` and `wrangler deploy` all run this one script.
await build({
  entryPoints: ["src/worker.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  conditions: ["workerd"],
  external: ["node:*", "cloudflare:*", "*.wasm", "*.bin"],
  // Names stay, so that stack traces can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [buildTimeData],
  logLevel: "warning",
});

// The runtime compiles WebAssembly only from a module of its own. The font is one too, which keeps it out of the script.
await copyFile(new URL(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm")), "dist/resvg.wasm");
await copyFile("src/present/map/font/DejaVuSansCondensed-Bold.ttf", "dist/map-font.bin");
