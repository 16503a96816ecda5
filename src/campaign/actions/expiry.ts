import { Refusal } from "../../engine/refusal.ts";
import { findActivity } from "../../engine/run/request.ts";
import { declineEntry } from "../approvals/proposals.ts";
import type { Call } from "../operation.ts";
import { needsDowntime } from "./permission.ts";

/**
 * Declines the waiting actions that would have used the downtime that these characters are leaving. Call it before
 * staging any change, because revising an entry commits whatever is staged.
 */
export function declineExpiredActions(call: Call, characters: readonly { readonly id: string }[]): void {
  const { ruleset, house } = call.store;
  const leaving = new Set(characters.map(({ id }) => id));
  for (const stored of [...call.store.entries.pending()]) {
    const { activity: id, characters: party, request } = stored.entry;
    const character = party.find((member) => leaving.has(member.id));
    if (id === undefined || !character || request?.terms.free) continue;
    const activity = findActivity(ruleset, house, id);
    if (activity instanceof Refusal || needsDowntime(activity, house)) {
      declineEntry(call, stored, `The downtime in which ${character.name} would have done this is over.`);
    }
  }
}
