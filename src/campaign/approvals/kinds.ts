import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import { action } from "../actions/action.ts";
import type { GmChanges } from "../actions/terms.ts";
import { adjust } from "../characters/adjust.ts";
import { contactEdit } from "../characters/contacts.ts";
import { handOver, newCharacter } from "../characters/operations.ts";
import { edit } from "../characters/sheets.ts";
import { chatLink } from "../chat-links/link-request.ts";
import type { Member } from "../contract.ts";
import { gift } from "../gifts/operations.ts";
import type { StoredEntry } from "../log/entry.ts";
import type { Call } from "../operation.ts";
import { partyChange } from "../parties/operations.ts";
import { stashSale } from "../parties/sale.ts";
import { sharing } from "../projects/operations.ts";
import { conflict } from "../refusals.ts";
import type { CheckedRequest, RequestKind } from "./requests.ts";

/** Every kind of request that can wait. */
export const REQUEST_KINDS: readonly RequestKind[] = [
  action,
  newCharacter,
  edit,
  adjust,
  contactEdit,
  handOver,
  gift,
  stashSale,
  partyChange,
  sharing,
  chatLink,
];

/** Checks a stored request again, with the rights of the member who made it. */
export function checkAgain(
  call: Call,
  { id, by: sender, request }: StoredEntry,
  gmChanges?: GmChanges,
): [by: Member, checked: CheckedRequest] {
  const by = call.store.members.get(sender.id);
  const kind = REQUEST_KINDS.find((known) => known.id === request?.proposal);
  if (!by || !kind) throw conflict("lapsed", `Entry ${id} can no longer be carried out. Decline it.`, "entry");
  return [by, kind.check(call, by, orThrow(read(kind.terms, request?.terms)), gmChanges)];
}
