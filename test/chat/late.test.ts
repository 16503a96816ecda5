import { createHmac } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import {
  deliver,
  discordButton,
  PLATFORMS,
  SECRETS,
  signedForSlack,
  signedForTelegram,
  TYPED,
} from "../support/chat.ts";
import { linkedTable } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

// The Worker, with a campaign that takes longer than any platform waits when a command holds the word "slowly".
const SLOW = `
import app, { Campaign as Real } from "./worker.js";
export * from "./worker.js";
export class Campaign extends Real {
  async call(request) {
    if (request.body?.includes("slowly")) await scheduler.wait(2500);
    return super.call(request);
  }
}
export default app;`;

const sent = [];
const worker = useWorker({
  bindings: { ...SECRETS, RATE_LIMIT: "off", TELEGRAM_BOT_TOKEN: "1:token", MATTERMOST_URL: "https://chat.invalid" },
  modules: [
    { type: "ESModule", path: "dist/slow.js", contents: SLOW },
    { type: "ESModule", path: "dist/worker.js" },
  ],
  async outboundService(request) {
    sent.push({ method: request.method, url: request.url, text: await request.text() });
    return new Response("{}");
  },
});

const sentWith = (words) => sent.filter(({ text }) => text.includes(words));
const arrival = (words) => vi.waitUntil(() => sentWith(words)[0], { timeout: 10_000 });

describe.concurrent("A slow command", () => {
  const HOSTS = {
    discord: "discord.com",
    slack: "hooks.slack.com",
    telegram: "api.telegram.org",
    mattermost: "chat.invalid",
  };

  test.each(PLATFORMS)("is acknowledged first on %s, and its result arrives once.", async (platform) => {
    const { campaign, channel } = await linkedTable(worker, platform);
    const words = `slowly on ${platform}`;
    const { status, text } = await deliver(worker, TYPED[platform](`roll 1d20 ${words}`, { channel }));
    expect([status, text.includes("comes to"), sentWith(words)]).toEqual([200, false, []]);
    expect(new URL((await arrival(words)).url).host).toBe(HOSTS[platform]);
    expect([sentWith(words).length, (await campaign.gm.log()).filter(({ kind }) => kind === "roll").length]).toEqual([
      1, 1,
    ]);
  });

  test("keeps a private answer private on Discord.", async () => {
    const { channel } = await linkedTable(worker, "discord");
    await deliver(worker, TYPED.discord("sheet slowly", { channel }));
    const answer = await arrival("has no character");
    expect([answer.method, JSON.parse(answer.text).flags]).toEqual(["POST", 64]);
    expect(sent.slice(0, sent.indexOf(answer)).some(({ method }) => method === "DELETE")).toBe(true);
  });

  test("is waited for when Mattermost's response_url is on another server.", async () => {
    const { channel } = await linkedTable(worker, "mattermost");
    const request = TYPED.mattermost("roll 1d20 slowly elsewhere", { channel });
    const { text } = await deliver(worker, {
      ...request,
      body: request.body.replace("chat.invalid", "chat.invalid.example"),
    });
    expect([text.includes("comes to"), sentWith("slowly elsewhere")]).toEqual([true, []]);
  });
});

describe("A request", () => {
  /** Ann asks for a character, which waits for the GM, who is user 1. */
  async function asked(platform, name) {
    const table = await linkedTable(worker, platform);
    await table.bo("join");
    await table.ann(`create ${name}`);
    const { body, raw } = table.heard.at(-1);
    const isApproved = async () => (await table.campaign.gm.get()).characters.length === 1;
    return { ...table, body, raw, isApproved };
  }

  test("on Discord mentions only the GM, and its button replaces it with the result.", async () => {
    const { body, channel, isApproved } = await asked("discord", "Dara");
    expect([body.data.allowed_mentions, body.data.content.match(/<@\d+>/g)]).toEqual([
      { parse: [], users: ["1"] },
      ["<@1>"],
    ]);
    const pressed = await deliver(worker, discordButton(body.data.components[0].components[0].custom_id, { channel }));
    expect([pressed.body.type, pressed.body.data.components, await isApproved()]).toEqual([7, [], true]);
  });

  test("on Slack mentions only the GM, and its button posts the result and is cleared.", async () => {
    const { body, raw, channel, isApproved } = await asked("slack", "Sela");
    expect(raw.match(/<@\w+>/g)).toEqual(["<@U1>"]);
    const payload = {
      type: "block_actions",
      team: { id: "T1" },
      user: { id: "U1", username: "Sam" },
      channel: { id: `C${channel}` },
      trigger_id: "press",
      response_url: "https://hooks.slack.com/actions/T1/1/pressed",
      actions: [body.blocks.at(-1).elements[0]],
      message: body,
    };
    await deliver(worker, signedForSlack(new URLSearchParams({ payload: JSON.stringify(payload) }).toString()));
    const { blocks } = JSON.parse((await arrival('"replace_original":true')).text);
    expect([blocks, sentWith("Sela joins").length, await isApproved()]).toEqual([body.blocks.slice(0, -1), 2, true]);
  });

  test("on Telegram mentions only the GM, and its button posts the result and is cleared.", async () => {
    const { body, channel, isApproved } = await asked("telegram", "Tove");
    expect(body.text.match(/tg:\/\/user\?id=\d+/g)).toEqual(["tg://user?id=1"]);
    const press = (user) => ({
      update_id: user,
      callback_query: {
        id: `${user}`,
        from: { id: user, first_name: "Sam" },
        message: { message_id: 7, chat: { id: -channel } },
        data: body.reply_markup.inline_keyboard[0][0].callback_data,
      },
    });
    expect((await deliver(worker, signedForTelegram(press(3)))).body).toMatchObject({
      method: "answerCallbackQuery",
      show_alert: true,
    });
    await deliver(worker, signedForTelegram(press(1)));
    await vi.waitUntil(() => sent.some(({ url }) => url.endsWith("/editMessageReplyMarkup")));
    expect([sentWith("Tove joins").length, await isApproved()]).toEqual([1, true]);
  });

  test("on Mattermost mentions only the GM, and its button works only with our proof.", async () => {
    const { body, channel, isApproved } = await asked("mattermost", "Mott");
    expect(body.text.match(/@\w+/g)).toEqual(["@Sam"]);
    const { context } = body.attachments[0].actions[0].integration;
    const press = (more) =>
      worker.post(
        "/chat/mattermost",
        { user_id: "U1", user_name: "Sam", channel_id: `C${channel}`, context, ...more },
        { "content-type": "application/json" },
      );
    const forged = { ...context, proof: createHmac("sha256", "guess").update("x").digest("hex") };
    for (const more of [{ context: forged }, { context: { ...context, command: "undo 1" } }, { channel_id: "C1" }])
      expect((await press(more)).status).toBe(401);
    expect([(await press()).body.update.props, await isApproved()]).toEqual([{ attachments: [] }, true]);
  });
});
