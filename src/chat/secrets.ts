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
