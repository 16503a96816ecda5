import type { ChannelAddress } from "../campaign/chat-links/contract.ts";
import { name } from "../engine/input/fields.ts";
import type { Env } from "../env.ts";
import type { Term } from "./command/terms.ts";

/** Where a command has arrived. */
export interface Server {
  readonly env: Env;
  /** What links start with. */
  readonly origin: string;
}

/** A tap on one of the menu's own buttons. */
export interface Tap {
  /** Names the screen and the button. */
  readonly key: string;
  /** The answers that were typed into a form, in the order of its fields. */
  readonly typed?: readonly string[];
}

/** One verified command, in no platform's terms. */
export interface Delivery extends ChannelAddress {
  /** Absent when the platform hides who it was. */
  readonly user?: { readonly id: string; readonly name: string };
  /** The same for a redelivery, and for nothing else. */
  readonly id: string;
  /** What verified it, which also keys its dice. */
  readonly secret: string;
  /** What is typed before a command here. */
  readonly prefix: string;
  /** Only where the caller is alone with the bot: what they would type before a command in a group. */
  readonly groupPrefix?: string;
  /** Only in such a private chat. With a campaign's id appended, this address adds the bot to a group and links it. */
  readonly groupUrl?: string;
  /** Whether a reply can be for the caller alone. */
  readonly repliesInPrivate: boolean;
  /** Whether a reply to the channel also shows it what was typed. */
  readonly echoesLine?: boolean;
  /** The sender asked that nobody else see the reply, as with Telegram's `/private`. */
  readonly wantsPrivacy?: boolean;
  /** If it is present, the text is not read. */
  readonly tap?: Tap;
  /** The same for every press of one button, so that a double tap changes the campaign only once. */
  readonly once?: string;
  /** Whether the sender may manage the channel. It is absent where the platform doesn't say. */
  mayManage?(): Promise<boolean>;
  /** Throws a `Refusal` if the text can't be read. */
  terms(): readonly Term[];
  /** An attached character file. Throws a `Refusal`. */
  file?(): Promise<string>;
}

/** Leaves out the secret, and everything else that a campaign has no use for. */
export function addressOf({ platform, space, channel }: ChannelAddress): ChannelAddress {
  return { platform, space, channel };
}

/** The caller's name in chat, if a sheet could hold it. */
export function nameIn({ user }: Delivery): string | undefined {
  return name.safeParse(user?.name).data;
}
