import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";

const FILES = [
  ...readFileSync("docs/architecture.md", "utf8").matchAll(/Write `(src\/.+?)`.*\n\n```ts\n([\s\S]*?)```/g),
];

test("the files that the architecture page has you write import only what exists", () => {
  expect(FILES).toHaveLength(3);
  for (const [, path, contents] of FILES) {
    const stdin = { contents, loader: "ts", resolveDir: dirname(path) };
    const external = ["node:*", "cloudflare:*", "*.wasm", "*.bin"];
    expect(buildSync({ stdin, bundle: true, format: "esm", write: false, external }).errors).toEqual([]);
  }
});

test("the activity that the architecture page adds works, with odds", async () => {
  const contents = `${FILES[0][2]}
    import { oddsOf } from "../../engine/run/odds.ts";
    import { parseRequest } from "../../engine/run/request.ts";
    import { splat } from "./index.ts";
    const request = { character: splat.sample[0], options: busk.example };
    export default oddsOf(parseRequest({ ...splat, activities: [busk] }, "busk", request));`;
  const stdin = { contents, loader: "ts", resolveDir: "src/rules/splat" };
  const [bundle] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
  const odds = (await import(`data:text/javascript;base64,${Buffer.from(bundle.contents).toString("base64")}`)).default;
  // At CHA −1, 13 or more succeeds.
  expect(odds).toMatchObject({ outcomes: { success: 0.4 }, expected: { cp: 0.4 * 150 - 50 } });
});
