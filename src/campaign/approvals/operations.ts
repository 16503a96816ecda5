import { dequal } from "dequal";
import * as z from "zod";
import { listOf, name, text } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, orRefusal, Refusal } from "../../engine/refusal.ts";
import { checkOnlyGm } from "../actions/permission.ts";
import { gmChangeFields } from "../actions/terms.ts";
import { checkControl, findActive, onlyCharacter, ownCharacterField } from "../characters/find.ts";
import type { Entry } from "../contract/entries.ts";
import { entryFor } from "../log/entry-view.ts";
import { entryField, findEntry, ofEntry } from "../log/find.ts";
import { findMember } from "../members/membership.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, forbidden } from "../refusals.ts";
import {
  advance,
  approveAsGm,
  checkNoPlayerAwaited,
  checkUnchanged,
  findPending,
  ownAmong,
  showAgain,
} from "./agreement.ts";
import { canApproveInBulk } from "./costs.ts";
import { declineEntry } from "./requests.ts";

const NOT_ASKED = forbidden("not-asked", "That entry is not waiting for you.", "entry");

export const approve = operation({
  who: "member",
  route: "POST /approve",
  summary: "Approve a waiting request, as the GM or as an owner who was asked to agree",
  answer: "The entry. It is done, or still pending if it waits for someone else.",
  input: ofEntry.extend({
    ...gmChangeFields,
    overrule: name.optional().meta({
      title: "Overrule",
      description: "GM only: one player who has not agreed, and whose agreement is waived.",
    }),
    review: z.boolean().optional().meta({
      title: "Review",
      description: "Approve nothing, and only update the entry of a request that would now do something else.",
    }),
  }),
  example: { entry: 7 },
  run(call, input) {
    const { entry, overrule, review, ...gmChanges } = input;
    const { member } = call;
    const pending = findPending(call, entry);
    checkOnlyGm(member, input, [...Object.keys(gmChangeFields), "overrule"]);
    const changed = Object.entries(gmChanges).find(([, value]) => value && !dequal(value, {}))?.[0];
    if (changed && pending.stored.kind !== "action")
      throw malformed("invalid-value", `Entry ${entry} is not an activity, so it takes no ${changed}.`, changed);
    const own = ownAmong(call, member, pending.waiting.consent);
    const isStarting = pending.waiting.open && pending.stored.by.id === member.id;
    if (member.role === "player" && own.length === 0 && !isStarting) throw NOT_ASKED;
    if (review) return showAgain(call, pending);
    checkUnchanged(call, pending);
    if (member.role === "player")
      return advance(call, pending, { terms: isStarting ? { open: undefined } : {}, agreeing: own });
    const overruled = overrule === undefined ? undefined : findMember(call.store, overrule, "overrule");
    return approveAsGm(call, pending, gmChanges, overruled);
  },
});

export interface BulkApproval {
  approved: Entry[];
  /** These were skipped, each for the reason given. */
  refused: { entry: number; detail: string }[];
}

function approveOneOfMany(call: Call, id: number): Entry {
  checkNoPlayerAwaited(call, id, findPending(call, id).waiting);
  const { waiting } = call.perform(approve, { entry: id });
  if (waiting) checkNoPlayerAwaited(call, id, waiting);
  return entryFor(call, findEntry(call.store, id));
}

export const approveAll = operation({
  who: "gm",
  route: "POST /approve-all",
  summary: "Approve many waiting requests, oldest first. Any that still waits for a player is skipped",
  answer: "`approved`, the entries, and `refused`, why each of the others was skipped.",
  input: z.strictObject({
    entries: listOf(entryField).optional().meta({
      title: "Entries",
      description:
        "The ids that you have seen. Default: all, except chat links and activities that are open to others.",
    }),
  }),
  example: { entries: [7, 8] },
  run(call, { entries }): BulkApproval {
    const waiting = [...call.store.entries.pending()].filter(canApproveInBulk).map(({ id }) => id);
    const result: BulkApproval = { approved: [], refused: [] };
    for (const entry of (entries ?? waiting).toSorted((a, b) => a - b).slice(0, LIMITS.list)) {
      const answer = orRefusal(() => approveOneOfMany(call, entry));
      if (answer instanceof Refusal) result.refused.push({ entry, detail: answer.detail });
      else result.approved.push(answer);
    }
    return result;
  },
});

export const decline = operation({
  who: "member",
  route: "POST /decline",
  summary: "Decline a waiting request, withdraw your own, or leave an open group activity",
  answer: "The entry. It is declined, or still pending if you only left it.",
  input: ofEntry.extend({ reason: text.optional().meta({ title: "Reason", description: "It is kept in the log." }) }),
  example: { entry: 7 },
  run(call, { entry, reason }) {
    const pending = findPending(call, entry);
    const { stored, waiting } = pending;
    const { by, characters } = stored;
    if (call.member.role === "gm" || by.id === call.member.id) return declineEntry(call, stored, reason);
    const own = ownAmong(call, call.member, waiting.open ? characters : waiting.consent);
    if (own.length === 0) throw NOT_ASKED;
    const staying = characters.map(({ id }) => id).filter((id) => !own.includes(id));
    if (!waiting.open || staying.length === 0) return declineEntry(call, stored, reason);
    const { amended = [] } = stored;
    const withReason = { ...stored, amended: [...amended, `${call.member.name} leaves: ${reason}`] };
    const left = reason === undefined ? pending : { ...pending, stored: withReason };
    return advance(call, left, { terms: { characters: staying } });
  },
});

export const joinAction = operation({
  who: "member",
  route: "POST /actions/join",
  summary: "Join an open group activity",
  answer: "Its entry, which is still pending.",
  input: ofEntry.extend({ character: ownCharacterField }),
  example: { entry: 7, character: "Torvald" },
  run(call, { entry, character }) {
    const pending = findPending(call, entry);
    if (!pending.waiting.open) throw conflict("not-open", `Entry ${entry} is not open to others.`, "entry");
    const joiner =
      character === undefined ? onlyCharacter(call, "character") : findActive(call, character, "character");
    checkControl(call.member, joiner, "character");
    const characters = [...new Set([...pending.stored.characters.map(({ id }) => id), joiner.id])];
    return advance(call, pending, { terms: { characters }, agreeing: [joiner.id] });
  },
});
