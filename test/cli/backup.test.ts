import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { removeFolder, startServe, temporaryFolder } from "../support/serve.ts";

test("A backup made and restored as the manual says keeps campaigns, logs and keys.", async () => {
  const home = temporaryFolder();
  onTestFinished(() => removeFolder(home));
  const first = await startServe({ data: join(home, ".local/share/interlude") });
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

  for (const line of readFileSync("docs/self-hosting.md", "utf8").match(/^(tar|mkdir) .*/gm)) {
    execSync(line, { cwd: home, env: { ...process.env, HOME: home } });
  }
  removeFolder(first.data);

  const second = await startServe({ data: join(home, "restored") });
  onTestFinished(second.stop);
  expect(await stateOf(second)).toEqual(before);
});
