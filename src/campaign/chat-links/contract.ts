import type { Role } from "../contract/views.ts";
import type { Member, Ref } from "../contract.ts";

export const PLATFORMS = ["discord", "slack", "telegram", "mattermost"] as const;

export type Platform = (typeof PLATFORMS)[number];

export type LinkedChannel = {
  id: string;
  platform: Platform;
  /** The platform's own id for it. */
  channel: string;
  /** Who linked it, by their name in chat. */
  by: string;
  /** In ISO 8601. */
  at: string;
};

/** A chat account that acts as a member. */
export interface LinkedPerson {
  id: string;
  platform: Platform;
  name: string;
  member: Ref;
  /** The member was removed, and this account can't join again until it is forgotten. */
  removed: boolean;
}

export interface Announcing {
  platform: "discord" | "slack";
  /** Entries not yet posted. */
  waiting: number;
  /** The platform says that the webhook is gone. */
  stopped: boolean;
  /** Why the last post failed. */
  problem?: string;
}

/** What `GET /chat` answers, as does every route that changes it. */
export interface ChatView {
  channels: LinkedChannel[];
  people: LinkedPerson[];
  announce: Announcing | null;
}

export interface LinkCode {
  code: string;
  /** The line to type in the channel. */
  command: string;
  /** In ISO 8601. */
  expires: string;
}

/** A channel, by the platform's own ids. */
export interface ChannelAddress {
  readonly platform: Platform;
  /** The server, workspace or team, within which ids mean something. */
  readonly space: string;
  readonly channel: string;
}

export interface Redeemed {
  name: string;
  member: Member;
  /** The channel belongs to this campaign, or will once a GM approves. It is false in a private chat with the bot. */
  linked: boolean;
  /** The id of the entry that a GM must approve before anything is linked. */
  waitsAs?: number;
}

/** A member's account on one platform. */
export type ChatPerson = {
  /** The platform's own id for it. */
  user: string;
  handle: string | null;
  /** The member's id and role. */
  member: string;
  role: Role;
};
