import { mkdir, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const OUT = "public/app";

const { outputFiles } = await build({
  entryPoints: ["src/web/main.tsx"],
  outdir: OUT,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome112", "firefox117", "safari16.5"],
  write: false,
  logLevel: "warning",
});

await rm(OUT, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });
// main.css already holds the styles of the views that load later.
const needed = outputFiles.filter(({ path }) => path.endsWith(".js") || path.endsWith("main.css"));
await Promise.all(needed.map(({ path, contents }) => writeFile(path, contents)));
