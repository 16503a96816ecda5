import { once } from "node:events";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll } from "vitest";
import { removeFolder, startServe, temporaryFolder } from "../support/serve.ts";

/** The built command, around echo-worker.js and the given files in place of the product's Worker and page. */
export function useEcho({ files = {}, ...options } = {}) {
  const server = {};
  let root = "";
  beforeAll(async () => {
    root = temporaryFolder();
    cpSync("dist", join(root, "dist"), { recursive: true });
    cpSync("test/cli/echo-worker.js", join(root, "dist/worker.js"));
    cpSync("package.json", join(root, "package.json"));
    symlinkSync(resolve("node_modules"), join(root, "node_modules"));
    for (const [name, content] of Object.entries({ "index.html": "Home", ...files })) {
      mkdirSync(dirname(join(root, "public", name)), { recursive: true });
      writeFileSync(join(root, "public", name), content);
    }
    const command = [process.execPath, join(root, "dist/cli.js"), "serve"];
    Object.assign(server, await startServe({ ...options, command }));
  });
  afterAll(async () => {
    await server.stop();
    removeFolder(root);
  });
  return server;
}

/** Unlike fetch, it sends any path and any header as given. */
export async function rawCall({ origin }, path, { body, ...options } = {}) {
  const [answer] = await once(request(origin, { path, agent: false, ...options }).end(body), "response");
  return { status: answer.statusCode, headers: answer.headers, text: await text(answer) };
}

export const seenBy = async (...call) => JSON.parse((await rawCall(...call)).text);
