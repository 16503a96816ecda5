import { approveAll } from "../approvals/operations.ts";
import { importCharacter } from "../characters/sheets.ts";
import { entryFor } from "../log/entry-view.ts";
import type { Call, Operation } from "../operation.ts";
import type { Taken } from "./contract.ts";

/** Runs an operation. Returns whatever its answer says that its entries don't. */
function performForNotes(call: Call, operation: Operation, input: unknown): string[] {
  if (operation === importCharacter) return call.perform(importCharacter, input).warnings ?? [];
  if (operation === approveAll)
    return call.perform(approveAll, input).refused.map(({ entry, detail }) => `Entry ${entry} still waits. ${detail}`);
  call.perform(operation, input);
  return [];
}

/** Carries out a request, and returns every entry that it wrote or changed. Throws a `Refusal`. */
export function takeRequest(call: Call, operation: Operation, input: unknown): Taken {
  const { notices } = call.store;
  const earlier = notices.length;
  const notes = performForNotes(call, operation, input);
  const written = notices.slice(earlier).flatMap((item) => ("stored" in item ? entryFor(call, item.stored) : []));
  return { entries: [...new Map(written.map((entry) => [entry.id, entry])).values()], notes };
}
