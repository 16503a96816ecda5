import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import type { Member } from "../contract.ts";
import { enrol } from "../members/membership.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, forbidden } from "../refusals.ts";
import type { Store } from "../storage/store.ts";
import { NOT_LINKED } from "./codes.ts";
import type { ChannelAddress } from "./contract.ts";
import { address, pendingLinkOf } from "./link-request.ts";
import { channelId, identityOf, isChannelLinked, keepHandle, linkAccount, wasEverLinked } from "./links.ts";

const channelRequest = z.strictObject({
  address,
  /** The caller joins under this name, if they are not a member yet. */
  joinAs: name.optional(),
  /** The caller's present name in chat. Only a request that writes gives it. */
  handle: name.optional(),
  operation: z.string(),
  input: z.unknown(),
});

type ChannelRequest = z.output<typeof channelRequest>;

const IF_NAME_TAKEN = `If that is you, get a link code from the campaign's board. If not, type "join" and another name.`;

function checkLinked(store: Store, channel: ChannelAddress): void {
  if (isChannelLinked(store, channel)) return;
  const entry = pendingLinkOf(store, channel);
  if (entry === undefined) throw conflict(NOT_LINKED, "This channel is no longer linked.");
  throw conflict(
    "awaiting-approval",
    `This channel is linked once a GM approves entry ${entry} on the campaign's board.`,
  );
}

/** Every request from a channel passes through here, so nothing is done once the GM has unlinked the channel. */
function answerChannel(
  call: Call<Member | undefined>,
  { address, joinAs, handle, operation, input }: ChannelRequest,
): unknown {
  const { store } = call;
  checkLinked(store, address);
  if (!call.member) {
    const identity = identityOf(call);
    if (wasEverLinked(store, identity)) throw forbidden("removed", "The GM has removed you from this campaign.");
    // Anyone who is in the channel may join without an invite.
    if (joinAs) {
      const member = enrol(call, joinAs, "player", IF_NAME_TAKEN);
      linkAccount(store, { identity, platform: address.platform, name: handle ?? joinAs }, member);
    }
  }
  if (handle) keepHandle(store, identityOf(call), handle);
  return call.performNamed(operation, input);
}

export const chatRead = operation({
  who: "identity",
  summary: "Ask from a channel",
  input: channelRequest,
  reads: true,
  run: answerChannel,
});
export const chatWrite = operation({
  who: "identity",
  summary: "Act from a channel",
  input: channelRequest,
  run: answerChannel,
});

export const enrolled = operation({
  who: "member",
  summary: "Say who the caller is, having joined",
  input: z.strictObject({}),
  run: ({ member }) => member,
});

export const unlink = operation({
  who: "gm",
  summary: "Unlink the channel that asks",
  input: z.strictObject({ address }),
  run({ store }, input) {
    store.db.write("DELETE FROM chat_channels WHERE id = ?", channelId(input.address));
    return { name: store.state.get("policy").name };
  },
});
