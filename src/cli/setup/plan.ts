import { Failure } from "../failure.ts";

/** What `interlude setup` was told. */
export interface Wishes {
  /** The server's public address, without a slash at its end. */
  readonly url: string | undefined;
  readonly guild: string | undefined;
  readonly dryRun: boolean;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly fetch: typeof fetch;
  /** The result, for standard output. */
  print(text: string): void;
  /** A word to whoever runs it, for standard error. */
  say(text: string): void;
}

export interface Call {
  readonly method: "POST" | "PUT" | "PATCH";
  readonly url: string;
  readonly headers?: Record<string, string>;
  readonly body: unknown;
}

const PATIENCE = 15_000;

/** A dry run needs no secret, and shows its name in its place. */
export function secretOf({ env, dryRun }: Wishes, name: string, where: string): string {
  const value = dryRun ? `<${name}>` : env[name]?.trim();
  if (!value) throw new Failure(`Set ${name} in the environment: ${where}.`);
  return value;
}

export function webhookOf({ url, dryRun }: Wishes, platform: string): string {
  if (url === undefined && !dryRun) {
    throw new Failure("Give the server's public address: --url https://downtime.example.com, or PUBLIC_URL.");
  }
  return `${url ?? "https://downtime.example.com"}/chat/${platform}`;
}

/** Its messages never hold the address, as Telegram's has the token in it. */
export async function send<T>({ fetch }: Wishes, platform: string, { method, url, headers, body }: Call): Promise<T> {
  const response = await fetch(url, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => {
    throw new Failure(`${platform} could not be reached.`);
  });
  if (!response.ok)
    throw new Failure(`${platform} answered ${response.status}: ${(await response.text()).slice(0, 600)}`);
  return (await response.json().catch(() => {
    throw new Failure(`The answer is not ${platform}'s. A proxy or a login page may be in the way.`);
  })) as T;
}

/** Makes the calls in turn or, in a dry run, prints them. Says whether they were made. */
export async function carryOut(wishes: Wishes, platform: string, calls: readonly Call[]): Promise<boolean> {
  if (wishes.dryRun) wishes.print(JSON.stringify(calls, null, 2));
  else for (const call of calls) await send(wishes, platform, call);
  return !wishes.dryRun;
}
