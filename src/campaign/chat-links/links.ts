import { pastLimit } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { announcing } from "../announce/webhook.ts";
import type { Member } from "../contract.ts";
import { hashOf } from "../keys.ts";
import type { Call } from "../operation.ts";
import type { Store } from "../storage/store.ts";
import type { ChannelAddress, ChatPerson, ChatView, LinkedChannel, LinkedPerson, Platform } from "./contract.ts";
import { CHAT_LIMITS } from "./limits.ts";

type PersonRow = { id: string; platform: Platform; name: string; member: string };

function shortId(name: string): string {
  return hashOf(name).slice(0, 20);
}

/** Returns the name of the channel's Durable Object. */
export function channelName({ platform, space, channel }: ChannelAddress): string {
  return `${platform}:${space}:${channel}`;
}

export function channelId(address: ChannelAddress): string {
  return shortId(channelName(address));
}

export function isChannelLinked({ db }: Store, address: ChannelAddress): boolean {
  return db.first("SELECT 1 FROM chat_channels WHERE id = ?", channelId(address)) !== undefined;
}

function checkRoom({ db }: Store, what: "channels" | "people"): void {
  if (db.number(`SELECT count(*) FROM chat_${what}`) < CHAT_LIMITS[what]) return;
  throw pastLimit(`A campaign is linked to at most ${grouped(CHAT_LIMITS[what])} ${what}.`);
}

export function addChannel({ store, now }: Call<unknown>, address: ChannelAddress, by: string): void {
  checkRoom(store, "channels");
  const row = [channelId(address), address.platform, address.channel, by, new Date(now).toISOString()];
  store.db.write("INSERT INTO chat_channels VALUES (?, ?, ?, ?, ?)", ...row);
}

export function identityOf({ caller }: Call<unknown>): string {
  if ("identity" in caller) return caller.identity;
  throw new Error("Only a chat account can be linked to a member.");
}

/** An account's row is kept when its member is removed, which is what stops them from rejoining. */
export function wasEverLinked({ db }: Store, identity: string): boolean {
  return db.first("SELECT 1 FROM chat_people WHERE id = ?", shortId(identity)) !== undefined;
}

export interface ChatAccount {
  /** What the platform vouches for: "<platform>:<server>:<user>". */
  readonly identity: string;
  readonly platform: Platform;
  readonly name: string;
}

export function linkAccount(store: Store, { identity, platform, name }: ChatAccount, member: Member): void {
  if (!wasEverLinked(store, identity)) checkRoom(store, "people");
  store.members.bind(identity, member.id);
  const row = [shortId(identity), identity, platform, name, member.id];
  store.db.write("INSERT OR REPLACE INTO chat_people VALUES (?1, ?2, ?3, ?4, ?5, ?4)", ...row);
}

/** Mattermost mentions people by their user name, which they can change. */
export function keepHandle({ db }: Store, identity: string, handle: string): void {
  db.write("UPDATE chat_people SET handle = ?1 WHERE id = ?2 AND handle IS NOT ?1", handle, shortId(identity));
}

/** The members' accounts that are in the same server or workspace as this one. */
export function accountsInSpaceOf({ db }: Store, identity: string): ChatPerson[] {
  const space = identity.slice(0, identity.lastIndexOf(":") + 1);
  return db.all<ChatPerson>(
    `SELECT substr(identity, length(?1) + 1) AS user, handle, member, role
     FROM chat_people JOIN members ON members.id = member WHERE instr(identity, ?1) = 1`,
    space,
  );
}

export function unlinkAccount({ db }: Store, id: string): void {
  db.write("DELETE FROM identities WHERE identity = (SELECT identity FROM chat_people WHERE id = ?)", id);
  db.write("DELETE FROM chat_people WHERE id = ?", id);
}

export function chatView(store: Store): ChatView {
  const { db, members } = store;
  const names = new Map(members.all().map(({ id, name }) => [id, name]));
  const people = db.all<PersonRow>("SELECT id, platform, name, member FROM chat_people ORDER BY name");
  return {
    channels: db.all<LinkedChannel>('SELECT id, platform, channel, linker AS "by", at FROM chat_channels ORDER BY at'),
    people: people.map(({ member: id, ...person }): LinkedPerson => {
      const name = names.get(id);
      return { ...person, member: { id, name: name ?? "a removed member" }, removed: name === undefined };
    }),
    announce: announcing(store),
  };
}
