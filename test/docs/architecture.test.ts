import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";

test("the activity that the architecture page adds works, with odds", async () => {
  const [, example] = /```ts\n([\s\S]*?)```/.exec(readFileSync("docs/architecture.md", "utf8"));
  const contents = `${example}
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
