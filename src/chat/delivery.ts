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

/** A verified line or tap, in a form that is the same for every platform. */
export interface Delivery extends ChannelAddress {
  /** It is absent if the sender is anonymous. */
  readonly user?: { readonly id: string; readonly name: string };
  /** It is unique, except that a platform which delivers something twice gives it the same id. */
  readonly id: string;
  /** The platform's secret. Without a campaign, the seed of the dice is made from it. */
  readonly secret: string;
  /** What is typed before a command here. */
  readonly prefix: string;
  /** What the sender would type before a command in a group. It is present only in a private chat with the bot. */
  readonly groupPrefix?: string;
  /** With a campaign's id appended, this address adds the bot to a group and links it. It too is only for a private chat. */
  readonly groupUrl?: string;
  /** Whether a reply can be shown to the sender alone. */
  readonly repliesInPrivate: boolean;
  /** Whether the platform shows the channel the typed line along with a public reply. */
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
