import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import * as documents from "../src/documents.ts";

/** Replaces src/documents.ts with its results, which would cost a request far more than its 10 ms of CPU to compute. */
const finishedDocuments: Plugin = {
  name: "finished-documents",
  setup({ onLoad }) {
    onLoad({ filter: /documents\.ts$/ }, ({ path }) =>
      path === resolve("src/documents.ts") ? { contents: JSON.stringify(documents), loader: "json" } : undefined,
    );
  },
};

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
  plugins: [finishedDocuments],
  logLevel: "warning",
});
