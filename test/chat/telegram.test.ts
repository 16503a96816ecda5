import { expect, test } from "vitest";
import { newCampaign } from "../support/campaign.ts";
import { deliver, SECRETS, say, signedForTelegram, telegramUpdate } from "../support/chat.ts";
import { linkedTable } from "../support/chat-table.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker({ bindings: { ...SECRETS, RATE_LIMIT: "off" } });

async function send(text, from = {}, changes = {}) {
  const update = telegramUpdate(text, from);
  return (await deliver(worker, signedForTelegram({ ...update, message: { ...update.message, ...changes } }))).body;
}

const privately = (text, user) => send(text, { user }, { chat: { id: user, type: "private" } });

test("A suggested command is code from its slash to its end, so that a tap copies all of it.", async () => {
  expect((await say(worker, "telegram", "help")).body.text).toContain(
    "<code>/downtime@InterludeBot roll 2d20kh1+3</code>",
  );
  expect((await say(worker, "telegram", "help splat")).body.text).toMatch(
    /"<code>\/downtime@InterludeBot help \w+<\/code>" explains/,
  );
});

test("In a private chat, a code or a command needs nothing before it.", async () => {
  const pat = await (await newCampaign(worker)).join("Pat");
  expect((await privately((await pat.post("/chat/code")).code, 81)).text).toContain("You are Pat");
  expect((await privately("roll 1d1", 81)).text).toContain("comes to 1");
});

test("/private shows the GM a secret in a group, and an action typed with it is still answered in public.", async () => {
  const { gm, channel } = await linkedTable(worker, "telegram");
  const ephemeral = (text) =>
    send(`/private@InterludeBot ${text}`, { channel }, { message_id: 0, ephemeral_message_id: 9 });
  const [, entry] = /#(\d+)/.exec(await gm("roll 1d1+776 secret"));
  expect(await ephemeral(`show ${entry}`)).toMatchObject({
    text: expect.stringContaining("comes to 777"),
    reply_parameters: { ephemeral_message_id: 9 },
    ephemeral_message_parameters: { receiver_user_id: 1 },
  });
  // A client that doesn't know ephemeral commands sends an ordinary message.
  expect((await send(`/private show ${entry}`, { channel })).text).not.toContain("comes to 777");

  const rolled = await ephemeral("roll 1d1+887 secret");
  expect(rolled.text).not.toContain("comes to 888");
  expect([rolled.reply_parameters, rolled.ephemeral_message_parameters]).toEqual([undefined, undefined]);
});
