import type { Member } from "../../campaign/contract.ts";
import { address } from "../shell/route.ts";
import { discardScope, stored } from "../store/stored.ts";
import type { Access } from "./connection/client.ts";

/** One membership that this browser holds the key to. It may hold several in one campaign. */
export interface Membership extends Access {
  name: string;
  ruleset: string;
  you: Member;
  /** The invite key. It is kept here because the server keeps only its hash. */
  invite?: string;
  /** The key is known to be somewhere besides this browser. */
  saved: boolean;
}

export const savedMemberships = stored<Membership[]>("campaigns", {
  empty: [],
  isOwnWork: () => true,
  isValid: (all) => all.every(({ campaign, key, name, you }) => campaign && key && name && you.id),
});

export function isSameMembership(one: Pick<Membership, "campaign" | "you">, other: Membership): boolean {
  return one.campaign === other.campaign && one.you.id === other.you.id;
}

/** The membership that an address opens. `path` is a campaign's id, then a member's id or a kind of link. */
export function membershipAt([campaign, second]: readonly string[]): Membership | undefined {
  if (second === "key" || second === "join") return undefined;
  const held = savedMemberships.get().filter((membership) => membership.campaign === campaign);
  // An address that was copied from another member opens the same page, as this browser's member.
  return held.find(({ you }) => you.id === second) ?? held[0];
}

/** Saves it at the head of the list, where the latest to be opened is. */
export function saveMembership(membership: Membership): void {
  savedMemberships.update((all) => [
    { ...membership, invite: membership.invite ?? all.find((old) => isSameMembership(membership, old))?.invite },
    ...all.filter((old) => !isSameMembership(membership, old)),
  ]);
}

export function updateMembership(membership: Membership, change: Partial<Membership>): void {
  savedMemberships.update((all) => all.map((old) => (isSameMembership(membership, old) ? { ...old, ...change } : old)));
}

export function forgetMemberships(leaving: (membership: Membership) => boolean): void {
  const left = savedMemberships.get().filter(leaving);
  savedMemberships.update((all) => all.filter((membership) => !leaving(membership)));
  // A GM's drafts of the map and the tables are secrets too.
  for (const { campaign } of left) {
    if (!savedMemberships.get().some((membership) => membership.campaign === campaign && membership.you.role === "gm"))
      discardScope(campaign);
  }
  location.replace("#/campaign");
}

/** An address within the campaign. It holds no key, so it is safe to share. */
export function addressOf(
  { campaign, you }: Pick<Membership, "campaign" | "you">,
  ...steps: (string | number)[]
): string {
  return address("campaign", campaign, you.id, ...steps);
}

export type LinkKind = "key" | "join";

export function linkOf(linkKind: LinkKind, { campaign, key }: Access): string {
  return `${location.origin}/#/campaign/${campaign}/${linkKind}/${key}`;
}

export interface LinkCredentials extends Partial<Pick<Membership, "invite" | "saved">> {
  key: string;
}

/** Moves the key into the tab's history state, which survives a reload and is never shown or shared. */
export function openLink(campaign: string, linkKind: LinkKind, credentials: LinkCredentials): void {
  history.replaceState(credentials, "", `#/campaign/${campaign}/${linkKind}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
