import { expect, test } from "vitest";
import { setup } from "../../src/cli/setup/index.ts";
import { SECRETS } from "../support/chat.ts";
import { useWorker } from "../support/worker.ts";

const env = {
  DISCORD_APPLICATION_ID: "42",
  DISCORD_BOT_TOKEN: "hush-discord",
  TELEGRAM_BOT_TOKEN: "1:hush-telegram",
  TELEGRAM_SECRET_TOKEN: "hush-secret-0123456789",
  PUBLIC_URL: "https://table.invalid/",
};

const worker = useWorker({ bindings: { ...SECRETS, TELEGRAM_SECRET_TOKEN: env.TELEGRAM_SECRET_TOKEN } });
const bare = useWorker({ bindings: { DISCORD_PUBLIC_KEY: "the application id, by mistake" } });

/** What answers at each made-up address. */
const SERVERS = {
  "table.invalid": (path, init) => fetch(worker.origin + path, init),
  "other.invalid": (path, init) => fetch(worker.origin + path, init),
  "bare.invalid": (path, init) => fetch(bare.origin + path, init),
  "down.invalid": () => Promise.reject(new TypeError("fetch failed")),
  "login.invalid": async () => new Response("<html>Log in</html>"),
};

/** Runs with a mock in place of `fetch`. `calls` are those made to a platform. */
async function run(line, changes = {}, answer = () => Response.json({ ok: true, result: { username: "TableBot" } })) {
  const [calls, out, err] = [[], [], []];
  const fetch = async (url, init) => {
    const { host, pathname } = new URL(url);
    if (SERVERS[host]) return SERVERS[host](pathname, init);
    const { method, headers, body } = init;
    calls.push({ url, method, headers, body: JSON.parse(body) });
    return answer();
  };
  const code = await setup(line.split(" "), {
    env: { ...env, ...changes },
    fetch,
    print: (text) => out.push(text),
    say: (text) => err.push(text),
  });
  return { code, calls, out: out.join("\n"), err: err.join("\n") };
}

test("For Discord it registers the commands and sets the endpoint.", async () => {
  const { code, calls, out } = await run("discord --guild 7");
  expect([code, calls]).toMatchObject([
    0,
    [
      {
        method: "PUT",
        url: "https://discord.com/api/v10/applications/42/guilds/7/commands",
        headers: { authorization: "Bot hush-discord" },
      },
      { method: "PATCH", body: { interactions_endpoint_url: "https://table.invalid/chat/discord" } },
    ],
  ]);
  expect(calls[0].body.map(({ name }) => name).sort()).toEqual([
    "5e",
    "downtime",
    "downtime-2",
    "downtime-3",
    "shadowdark",
    "splat",
    "townroad",
  ]);
  expect(out).toContain("client_id=42");
});

test("The install link has the bot scope, and is printed even when Discord refuses the server.", async () => {
  const { code, out } = await run("discord --guild 7", {}, () => Response.json({ code: 50_001 }, { status: 403 }));
  const { searchParams } = new URL(/https:\S+/.exec(out)[0]);
  expect([code, searchParams.get("scope")]).toEqual([1, "applications.commands bot"]);
});

test.each([
  ["slack", "SLACK_SIGNING_SECRET"],
  ["mattermost", "MATTERMOST_TOKEN"],
])("For %s it says whether the server has %s yet.", async (platform, name) => {
  expect((await run(platform)).err).toContain("The server is ready");
  expect(await run(`${platform} --url https://bare.invalid`)).toMatchObject({
    code: 0,
    out: expect.stringContaining(`https://bare.invalid/chat/${platform}`),
    err: expect.stringContaining(`no valid ${name}`),
  });
});

test.each([
  ["telegram", "TELEGRAM_BOT_TOKEN"],
  ["mattermost", "MATTERMOST_URL"],
])("For %s it says what is lost while the server has no %s.", async (platform, name) => {
  expect(await run(platform)).toMatchObject({ code: 0, err: expect.stringContaining(`The server has no ${name}`) });
});

test("For Slack it prints a manifest, and never calls Slack.", async () => {
  const { calls, out } = await run("slack --url https://other.invalid/chat/slack");
  expect(calls).toEqual([]);
  expect(JSON.parse(out).oauth_config.scopes.bot).toEqual(["commands", "incoming-webhook"]);
  expect(JSON.parse(out).features.slash_commands).toMatchObject([
    { command: "/downtime", url: "https://other.invalid/chat/slack" },
  ]);
});

test("For Telegram it sets the webhook, with the bot's name in the address.", async () => {
  const { calls } = await run("telegram");
  expect(calls.map(({ url }) => url.split("/").at(-1))).toEqual(["getMe", "setWebhook", "setMyCommands"]);
  expect(calls[1].body).toEqual({
    url: "https://table.invalid/chat/telegram?bot=TableBot",
    secret_token: env.TELEGRAM_SECRET_TOKEN,
    allowed_updates: ["message", "callback_query"],
  });
});

test.each(["discord", "slack", "telegram"])(
  "A dry run for %s calls nothing, needs nothing and shows no secret.",
  async (platform) => {
    for (const changes of [{}, Object.fromEntries(Object.keys(env).map((name) => [name, undefined]))]) {
      const { code, calls, out } = await run(`${platform} --dry-run`, changes);
      expect([code, calls, typeof JSON.parse(out)]).toEqual([0, [], "object"]);
      expect(out).not.toContain("hush");
    }
  },
);

test.each([
  ["discord", { DISCORD_BOT_TOKEN: "" }, "Set DISCORD_BOT_TOKEN"],
  ["telegram", { TELEGRAM_SECRET_TOKEN: "short" }, "16 to 256"],
  ["slack --url http://table.invalid", {}, "https"],
  ["slack", { PUBLIC_URL: "" }, "--url"],
  ["discord --url https://bare.invalid", {}, "no valid DISCORD_PUBLIC_KEY"],
  ["telegram --url https://bare.invalid", {}, "no valid TELEGRAM_SECRET_TOKEN"],
  ["telegram", { TELEGRAM_SECRET_TOKEN: "another-secret-0123456789" }, "a different TELEGRAM_SECRET_TOKEN"],
  ["telegram --url https://down.invalid", {}, "https://down.invalid could not be reached"],
  ["discord --url https://login.invalid", {}, "login page"],
  ["irc", {}, "discord|slack|telegram"],
  ["slack --dryrun", {}, "--dryrun"],
])("%s with %o says what is wrong, before any call.", async (line, changes, cause) => {
  expect(await run(line, changes)).toMatchObject({ code: 1, calls: [], err: expect.stringContaining(cause) });
});

test("A platform's refusal is passed on, without the token.", async () => {
  const { code, err } = await run("telegram", {}, () => new Response("Unauthorized", { status: 401 }));
  expect([code, err]).toEqual([1, "Telegram answered 401: Unauthorized"]);
});

test("An answer that is not JSON gives a message, and no stack trace.", async () => {
  const { code, err } = await run("telegram", {}, () => new Response("<html>Log in</html>"));
  expect([code, err]).toEqual([1, expect.stringContaining("not Telegram's")]);
});
