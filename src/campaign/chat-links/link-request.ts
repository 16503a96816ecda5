import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { capitalised } from "../../engine/words.ts";
import { requestKind } from "../approvals/requests.ts";
import type { Store } from "../storage/store.ts";
import { type ChannelAddress, PLATFORMS } from "./contract.ts";
import { addChannel, channelId, isChannelLinked, linkAccount } from "./links.ts";

const platform = z.enum(PLATFORMS);
export const address = z.object({ platform, space: z.string(), channel: z.string() });

const terms = z.strictObject({
  account: z.strictObject({ identity: z.string(), platform, name }),
  /** Absent when the code was sent in a private chat. */
  channel: address.optional(),
});

/** A request holds the address at which it was made, and the channel may get a new one while the request waits. */
export function noteMove({ storage }: Store, from: ChannelAddress, to: ChannelAddress): void {
  storage.kv.put(`moved:${channelId(from)}`, to);
}

function presentAddress({ storage }: Store, channel: ChannelAddress): ChannelAddress {
  return storage.kv.get<ChannelAddress>(`moved:${channelId(channel)}`) ?? channel;
}

/**
 * Links a chat account to the member whose code it used, and links its channel to the campaign.
 * A GM's code waits for approval, because one that was typed in public may have been copied.
 */
export const chatLink = requestKind({
  id: "chat-link",
  terms,
  check(call, by, { account, channel }) {
    const { store } = call;
    const newChannel = channel && !isChannelLinked(store, presentAddress(store, channel)) ? channel : undefined;
    const becomesGm = by.role === "gm" && store.members.withIdentity(account.identity)?.id !== by.id;
    // Anyone can copy a display name, so the entry also gives the platform's id for the account.
    const who = `${account.name} (${capitalised(account.platform)} user ${account.identity.split(":").at(-1)})`;
    const linking = newChannel ? `, and links channel ${newChannel.channel}` : "";
    return {
      describe: () => ({ kind: "people", title: "Chat link", summary: `${who} acts as ${by.name}${linking}.` }),
      gmReasons: becomesGm ? ["a chat account that would have a GM's rights"] : [],
      harmless: true,
      apply() {
        if (newChannel) addChannel(call, presentAddress(store, newChannel), account.name);
        linkAccount(store, account, by);
        return {};
      },
    };
  },
});

/** Returns the id of the pending entry that would link this channel, if there is one. */
export function pendingLinkOf(store: Store, wanted: ChannelAddress): number | undefined {
  for (const entry of store.entries.pending()) {
    const channel = entry.request?.proposal === chatLink.id && terms.safeParse(entry.request.terms).data?.channel;
    if (channel && channelId(presentAddress(store, channel)) === channelId(wanted)) return entry.id;
  }
  return undefined;
}
