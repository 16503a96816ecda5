import { Failure } from "../failure.ts";
import { mentionOptionalSetting, requireServer } from "./check.ts";
import { type PlatformRequest, type SetupContext, secretOf, send, sendAll, TIMEOUT_MS, webhookOf } from "./context.ts";

const COMMANDS = [
  { command: "menu", description: "See what you can do now", is_ephemeral: true },
  { command: "downtime", description: "Type a command, such as: buy rope" },
  { command: "private", description: "Type a command whose answer only you see", is_ephemeral: true },
];

/** Telegram accepts any secret, and a wrong one would only show as a silent bot. The server ignores an empty update. */
async function requireSameSecret({ fetch }: SetupContext, webhook: string, secret: string): Promise<void> {
  const response = await fetch(webhook, {
    method: "POST",
    headers: { "x-telegram-bot-api-secret-token": secret },
    body: "{}",
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  if (response?.status === 401) throw new Failure("The server has a different TELEGRAM_SECRET_TOKEN from this one.");
}

export async function telegram(context: SetupContext): Promise<void> {
  const token = secretOf(context, "TELEGRAM_BOT_TOKEN", "@BotFather gives it for /newbot");
  const secret = secretOf(
    context,
    "TELEGRAM_SECRET_TOKEN",
    "the same as the server's, such as from `openssl rand -hex 32`",
  );
  const webhook = webhookOf(context, "telegram");
  if (!context.dryRun) {
    if (!/^\d+:[\w-]+$/.test(token)) throw new Failure("TELEGRAM_BOT_TOKEN is a number, a colon, and letters.");
    if (!/^[\w-]{16,256}$/.test(secret)) {
      throw new Failure("TELEGRAM_SECRET_TOKEN is 16 to 256 letters, digits, hyphens and underscores.");
    }
    await requireServer(context, "telegram");
    await requireSameSecret(context, webhook, secret);
  }
  const call = (method: string, body: unknown): PlatformRequest => ({
    method: "POST",
    url: `https://api.telegram.org/bot${token}/${method}`,
    body,
  });
  const bot = context.dryRun
    ? "BOT_NAME"
    : (await send<{ result: { username: string } }>(context, "Telegram", call("getMe", {}))).result.username;
  const done = await sendAll(context, "Telegram", [
    call("setWebhook", {
      url: `${webhook}?bot=${bot}`,
      secret_token: secret,
      allowed_updates: ["message", "callback_query"],
    }),
    call("setMyCommands", { commands: COMMANDS }),
  ]);
  if (!done) return;
  context.print(`The webhook is set. Add @${bot} to a group, and type: /menu@${bot}`);
  await mentionOptionalSetting(context, "telegram");
}
