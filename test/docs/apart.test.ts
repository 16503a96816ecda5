import { exec } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { settingsOf } from "../../src/cli/serve/settings.ts";
import { actingAs, newCampaign } from "../support/campaign.ts";
import { removeFolder, startServe, temporaryFolder } from "../support/serve.ts";
import { APART, blocksIn, documented, linesOf, PAGES, pathWithCommand, spansIn } from "./pages.ts";

const shell = async (line, env) => (await promisify(exec)(line, { env: { ...process.env, ...env } })).stdout;
const apartIn = (page) => blocksIn(page).filter(({ kind }) => kind !== "sh" && /^(ba)?sh/.test(kind));

test("Every shell block that can't run among its page's examples is named for another test.", () => {
  const all = PAGES.flatMap(apartIn).map(({ code }) => linesOf(code));
  expect(all.sort()).toEqual(Object.keys(APART).map(documented).sort());
});

test("Every npm script and path in a documented command exists.", () => {
  const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  const lines = PAGES.flatMap((page) => [...apartIn(page).flatMap(({ code }) => linesOf(code)), ...spansIn(page)]);
  const named = lines.flatMap((line) => /^npm run (\S+)/.exec(line)?.[1] ?? []);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
  const paths = lines.flatMap((line) => /^npx (?:tsx|vitest run) (\S+)/.exec(line)?.[1] ?? []);
  expect(paths.filter((path) => !existsSync(path) && !existsSync(`${path}.test.ts`))).toEqual([]);
});

test("The benchmarks have the sections that are documented.", () => {
  const tables = readFileSync("bench/index.ts", "utf8").matchAll(/Record<string, Section> = {(.*?)}/gs);
  const sections = [...tables].flatMap(([, names]) => names.match(/\w+/g));
  const named = documented("bench").flatMap((line) => / -- (\S+)/.exec(line)?.[1] ?? []);
  expect(sections).toEqual(expect.arrayContaining(named));
});

test("The systemd unit starts a server where the proxy looks for it, and trusts that proxy.", () => {
  const text = readFileSync("docs/self-hosting.md", "utf8");
  const wordsAfter = (opening) => new RegExp(`${opening}(.*)`).exec(text)[1].split(" ");
  const env = Object.fromEntries(wordsAfter("Environment=").map((pair) => pair.split("=")));
  const { host, port, ...settings } = settingsOf(wordsAfter("ExecStart=\\S+ serve "), env);
  expect([`${host}:${port}`]).toEqual(wordsAfter("reverse_proxy "));
  const data = `/var/lib/${wordsAfter("StateDirectory=")}`;
  expect(settings).toEqual({ data, proxies: 1, variables: { PUBLIC_URL: "https://downtime.example.com" } });
});

/** Runs a set-up line with its blanks filled, and with `fetch` turned to a mock on loopback. */
async function setUp(name, secrets) {
  const calls = [];
  const mock = createServer(async (request, response) => {
    if (request.url.startsWith("/https://downtime.example.com/")) return response.end('{"ready":true}');
    calls.push({ call: `${request.method} ${request.url.slice(1)}`, body: await json(request) });
    response.end(JSON.stringify({ ok: true, result: { username: "TableBot" } }));
  });
  await once(mock.listen(0, "127.0.0.1"), "listening");
  const folder = temporaryFolder();
  onTestFinished(() => {
    mock.close();
    removeFolder(folder);
  });
  const preload = join(folder, "mock.cjs");
  writeFileSync(
    preload,
    `const real = fetch; fetch = (url, init) => real("http://127.0.0.1:${mock.address().port}/" + url, init);`,
  );
  const line = documented(name)[0].replace(/(\w+)=…/g, (_, variable) => `${variable}=${secrets[variable]}`);
  return { calls, out: await shell(line, { PATH: pathWithCommand(folder), NODE_OPTIONS: `--require "${preload}"` }) };
}

test("Discord's set-up line registers the commands, sets the address and prints the link.", async () => {
  const { calls, out } = await setUp("discord", { DISCORD_APPLICATION_ID: "42", DISCORD_BOT_TOKEN: "hush" });
  expect(calls).toMatchObject([
    { call: "PUT https://discord.com/api/v10/applications/42/commands" },
    { body: { interactions_endpoint_url: "https://downtime.example.com/chat/discord" } },
  ]);
  expect(out).toContain("authorize?client_id=42");
});

test("Slack's set-up line prints a manifest.", async () => {
  expect(JSON.parse((await setUp("slack", {})).out).features.slash_commands).toHaveLength(1);
});

test("Mattermost's set-up line, run from a clone, prints the command's address.", async () => {
  expect((await setUp("mattermost", {})).out).toContain("https://downtime.example.com/chat/mattermost");
});

test("Telegram's set-up line sets the webhook, with a secret made as the page says.", async () => {
  const secret = (await shell(spansIn("docs/chat-setup.md").find((code) => code.startsWith("openssl")))).trim();
  const { calls, out } = await setUp("telegram", { TELEGRAM_BOT_TOKEN: "1:hush", TELEGRAM_SECRET_TOKEN: secret });
  expect(calls[1]).toMatchObject({
    call: "POST https://api.telegram.org/bot1:hush/setWebhook",
    body: { url: "https://downtime.example.com/chat/telegram?bot=TableBot", secret_token: secret },
  });
  expect(out).toContain("/menu@TableBot");
});

test("The host's line gives a GM a new key.", async () => {
  const server = await startServe({ env: { HOST_SECRET: "hush" } });
  onTestFinished(server.stop);
  const { id } = await newCampaign(server);
  const line = documented("recover")[0].replace("https://downtime.example.com", server.origin);
  const { key } = JSON.parse(await shell(line, { HOST_SECRET: "hush", ID: id }));
  expect((await actingAs(server, id, key).get()).you.role).toBe("gm");
});
