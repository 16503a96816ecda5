import "./build-page.ts";
import "./build-worker.ts";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";

const modified = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** wrangler.toml is the one place for bindings. This copy serves whatever runs the Worker without wrangler. */
async function deriveBindings(): Promise<void> {
  // Loading wrangler takes longer than all the rest of the build.
  if (modified("dist/bindings.json") > Math.max(modified("wrangler.toml"), modified(import.meta.filename))) return;
  const { unstable_getMiniflareWorkerOptions } = await import("wrangler");
  const { compatibilityDate, compatibilityFlags, durableObjects, ratelimits, bindings } =
    unstable_getMiniflareWorkerOptions("wrangler.toml").workerOptions;
  writeFileSync(
    "dist/bindings.json",
    JSON.stringify({ compatibilityDate, compatibilityFlags, durableObjects, ratelimits, bindings }),
  );
}

const shared: BuildOptions = { outdir: "dist", bundle: true, format: "esm", logLevel: "warning" };

const [command] = await Promise.all([
  // The command has its libraries bundled in, as Node is slow to load them file by file.
  build({
    ...shared,
    entryPoints: { cli: "src/cli/main.ts" },
    platform: "node",
    target: "node20.19",
    splitting: true,
    chunkNames: "cli-[hash]",
    external: ["miniflare", "fs-native-extensions", "serve-static", "compression", "proxy-addr"],
    metafile: true,
  }),
  build({ ...shared, entryPoints: ["src/index.ts"], platform: "neutral", target: "es2023", packages: "external" }),
]);
await deriveBindings();

for (const name of readdirSync("dist")) {
  if (name.startsWith("cli-") && !(`dist/${name}` in command.metafile.outputs)) rmSync(`dist/${name}`);
}
