import type { Platform } from "../../campaign/chat-links/contract.ts";
import { type Readiness, SECRET_NAMES } from "../../chat/secrets.ts";
import { Failure } from "../failure.ts";
import { type SetupContext, TIMEOUT_MS, webhookOf } from "./context.ts";

function missingSecret(platform: Platform): string {
  const name = SECRET_NAMES[platform];
  return `The server has no valid ${name}. On Cloudflare, run "npx wrangler secret put ${name}". For "interlude serve", set it in the environment and restart.`;
}

const WITHOUT_OPTIONAL_SETTING = {
  telegram:
    "The server has no TELEGRAM_BOT_TOKEN. Without it, used buttons stay, and a result is lost if Telegram is busy.",
  mattermost:
    "The server has no MATTERMOST_URL, which is the address of your Mattermost server. Without it, menus list commands to type instead of buttons.",
};

function askServer(context: SetupContext, platform: Platform): Promise<Response | undefined> {
  // Chat platforms follow no redirects either.
  const how = { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
  return context.fetch(webhookOf(context, platform), how).catch(() => undefined);
}

async function readinessIn(response: Response | undefined): Promise<Partial<Readiness>> {
  return (await response?.json<Readiness | null>().catch(() => null)) ?? {};
}

export async function mentionOptionalSetting(
  context: SetupContext,
  platform: "telegram" | "mattermost",
): Promise<void> {
  const { lacks } = await readinessIn(await askServer(context, platform));
  if (lacks) context.say(WITHOUT_OPTIONAL_SETTING[platform]);
}

/** Asks the server whether it can take a platform's requests. Returns what is wrong, if anything. */
export async function serverProblem(context: SetupContext, platform: Platform): Promise<string | undefined> {
  if (context.dryRun) return undefined;
  const response = await askServer(context, platform);
  if (!response) return `${context.url} could not be reached. Check the address, and that the server is running.`;
  const { ready } = await readinessIn(response);
  if (typeof ready === "boolean") return ready ? undefined : missingSecret(platform);
  return `${context.url} answered ${response.status}, but not as this version of Interlude does. Check the address, upgrade the server, or remove any redirect or login page in front of it.`;
}

/** Stops the command unless the server is ready. */
export async function requireServer(context: SetupContext, platform: Platform): Promise<void> {
  const problem = await serverProblem(context, platform);
  if (problem) throw new Failure(problem);
}
