import type { Platform } from "../campaign/chat-links/contract.ts";
import type { Env } from "../env.ts";

/** The variable that turns on each platform. */
export const SECRET_NAMES = {
  discord: "DISCORD_PUBLIC_KEY",
  slack: "SLACK_SIGNING_SECRET",
  telegram: "TELEGRAM_SECRET_TOKEN",
  mattermost: "MATTERMOST_TOKEN",
} as const satisfies Record<Platform, keyof Env>;

const FORMATS: Record<Platform, RegExp> = {
  discord: /^[\da-f]{64}$/i,
  slack: /./,
  telegram: /./,
  // Either one token, or a list of teamId:token. Without its team id, one team's token could speak for another team.
  mattermost: /^(?:[^\s,:]+|\w+:[^\s,:]+(?:\s*,\s*\w+:[^\s,:]+)*)$/,
};

/** Returns undefined if the platform's secret is unset or malformed. */
export function secretFor(env: Env, platform: Platform): string | undefined {
  const secret = env[SECRET_NAMES[platform]]?.trim() ?? "";
  return FORMATS[platform].test(secret) ? secret : undefined;
}

/** The setting without which a platform works, but less well. */
const OPTIONAL_SETTINGS: Partial<Record<Platform, keyof Env>> = {
  telegram: "TELEGRAM_BOT_TOKEN",
  mattermost: "MATTERMOST_URL",
};

export interface Readiness {
  readonly ready: boolean;
  /** The name of the platform's optional setting, if the server is ready but has not been given that. */
  readonly lacks?: string;
}

export function readinessFor(env: Env, platform: Platform): Readiness {
  const ready = secretFor(env, platform) !== undefined;
  const optional = OPTIONAL_SETTINGS[platform];
  return { ready, lacks: ready && optional && !env[optional] ? optional : undefined };
}
