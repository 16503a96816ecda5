import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asTyped, documented, pathWithCommand } from "../docs/pages.ts";
import { removeFolder, startServe, temporaryFolder } from "../support/serve.ts";

test("A backup made and restored as the manual says keeps campaigns, logs and keys.", async () => {
  const home = temporaryFolder();
  onTestFinished(() => removeFolder(home));
  const env = { HOME: home, XDG_DATA_HOME: "", PATH: pathWithCommand(home) };
  const serve = (line) => startServe({ command: asTyped(line), cwd: home, env });
  const first = await serve(documented("install").at(-1));
  onTestFinished(first.stop);
  const { id, gmKey } = (await first.post("/v1/campaigns", { name: "Fallow", ruleset: "shadowdark" })).body;
  const [campaign, key] = [`/v1/campaigns/${id}`, { authorization: `Bearer ${gmKey}` }];
  await first.post(`${campaign}/characters`, { character: { name: "Mira", coins: { gp: 120 } } }, key);
  const stateOf = async (server) => ({
    characters: (await server.get(campaign, key)).body.characters,
    entries: (await server.get(`${campaign}/log`, key)).text.replaceAll(server.origin, ""),
  });
  const before = await stateOf(first);
  expect(before.characters).toMatchObject([{ character: { name: "Mira", coins: { gp: 120 } } }]);
  await first.stop();

  const lines = [...documented("backUp"), ...documented("restore")];
  for (const line of lines.slice(0, -1)) execSync(line, { cwd: home, env: { ...process.env, ...env } });
  rmSync(join(home, ".local/share/interlude"), { recursive: true });

  const second = await serve(lines.at(-1));
  onTestFinished(second.stop);
  expect(await stateOf(second)).toEqual(before);
});
