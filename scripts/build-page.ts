import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { rulesetEntry } from "../src/present/catalogue.ts";
import { RULESETS } from "../src/rules/index.ts";
import { buildTimeData } from "./build-time-data.ts";

const OUT = "public/app";

/**
 * esbuild makes a chunk for each set of views that share a module, which would cut the first view into dozens.
 * When every later view imports the whole shell, the shell stays in one chunk.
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

/** The engine's modules have no side effects. Saying so keeps their schemas, and zod, out of the page. */
const pureEngine: Plugin = {
  name: "pure-engine",
  setup({ onResolve }) {
    onResolve({ filter: /\/engine\// }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    }));
  },
};

const { outputFiles, metafile } = await build({
  entryPoints: ["src/web/main.tsx"],
  outdir: OUT,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome112", "firefox117", "safari16.5"],
  plugins: [wholeShell, pureEngine, buildTimeData],
  metafile: true,
  write: false,
  logLevel: "warning",
});

/** The HTML names every file of the first view, so that the browser fetches them all in one round trip. */
async function pageHtml(): Promise<string> {
  const chunks = metafile.outputs[`${OUT}/main.js`]?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
  const preloads = [
    ...chunks.map(({ path }) => `<link rel="modulepreload" href="${path.replace("public", "")}">`),
    `<link rel="preload" href="/app/rulesets/${RULESETS[0]?.id}.json" as="fetch" crossorigin>`,
  ];
  return (await readFile("src/web/index.html", "utf8")).replace("<!-- preloads -->", preloads.join("\n    "));
}

/** Only the API checks input, so the page's schemas leave out these keywords. That keeps a first visit small. */
const CHECKS = ["minLength", "maxLength", "maximum", "minItems", "pattern"];

function withoutChecks(this: object, key: string, value: unknown): unknown {
  return "type" in this && typeof value !== "object" && CHECKS.includes(key) ? undefined : value;
}

await rm(OUT, { recursive: true, force: true });
await mkdir(`${OUT}/rulesets`, { recursive: true });
// main.css already holds the styles of the views that load later.
const bundles = outputFiles.filter(({ path }) => path.endsWith(".js") || path.endsWith("main.css"));
await Promise.all([
  ...bundles.map(({ path, contents }) => writeFile(path, contents)),
  ...RULESETS.map((ruleset) =>
    writeFile(`${OUT}/rulesets/${ruleset.id}.json`, JSON.stringify(rulesetEntry(ruleset), withoutChecks)),
  ),
  writeFile("public/index.html", await pageHtml()),
]);
