import type { Ref } from "../contract.ts";

export type Platform = "discord" | "slack" | "telegram" | "mattermost";

export interface LinkedChannel {
  id: string;
  platform: Platform;
  /** The platform's own id for it. */
  channel: string;
  /** Who linked it, by their name in chat. */
  by: string;
  /** In ISO 8601. */
  at: string;
}

/** A chat account that acts as a member. */
export interface LinkedPerson {
  id: string;
  platform: Platform;
  name: string;
  member: Ref;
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
