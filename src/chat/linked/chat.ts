import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import type { Call } from "../../campaign/operation.ts";
import { type AnswerOf, type OperationName, operationNamed, type RequestOf } from "../../campaign/registry.ts";
import type { Values } from "../command/patterns.ts";
import type { Delivery } from "../delivery.ts";

/** Whoever sent a line or a tap, and what their platform can do. */
export interface Sender extends Pick<Delivery, "prefix" | "repliesInPrivate" | "echoesLine" | "wantsPrivacy"> {
  /** Absent when a bot sends the line with a member's key. */
  readonly address?: ChannelAddress;
  /** Their name in chat. */
  readonly name?: string;
}

/** One line or tap, inside its campaign. */
export interface Chat {
  /** Its answers hold no secret, even for a GM, so they can be posted in the channel. */
  readonly call: Call;
  /** For a reply that is marked `aside`. It gives a GM their secrets, unless the platform would show that reply to all. */
  readonly secretCall: Call;
  readonly sender: Sender;
}

/** An offer of the menu, with the answers that a line has already given. */
export interface OfferToOpen {
  readonly offer: string;
  /** Whose offer it is. If it needs a character and none is named, it is the sender's own. */
  readonly character?: string;
  readonly answers?: Values;
}

/** The menu names a nested field by its path, such as "options.spend". */
export function answersUnder(field: string, values: Values): Values {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [`${field}.${key}`, value]));
}

/** An operation that a line asks for. `lines.ts` decides whether to carry it out or to ask first. */
export interface Intent {
  readonly operation: OperationName;
  readonly input: Values;
  /** What to carry out straight afterwards. Both succeed, or neither does. */
  readonly next?: Intent;
  /** Why the sender must be asked first, as a sentence. */
  readonly doubt?: string;
  /** The offer that asks for the rest, if the input lacks a value. */
  readonly ifIncomplete?: OfferToOpen;
  /** Sentences to show with its result, such as what an imported file lacked. */
  readonly notes?: readonly string[];
  /** The line holds a secret, and some platforms show the channel a line whose reply is public. */
  readonly isPrivate?: boolean;
}

export function intent<Name extends OperationName>(operation: Name, input: RequestOf<Name>): Intent {
  return { operation, input };
}

/** Runs an operation by its name. Throws a `Refusal`. */
export function perform<Name extends OperationName>(call: Call, name: Name, input: RequestOf<Name>): AnswerOf<Name> {
  return call.perform(operationNamed(name), input) as AnswerOf<Name>;
}
