import type { Channel } from "./chat/channel.ts";
import type { Campaign } from "./chat/linked/answer.ts";

/** The bindings of wrangler.toml, and the optional settings. */
export interface Env {
  CAMPAIGNS: DurableObjectNamespace<Campaign>;
  CHANNELS: DurableObjectNamespace<Channel>;
  /** Absent inside that object, which has nowhere to hand a request on to. */
  HEAVY_WORK?: DurableObjectNamespace;
  /** Without these two, nothing is rate-limited. */
  NEW_CAMPAIGNS?: RateLimit;
  WRONG_KEYS?: RateLimit;
  /** The address that links start with. Default: the request's own origin. */
  PUBLIC_URL?: string;
  /** "off" lifts the rate limits. */
  RATE_LIMIT?: string;
  /** If set, creating or importing a campaign takes this as a bearer token. */
  CREATE_SECRET?: string;
  /** If set, this bearer token can issue a new GM key for any campaign. */
  HOST_SECRET?: string;
  DISCORD_PUBLIC_KEY?: string;
  SLACK_SIGNING_SECRET?: string;
  TELEGRAM_SECRET_TOKEN?: string;
  /** Optional. With it, the bot can remove used buttons, send a result again after a 429, and ask who is an admin. */
  TELEGRAM_BOT_TOKEN?: string;
  MATTERMOST_TOKEN?: string;
  /** The address of the Mattermost server. Interlude calls no other, and menus have buttons only if it is set. */
  MATTERMOST_URL?: string;
}

export interface App {
  Bindings: Env;
}
