import { expect, test } from "vitest";
import { newCampaign } from "../support/campaign.ts";
import { deliver, say, signedForTelegram, telegramUpdate } from "../support/chat.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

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
