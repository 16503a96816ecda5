import type { Refusal, Status } from "../../../engine/refusal.ts";
import type { Path } from "../expression-fields.ts";

/** What is wrong with a definition whose fields are each of the right type. */
export interface Fault {
  readonly path: Path;
  readonly message: string;
  readonly params: { readonly status: Status; readonly code: string };
}

export function fault(message: string, ...path: Path): Fault {
  return { path, message, params: { status: 400, code: "bad-activity" } };
}

export function tooMuch(message: string, ...path: Path): Fault {
  return { path, message, params: { status: 413, code: "past-limit" } };
}

export function faultOf(refusal: Refusal, ...path: Path): Fault {
  return { path, message: refusal.detail, params: refusal };
}

/** The first fault that `check` finds in a list. Its path starts with `path` and the index of the entry. */
export function firstFault<T>(
  list: readonly T[],
  path: Path,
  check: (entry: T, at: number) => Fault | undefined,
): Fault | undefined {
  for (const [at, entry] of list.entries()) {
    const found = check(entry, at);
    if (found) return { ...found, path: [...path, at, ...found.path] };
  }
  return undefined;
}
