import type { Member } from "../../../campaign/contract.ts";
import { discardScope, stored } from "../../store/stored.ts";
import type { Access } from "./client.ts";

/** One membership that this browser holds the key to. It may hold several in one campaign. */
export interface Seat extends Access {
  name: string;
  ruleset: string;
  you: Member;
  /** The server keeps only its hash. */
  invite?: string;
  /** The key is known to be somewhere besides this browser. */
  saved: boolean;
}

export const seats = stored<Seat[]>("campaigns", {
  empty: [],
  sound: (all) => all.every(({ campaign, key, name, you }) => campaign && key && name && you.id),
});

export function isSameSeat(one: Pick<Seat, "campaign" | "you">, other: Seat): boolean {
  return one.campaign === other.campaign && one.you.id === other.you.id;
}

export function takeSeat(seat: Seat): void {
  seats.update((all) => [
    { ...seat, invite: seat.invite ?? all.find((old) => isSameSeat(seat, old))?.invite },
    ...all.filter((old) => !isSameSeat(seat, old)),
  ]);
}

export function changeSeat(seat: Seat, change: Partial<Seat>): void {
  seats.update((all) => all.map((old) => (isSameSeat(seat, old) ? { ...old, ...change } : old)));
}

export function leaveSeats(leaving: (seat: Seat) => boolean): void {
  const left = seats.get().filter(leaving);
  seats.update((all) => all.filter((seat) => !leaving(seat)));
  // A GM's drafts of the map and the tables are secrets too.
  for (const { campaign } of left) {
    if (!seats.get().some((seat) => seat.campaign === campaign && seat.you.role === "gm")) discardScope(campaign);
  }
  location.replace("#/campaign");
}

/** An address within the campaign. It holds no key, so it is safe to share. */
export function addressOf({ campaign, you }: Pick<Seat, "campaign" | "you">, ...steps: (string | number)[]): string {
  return ["#/campaign", campaign, you.id, ...steps.map(encodeURIComponent)].join("/");
}

export type Door = "key" | "join";

export function linkOf(door: Door, { campaign, key }: Access): string {
  return `${location.origin}/#/campaign/${campaign}/${door}/${key}`;
}

export interface Carried extends Partial<Pick<Seat, "invite" | "saved">> {
  key: string;
}

/** Moves the key into the tab's history state, which survives a reload and is never shown or shared. */
export function knock(campaign: string, door: Door, carried: Carried): void {
  history.replaceState(carried, "", `#/campaign/${campaign}/${door}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
