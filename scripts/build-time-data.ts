import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

/** Runs each `*.build.ts` module now, and bundles its exports as JSON, without the code that computed them. */
export const buildTimeData: Plugin = {
  name: "build-time-data",
  setup({ onLoad }) {
    onLoad({ filter: /\.build\.ts$/ }, async ({ path }) => ({
      contents: JSON.stringify({ ...(await import(pathToFileURL(path).href)) }),
      loader: "json",
    }));
  },
};
