import type { Platform } from "../../campaign/chat-links/contract.ts";
import { SECRET_NAMES } from "../../chat/secrets.ts";
import { Failure } from "../failure.ts";
import { type SetupContext, TIMEOUT_MS, webhookOf } from "./context.ts";

function missingSecret(platform: Platform): string {
  const name = SECRET_NAMES[platform];
  return `The server has no valid ${name}. On Cloudflare, run "npx wrangler secret put ${name}". For "interlude serve", set it in the environment and restart.`;
}

/** Asks the server whether it can take a platform's requests. Returns what is wrong, if anything. */
export async function serverProblem(context: SetupContext, platform: Platform): Promise<string | undefined> {
  if (context.dryRun) return undefined;
  const address = webhookOf(context, platform);
  // Chat platforms follow no redirects either.
  const response = await context
    .fetch(address, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) })
    .catch(() => undefined);
  if (!response) return `${context.url} could not be reached. Check the address, and that the server is running.`;
  const ready = (await response.json<{ ready?: unknown } | null>().catch(() => null))?.ready;
  if (typeof ready === "boolean") return ready ? undefined : missingSecret(platform);
  return `${context.url} answered ${response.status}, but not as this version of Interlude does. Check the address, upgrade the server, or remove any redirect or login page in front of it.`;
}

/** Stops the command unless the server is ready. */
export async function requireServer(context: SetupContext, platform: Platform): Promise<void> {
  const problem = await serverProblem(context, platform);
  if (problem) throw new Failure(problem);
}
