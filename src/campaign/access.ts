import type { Member } from "./contract.ts";
import { hashOf } from "./keys.ts";
import type { Caller, Operation } from "./operation.ts";
import { forbidden, NO_KEY, WRONG_KEY } from "./refusals.ts";
import type { Store } from "./storage/store.ts";

export const GM_ONLY = forbidden("gm-only", "Only the GM can do that.");

function memberOf({ members }: Store, caller: Caller): Member | undefined {
  if ("key" in caller) return members.withKey(caller.key);
  return "identity" in caller ? members.withIdentity(caller.identity) : undefined;
}

/** The one check of who may call what. Gives the caller's membership, if any. */
export function authorize(store: Store, caller: Caller, who: Operation["who"]): Member | undefined {
  if (who === "founder" || (who === "host" && "host" in caller)) return undefined;
  if (who === "host") throw forbidden("host-only", "Only whoever hosts the server can do that.");
  const member = memberOf(store, caller);
  if (who === "anyone" || (who === "identity" && "identity" in caller)) return member;
  if (member) {
    if (who === "member" || (who === "gm" && member.role === "gm")) return member;
    throw who === "gm" ? GM_ONLY : forbidden("already-a-member", "That is for joining, and you are already a member.");
  }
  if ("stranger" in caller) throw NO_KEY;
  if ("key" in caller) {
    if (hashOf(caller.key) !== store.meta.get("inviteHash")) throw WRONG_KEY;
    if (who === "invitee") return undefined;
  }
  throw forbidden("not-a-member", "Join the campaign first.");
}
