import * as z from "zod";
import { freshSeed } from "../../engine/dice/sources.ts";
import { name } from "../../engine/input/fields.ts";
import { submit } from "../approvals/requests.ts";
import type { Member } from "../contract.ts";
import { hashOf } from "../keys.ts";
import { type Call, operation } from "../operation.ts";
import { notFound } from "../refusals.ts";
import { BAD_CODE, codeOf } from "./codes.ts";
import type { LinkCode, Redeemed } from "./contract.ts";
import { CHAT_LIMITS } from "./limits.ts";
import { address, chatLink, noteMove } from "./link-request.ts";
import { addChannel, channelId, chatView, identityOf, isChannelLinked, linkAccount, unlinkAccount } from "./links.ts";

export const VIEW = "The linked channels and chat accounts, and the state of announcements.";

export const chat = operation({
  who: "gm",
  route: "GET /chat",
  summary: "See a campaign's chat links",
  answer: VIEW,
  input: z.strictObject({}),
  reads: true,
  run: ({ store }) => chatView(store),
});

export const issueCode = operation({
  who: "member",
  route: "POST /chat/code",
  summary:
    "Get a one-time code that links a chat account to you. A GM's code also links the channel, once a GM approves",
  answer: "The code, the command to type, and when it expires. It replaces your last one.",
  input: z.strictObject({}),
  issuesKey: true,
  run({ store, member, now }): LinkCode {
    const secret = freshSeed();
    const expires = now + CHAT_LIMITS.codeMinutes * 60_000;
    store.db.write("INSERT OR REPLACE INTO chat_codes VALUES (?, ?, ?)", member.id, hashOf(secret), expires);
    const code = codeOf(store.id, secret);
    return { code, command: `/downtime link ${code}`, expires: new Date(expires).toISOString() };
  },
});

/** A code is used up even if it then links nothing, because on Telegram the whole group may have seen it. */
function useCode({ store, now }: Call<unknown>, secret: string): Member | undefined {
  const query = "SELECT member FROM chat_codes WHERE hash = ? AND expires > ?";
  const id = store.db.first<{ member: string }>(query, hashOf(secret), now)?.member;
  if (id === undefined) return undefined;
  store.db.write("DELETE FROM chat_codes WHERE member = ?", id);
  return store.members.get(id);
}

export const redeemCode = operation({
  who: "identity",
  summary: "Use a link code or, from a GM's account, link a channel without one",
  input: z.strictObject({
    secret: z.string().optional(),
    address,
    name,
    isChannelFree: z.boolean(),
    isPrivateChat: z.boolean(),
  }),
  run(call, input): Redeemed {
    const { store } = call;
    const member = input.secret === undefined ? call.member : useCode(call, input.secret);
    if (!member) throw BAD_CODE;
    const linked = input.isChannelFree && (member.role === "gm" || isChannelLinked(store, input.address));
    const redeemed = { name: store.state.get("policy").name, member, linked };
    if (!linked && !input.isPrivateChat) return redeemed;
    const account = { identity: identityOf(call), platform: input.address.platform, name: input.name };
    const { id, status } = submit({ ...call, member }, chatLink, {
      account,
      channel: linked ? input.address : undefined,
    });
    return { ...redeemed, waitsAs: status === "pending" ? id : undefined };
  },
});

export const linkFounder = operation({
  who: "gm",
  summary: "Link the channel and the chat account from which the campaign was just created",
  input: z.strictObject({ identity: z.string(), address, name }),
  run(call, input) {
    addChannel(call, input.address, input.name);
    linkAccount(call.store, { ...input, platform: input.address.platform }, call.member);
    return {};
  },
});

export const dropChannel = operation({
  who: "gm",
  route: "DELETE /chat/channels/{channelId}",
  summary: "Unlink a channel",
  answer: VIEW,
  input: z.strictObject({
    channelId: name.meta({ title: "Channel", description: "Its `id` in the list of chat links." }),
  }),
  run({ store }, input) {
    const found = store.db.first("SELECT 1 FROM chat_channels WHERE id = ?", input.channelId);
    if (!found) throw notFound("channel", "This campaign has no such channel.", "channelId");
    store.db.write("DELETE FROM chat_channels WHERE id = ?", input.channelId);
    return chatView(store);
  },
});

export const dropPerson = operation({
  who: "gm",
  route: "DELETE /chat/people/{personId}",
  summary: "Forget a chat account, which can then join afresh",
  answer: VIEW,
  input: z.strictObject({
    personId: name.meta({ title: "Chat account", description: "Its `id` in the list of chat links." }),
  }),
  run({ store }, { personId }) {
    const found = store.db.first("SELECT 1 FROM chat_people WHERE id = ?", personId);
    if (!found) throw notFound("person", "This campaign has no such chat account.", "personId");
    unlinkAccount(store, personId);
    return chatView(store);
  },
});

export const moveChannel = operation({
  who: "identity",
  summary: "Follow a channel whose platform has given it a new id",
  input: z.strictObject({ from: address, to: address }),
  run({ store }, { from, to }) {
    const query = "UPDATE OR REPLACE chat_channels SET id = ?, channel = ? WHERE id = ?";
    store.db.write(query, channelId(to), to.channel, channelId(from));
    noteMove(store, from, to);
    return {};
  },
});
