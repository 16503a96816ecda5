import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import type { Member, OperationName } from "../contract.ts";
import { enrol } from "../members/membership.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, forbidden, stop } from "../refusals.ts";
import { NOT_LINKED } from "./codes.ts";
import { address } from "./linking.ts";
import { channelId, isKnown, isLinked, tie } from "./ties.ts";

const knock = z.strictObject({
  address,
  /** The caller joins under this name, if they are no member yet. */
  joinAs: name.optional(),
  question: z.string(),
  input: z.unknown(),
});

/** Everything from a channel comes through here, so nothing is done once the GM has unlinked it. */
function enter(call: Call<Member | undefined>, { address, joinAs, question, input }: z.output<typeof knock>): unknown {
  if (!isLinked(call.store, address)) stop(conflict(NOT_LINKED, "This channel is no longer linked."));
  if (!call.member && isKnown(call)) stop(forbidden("removed", "The GM has removed you from this campaign."));
  // Being in the channel is the invitation.
  if (!call.member && joinAs) tie(call, address.platform, joinAs, enrol(call, joinAs, "player"));
  return call.perform(question as OperationName, input);
}

export const chatRead = operation({
  who: "identity",
  summary: "Ask from a channel",
  input: knock,
  reads: true,
  run: enter,
});
export const chatWrite = operation({ who: "identity", summary: "Act from a channel", input: knock, run: enter });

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
