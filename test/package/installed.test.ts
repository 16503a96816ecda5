import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { asTyped, blocksIn, documented, spansIn } from "../docs/pages.ts";
import { clientOf } from "../support/client.ts";
import { previewOf } from "../support/maps.ts";
import { isAlive, removeFolder, runtimeOf, temporaryFolder } from "../support/serve.ts";
import { testServer } from "../support/temporary.ts";

const root = temporaryFolder();
const clone = join(root, "clone");
const sheet = resolve("test/package/shadowdarklings.json");

async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

// Unless told not to, npm and wrangler look for updates, report use and ask Cloudflare where they are.
const OFFLINE = {
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_SEND_METRICS: "false",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  XDG_CONFIG_HOME: join(root, "config"),
  NO_COLOR: "1",
};

/** Types a line in the clone. */
const type = (line, env = {}) =>
  run(clone, "env", ...Object.entries({ ...OFFLINE, ...env }).map((pair) => pair.join("=")), "sh", "-c", line);

/** Imports a character, carouses, opens the link, draws a journey and loads the page. Gives the request and its result. */
async function mainJob(server) {
  const { character } = (await server.post("/v1/characters/import", readFileSync(sheet))).body;
  const request = { character, options: { spend: 100 }, seed: "oak" };
  const { link, ...result } = (await server.post("/v1/shadowdark/carouse", request)).body;
  expect(result.summary).toContain("Mira");
  expect((await server.get(link)).text).toContain("Mira");
  expect((await server.get(link, { accept: "application/json" })).body.rolls).toEqual(result.rolls);

  const journey = await server.post("/v1/shadowdark/journey", { character, options: { hexes: 1 } });
  expect((await previewOf(journey.body.link)).width).toBeGreaterThanOrEqual(600);

  const page = await server.get("/");
  expect(page.headers.get("content-security-policy")).toContain("default-src");
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(page.text);
  expect((await server.get(new URL(script, server.origin).href)).status).toBe(200);
  return { request, result };
}

// A repository of the work tree as it stands, without anything built or installed.
beforeAll(async () => {
  const files = await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(clone, file));
  await run(clone, "git", "init");
  await run(clone, "git", "add", ".");
  await run(clone, "git", "-c", "user.name=Trial", "-c", "user.email=trial@example.com", "commit", "-m", "Trial");
});
afterAll(() => removeFolder(root));

describe("a fresh clone", () => {
  const npmStart = (line) => testServer({ command: line.split(" "), cwd: clone, env: { NODE_ENV: "production" } });

  test("npm start installs, builds and does the main job, and a SIGTERM to npm stops all of it.", async () => {
    const server = await npmStart(`${documented("quickStart")[0]} --`);
    const { pid } = runtimeOf(server);
    await mainJob(server);
    expect([await server.kill("SIGTERM"), isAlive(pid)]).toEqual([0, false]);
    expect(await run(clone, "git", "status", "--porcelain")).toBe("");
  });

  test("The next start installs nothing, and even a SIGKILL to npm stops the server.", async () => {
    const installedAt = () => statSync(join(clone, "node_modules/.package-lock.json")).mtimeMs;
    const before = installedAt();
    const server = await npmStart(documented("start")[0]);
    const { pid } = runtimeOf(server);
    await server.kill("SIGKILL");
    await expect.poll(() => isAlive(pid)).toBe(false);
    expect(installedAt()).toBe(before);
  });

  test("npm test checks lint and types, and runs the tests that it is given.", async () => {
    expect(await type(`${documented("quickStart")[1]} -- test/docs/rules`)).toMatch(/Test Files +1 passed/);
  });

  test("The page builds by itself.", async () => {
    removeFolder(join(clone, "public/app"));
    await type(documented("page")[0]);
    expect(existsSync(join(clone, "public/app/main.js"))).toBe(true);
  });

  test("The fuzzer takes a parser, a count and a seed.", async () => {
    const lines = documented("fuzz").join(" && ").replace("[parser] [count] [seed]", "dice 200 7");
    expect(await type(lines)).toMatch(/seed 7[\s\S]*dice\W+200\b/);
  });

  test("A deployment to the documented domain passes as a dry run.", async () => {
    const { code: route } = blocksIn("docs/deploying.md").find(({ kind }) => kind === "toml");
    const settings = join(clone, "wrangler.toml");
    const before = readFileSync(settings, "utf8");
    writeFileSync(settings, route + before);
    onTestFinished(() => writeFileSync(settings, before));
    const said = await type(`${documented("deploy")[0]} -- --dry-run 2>&1`);
    expect(said).toMatch(/env\.CAMPAIGNS[\s\S]*--dry-run: exiting now/);
    expect(said).not.toContain("WARNING");
  });

  test("wrangler has the command that sets a secret.", async () => {
    expect(await type(`${documented("secret")[0]} --help`)).toContain("wrangler secret put <key>");
  });

  test("npm run dev does the main job.", async () => {
    const line = spansIn("docs/deploying.md").find((code) => code === "npm run dev");
    const options = { cwd: clone, env: { ...process.env, ...OFFLINE }, shell: true, detached: true };
    const child = spawn(`${line} -- --ip 127.0.0.1 --port 0 --inspector-port 0 2>&1`, options);
    const closed = once(child, "close");
    onTestFinished(async () => {
      // Its whole group, as npm passes no signal on.
      process.kill(-child.pid, "SIGTERM");
      await closed;
    });
    let said = "";
    child.stdout.on("data", (chunk) => (said += chunk));
    const ready = () => /Ready on (\S+)\s/.exec(said)?.[1] ?? expect.unreachable(said);
    await mainJob(clientOf(await vi.waitFor(ready, { timeout: 120_000 })));
  });
});

/** What must hold of the package in a project that has installed it from `source()`. */
function installedFrom(name, source) {
  const project = join(root, name);

  beforeAll(async () => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    await run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", await source());
  });

  test("The server does the main job, the library agrees with it, and a SIGTERM to npx stops the server.", async () => {
    const server = await testServer({ command: ["npx", "--no", "--", "interlude", "serve"], cwd: project });
    const { request, result } = await mainJob(server);
    const script = `import { resolve } from "interlude-rpg";
      console.log(JSON.stringify(resolve("shadowdark", "carouse", ${JSON.stringify(request)})));`;
    expect(JSON.parse(await run(project, process.execPath, "--input-type=module", "-e", script))).toEqual(result);

    const { pid } = runtimeOf(server);
    await server.kill("SIGTERM");
    await expect.poll(() => isAlive(pid)).toBe(false);
  });

  test("The command carouses with a character's file.", async () => {
    const words = ["shadowdark", "carouse", "spend=100", "--character", sheet, "--json"];
    const result = JSON.parse(await run(project, "node_modules/.bin/interlude", ...words));
    expect(result).toMatchObject({ activity: "carouse", character: { name: "Mira" } });
  });

  test("A strict TypeScript project gets real types.", async () => {
    cpSync("test/package/consumer.ts", join(project, "consumer.ts"));
    const flags = ["--strict", "--module", "nodenext", "--noEmit", "consumer.ts"];
    expect(await run(project, resolve("node_modules/.bin/tsc"), ...flags)).toBe("");
  });

  test("The library bundles for a browser and runs without Node's globals.", async () => {
    const contents = `import { resolve } from "interlude-rpg";
      report(resolve("shadowdark", "learn", { character: { name: "Mira" }, options: { skill: "Elvish" }, faces: [18] }));`;
    const { outputFiles } = await build({ stdin: { contents, resolveDir: project }, bundle: true, write: false });
    const results = [];
    runInNewContext(outputFiles[0].text, { report: (result) => results.push(result), TextEncoder, TextDecoder });
    expect(results).toMatchObject([{ outcome: "success" }]);
  });
}

describe("installed from a git URL", () => installedFrom("git", () => `git+file://${clone}`));

// By now, all that it installs is in npm's cache.
test("Installed globally as the manual says, the command does the main job in any folder.", async () => {
  const lines = documented("install");
  const prefix = join(root, "global");
  await type(lines.slice(0, -1).join(" && "), { npm_config_prefix: prefix });
  const env = { PATH: `${prefix}/bin:${process.env.PATH}`, XDG_DATA_HOME: join(root, "data") };
  await mainJob(await testServer({ command: asTyped(lines.at(-1)), cwd: root, env }));
});

describe("installed from a tarball", () => {
  // The test above has packed one, unless it was left out.
  const packed = () => readdirSync(clone).find((name) => name.endsWith(".tgz"));
  installedFrom("tarball", async () => {
    if (!packed()) await run(clone, "npm", "pack");
    return join(clone, packed());
  });
});
