import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const run = (args, env) =>
  spawnSync(process.execPath, ["dist/cli.js", ...args], { encoding: "utf8", env: { ...process.env, ...env } });

test("--version gives the package's version.", () => {
  expect(run(["--version"]).stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
});

test.each([[[]], [["--help"]], [["serve", "--help"]]])("%j shows the usage.", (args) => {
  expect(run(args)).toMatchObject({ status: 0, stdout: expect.stringContaining("interlude serve [--port N]") });
});

test("Only serve loads Miniflare.", () => {
  const loadsMiniflare = (args) => run(args, { NODE_DEBUG: "esm" }).stderr.includes("node_modules/miniflare");
  expect(loadsMiniflare(["serve", "--help"])).toBe(true);
  expect(loadsMiniflare(["roll", "1d6"])).toBe(false);
});

test("A mistake in serve's flags gives a message, exit code 1 and no stack trace.", () => {
  const { status, stderr } = run(["serve", "--prot", "80"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Unknown option '--prot'")]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
