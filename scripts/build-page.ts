import { mkdir, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";

const OUT = "public/app";

/**
 * esbuild makes a chunk for each set of views that share a module, which cuts the first view into dozens.
 * Once every later view imports the whole shell, all of it has the same sharers and is one chunk.
 */
const wholeShell: Plugin = {
  name: "whole-shell",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { path: resolve(resolveDir, path), namespace: "later" } : undefined,
    );
    onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import "./shell/app.tsx"; export * from ${JSON.stringify(path)};`,
      resolveDir: "src/web",
    }));
  },
};

/** The engine's modules only declare things. Saying so keeps their schemas, and zod, out of a view that uses none. */
const pureEngine: Plugin = {
  name: "pure-engine",
  setup({ onResolve }) {
    onResolve({ filter: /\/engine\// }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    }));
  },
};

const { outputFiles } = await build({
  entryPoints: ["src/web/main.tsx"],
  outdir: OUT,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome112", "firefox117", "safari16.5"],
  plugins: [wholeShell, pureEngine],
  write: false,
  logLevel: "warning",
});

await rm(OUT, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });
// main.css already holds the styles of the views that load later.
const needed = outputFiles.filter(({ path }) => path.endsWith(".js") || path.endsWith("main.css"));
await Promise.all(needed.map(({ path, contents }) => writeFile(path, contents)));
