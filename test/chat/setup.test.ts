import { expect, test } from "vitest";
import { setup } from "../../src/cli/setup/index.ts";

const env = {
  DISCORD_APPLICATION_ID: "42",
  DISCORD_BOT_TOKEN: "hush-discord",
  TELEGRAM_BOT_TOKEN: "1:hush-telegram",
  TELEGRAM_SECRET_TOKEN: "hush-secret-0123456789",
  PUBLIC_URL: "https://table.invalid/",
};

/** Runs with a mock in place of `fetch`. */
async function run(line, changes = {}, answer = () => Response.json({ ok: true, result: { username: "TableBot" } })) {
  const [calls, out, err] = [[], [], []];
  const fetch = async (url, { method, headers, body }) => {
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
  expect(calls[0].body.map(({ name }) => name).sort()).toEqual(["downtime", "shadowdark", "splat", "townroad"]);
  expect(out).toContain("client_id=42");
});

test("For Slack it prints a manifest, and calls nothing.", async () => {
  const { calls, out } = await run("slack --url https://other.invalid/chat/slack");
  expect(calls).toEqual([]);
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
    allowed_updates: ["message"],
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
