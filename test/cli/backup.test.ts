import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asTyped, documented, pathWithCommand } from "../docs/pages.ts";
import { actingAs, newTable } from "../support/campaign.ts";
import { testFolder, testServer } from "../support/temporary.ts";

test("A backup made and restored as the manual says keeps campaigns, logs and keys.", async () => {
  const home = testFolder();
  const env = { HOME: home, XDG_DATA_HOME: "", PATH: pathWithCommand(home) };
  const serve = (line) => testServer({ command: asTyped(line), cwd: home, env });
  const first = await serve(documented("install").at(-1));
  const { id, gm } = await newTable(first, { others: [{ name: "Mira", coins: { gp: 120 } }] });
  const stateOf = async (server) => {
    const { get, call } = actingAs(server, id, gm.key);
    const { text } = await call("GET", "/log");
    return { characters: (await get()).characters, entries: text.replaceAll(server.origin, "") };
  };
  const before = await stateOf(first);
  expect(before.characters).toMatchObject([{ character: { name: "Mira", coins: { gp: 120 } } }]);
  await first.stop();

  const lines = [...documented("backUp"), ...documented("restore")];
  for (const line of lines.slice(0, -1)) execSync(line, { cwd: home, env: { ...process.env, ...env } });
  rmSync(join(home, ".local/share/interlude"), { recursive: true });

  const second = await serve(lines.at(-1));
  expect(await stateOf(second)).toEqual(before);
});
