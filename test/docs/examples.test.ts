import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { removeFolder, startServe, temporaryFolder } from "../support/serve.ts";
import { PAGES, pathWithCommand } from "./pages.ts";

const FENCE = /^```(sh|js)\n([\s\S]*?)^```\n(?:\n```(json|text)\n([\s\S]*?)^```)?/gm;
const END = "\n--- end of example ---\n";

const examplesOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(FENCE)].map(([, language, code, format, shown]) => ({
    language,
    code,
    format,
    shown,
  }));

const server = {};
beforeAll(async () => void Object.assign(server, await startServe({ env: { RATE_LIMIT: "off" } })));
afterAll(() => server.stop());

/** An empty folder where the package is installed. */
function newcomersFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => removeFolder(folder));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/interlude-rpg"));
  return folder;
}

// A page's sh and js blocks run in order in one shell. A json block after one must be part of its output, and a text block all of it.
test.each(PAGES.filter((page) => examplesOf(page).length > 0))("the examples of %s work as shown", async (page) => {
  const examples = examplesOf(page);
  const folder = newcomersFolder();
  const script = examples
    .map(
      ({ language, code }) =>
        `${language === "js" ? `node --input-type=module <<'JS'\n${code}JS\n` : code}printf -- '${END}'\n`,
    )
    .join("")
    .replaceAll("http://127.0.0.1:8787", server.origin);
  const env = { ...process.env, PATH: pathWithCommand(folder) };
  const { stdout } = await promisify(execFile)("bash", ["-eo", "pipefail", "-c", script], { cwd: folder, env });
  const outputs = stdout.split(END);
  examples.forEach(({ code, format, shown }, at) => {
    if (format === "json") expect(JSON.parse(outputs[at]), code).toMatchObject(JSON.parse(shown));
    else if (format === "text") expect(outputs[at].trim(), code).toBe(shown.trim());
    else expect(outputs[at], code).not.toContain('"type":"about:blank"');
  });
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each([...PAGES, "CHANGELOG.md"])("every link in %s leads to a file, and to a heading in it", (page) => {
  const targets = [...readFileSync(page, "utf8").matchAll(/]\((?!https?:)([^)]+)/g)].map(([, target]) => target);
  const broken = targets.filter((target) => {
    const [path, anchor] = target.split("#");
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});
