import { Failure } from "../failure.ts";

/** The flags of `interlude setup`, and its access to the outside. */
export interface SetupContext {
  /** The server's public address, without a slash at its end. */
  readonly url: string | undefined;
  readonly guild: string | undefined;
  readonly dryRun: boolean;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly fetch: typeof fetch;
  /** Writes the result to standard output. */
  print(text: string): void;
  /** Writes advice to standard error. */
  say(text: string): void;
}

export interface PlatformRequest {
  readonly method: "POST" | "PUT" | "PATCH";
  readonly url: string;
  readonly headers?: Record<string, string>;
  readonly body: unknown;
}

export const TIMEOUT_MS = 15_000;

/** A dry run needs no secret, and shows its name in its place. */
export function secretOf({ env, dryRun }: SetupContext, name: string, where: string): string {
  const value = dryRun ? `<${name}>` : env[name]?.trim();
  if (!value) throw new Failure(`Set ${name} in the environment: ${where}.`);
  return value;
}

export function webhookOf({ url, dryRun }: SetupContext, platform: string): string {
  if (url === undefined && !dryRun) {
    throw new Failure("Give the server's public address: --url https://downtime.example.com, or PUBLIC_URL.");
  }
  return `${url ?? "https://downtime.example.com"}/chat/${platform}`;
}

/** Errors never include the address, because Telegram's contains the bot token. */
export async function send<T>(
  { fetch }: SetupContext,
  platform: string,
  { method, url, headers, body }: PlatformRequest,
): Promise<T> {
  const response = await fetch(url, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Failure(`${platform} could not be reached.`);
  });
  if (!response.ok)
    throw new Failure(`${platform} answered ${response.status}: ${(await response.text()).slice(0, 600)}`);
  return response.json<T>().catch(() => {
    throw new Failure(`The answer is not ${platform}'s. A proxy or a login page may be in the way.`);
  });
}

/** Makes the calls in turn or, in a dry run, prints them. Returns whether they were made. */
export async function sendAll(
  context: SetupContext,
  platform: string,
  calls: readonly PlatformRequest[],
): Promise<boolean> {
  if (context.dryRun) context.print(JSON.stringify(calls, null, 2));
  else for (const call of calls) await send(context, platform, call);
  return !context.dryRun;
}
