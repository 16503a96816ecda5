import { resolve } from "node:path";
import { URL } from "node:url";
import { parseArgs } from "node:util";
import envPaths from "env-paths";
import type { Env } from "../../env.ts";
import { Failure, messageOf } from "../failure.ts";

const DEFAULTS = { port: "8787", host: "127.0.0.1", data: envPaths("interlude", { suffix: "" }).data };

export const USAGE = `interlude serve [--port N] [--host H] [--data DIR]

  --port N     The port, or 0 for any free one (${DEFAULTS.port})
  --host H     The address to listen on, or 0.0.0.0 for all (${DEFAULTS.host})
  --data DIR   Where campaigns are kept (${DEFAULTS.data})

From the environment: PUBLIC_URL, TRUST_PROXY, RATE_LIMIT, CREATE_SECRET, HOST_SECRET and the chat platforms' secrets.`;

export interface Settings {
  port: number;
  host: string;
  data: string;
  /** How many proxies stand in front, whose `X-Forwarded-*` headers are trusted. */
  proxies: number;
  variables: Record<string, string>;
}

type Variable = { [Name in keyof Env]-?: string extends Env[Name] ? Name : never }[keyof Env];

/** The Worker sees nothing else of the environment. */
function variablesOf(env: NodeJS.ProcessEnv): Record<string, string> {
  const variables: Record<Variable, string | undefined> = {
    PUBLIC_URL: publicUrlOf(env.PUBLIC_URL),
    RATE_LIMIT: env.RATE_LIMIT?.toLowerCase(),
    CREATE_SECRET: env.CREATE_SECRET,
    HOST_SECRET: env.HOST_SECRET,
    DISCORD_PUBLIC_KEY: env.DISCORD_PUBLIC_KEY,
    SLACK_SIGNING_SECRET: env.SLACK_SIGNING_SECRET,
    TELEGRAM_SECRET_TOKEN: env.TELEGRAM_SECRET_TOKEN,
    MATTERMOST_TOKEN: env.MATTERMOST_TOKEN,
    MATTERMOST_URL: env.MATTERMOST_URL,
    TELEGRAM_BOT_TOKEN: env.TELEGRAM_BOT_TOKEN,
  };
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
}

function publicUrlOf(text = ""): string {
  if (!text.trim()) return "";
  const url = URL.parse(text);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new Failure(`PUBLIC_URL is an address such as https://downtime.example.com, not "${text}".`);
  }
  return (url.origin + url.pathname).replace(/\/+$/, "");
}

function proxiesOf(text = ""): number {
  if (/^(|false|off|no)$/i.test(text)) return 0;
  if (/^(true|on|yes)$/i.test(text)) return 1;
  if (/^\d$/.test(text)) return Number(text);
  throw new Failure(`TRUST_PROXY is the number of proxies in front of the server, usually 1, not "${text}".`);
}

function flagsOf(args: string[]): typeof DEFAULTS {
  try {
    const text = { type: "string" } as const;
    return { ...DEFAULTS, ...parseArgs({ args, options: { port: text, host: text, data: text } }).values };
  } catch (error) {
    throw new Failure(`${messageOf(error)}\n\n${USAGE}`);
  }
}

export function settingsOf(args: string[], env: NodeJS.ProcessEnv): Settings {
  const { port, host, data } = flagsOf(args);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new Failure(`--port is a number from 0 to 65535, not "${port}".`);
  }
  // An unset shell variable must not open the server to the network, or scatter campaigns where it was started.
  if (!host) throw new Failure("--host is empty. Give an address, such as 127.0.0.1.");
  if (!data) throw new Failure("--data is empty. Give a folder.");
  return {
    port: Number(port),
    host: host.replace(/^\[(.+)\]$/, "$1"),
    data: resolve(data),
    proxies: proxiesOf(env.TRUST_PROXY),
    variables: variablesOf(env),
  };
}
