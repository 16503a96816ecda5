import type { ChannelAddress } from "../../campaign/chat-links/contract.ts";
import type { Call } from "../../campaign/operation.ts";
import type { AnswerOf, OperationName, RequestOf } from "../../campaign/registry.ts";
import { operationNamed } from "../../campaign/registry.ts";
import type { Delivery } from "../delivery.ts";

/** Whoever sent a line or a tap, and what their platform can do. */
export interface Sender extends Pick<Delivery, "prefix" | "whispers" | "echoes" | "wantsPrivacy"> {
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

/** A change that a line asks for. */
export interface Request {
  readonly operation: OperationName;
  readonly input: object;
  /** A request to make straight afterwards. Both succeed, or neither does. */
  readonly next?: Request;
  /** Sentences to show with its result, such as what an imported file lacked. */
  readonly notes?: readonly string[];
  /** The line holds a secret, and some platforms show the channel a line whose reply is public. */
  readonly isPrivate?: boolean;
}

export function request<Name extends OperationName>(operation: Name, input: RequestOf<Name>): Request {
  return { operation, input };
}

/** Runs an operation by its name. Throws a `Refusal`. */
export function perform<Name extends OperationName>(call: Call, name: Name, input: RequestOf<Name>): AnswerOf<Name> {
  return call.perform(operationNamed(name), input) as AnswerOf<Name>;
}
