import { Failure } from "../failure.ts";
import { type Call, carryOut, secretOf, send, type Wishes, webhookOf } from "./plan.ts";

export async function telegram(wishes: Wishes): Promise<void> {
  const token = secretOf(wishes, "TELEGRAM_BOT_TOKEN", "@BotFather gives it for /newbot");
  const secret = secretOf(
    wishes,
    "TELEGRAM_SECRET_TOKEN",
    "the same as the server's, such as from `openssl rand -hex 32`",
  );
  const webhook = webhookOf(wishes, "telegram");
  if (!wishes.dryRun) {
    if (!/^\d+:[\w-]+$/.test(token)) throw new Failure("TELEGRAM_BOT_TOKEN is a number, a colon, and letters.");
    if (!/^[\w-]{16,256}$/.test(secret)) {
      throw new Failure("TELEGRAM_SECRET_TOKEN is 16 to 256 letters, digits, hyphens and underscores.");
    }
  }
  const call = (method: string, body: unknown): Call => ({
    method: "POST",
    url: `https://api.telegram.org/bot${token}/${method}`,
    body,
  });
  const bot = wishes.dryRun
    ? "BOT_NAME"
    : (await send<{ result: { username: string } }>(wishes, "Telegram", call("getMe", {}))).result.username;
  const done = await carryOut(wishes, "Telegram", [
    call("setWebhook", { url: `${webhook}?bot=${bot}`, secret_token: secret, allowed_updates: ["message"] }),
    call("setMyCommands", { commands: [{ command: "downtime", description: "Do a downtime activity, or get help" }] }),
  ]);
  if (done) wishes.print(`The webhook is set. Add @${bot} to a group, and type: /downtime@${bot} help`);
}
